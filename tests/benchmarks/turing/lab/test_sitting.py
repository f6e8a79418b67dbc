"""Whole sittings on the production server, from the login to the imported data."""

import time

import pytest

from tests.benchmarks.turing.lab.support import Experimenter, submit, submit_practice, submit_round
from tests.benchmarks.turing.support import GAMES, GOODS, summary

pytestmark = pytest.mark.slow

TIME_LIMIT = 15
"""Long enough for a subject who is present, on a loaded machine."""


def test_a_demo_and_then_a_dropout_beside_a_second_pair(new_server, new_tab, seat, cli):
    with new_server(GAMES, "--rounds 3 --rate 0.25 --fee 5") as server:
        page = new_tab()
        page.goto(f"{server.url}/ExportIndex")
        assert page.url == f"{server.url}/login"

        experimenter = Experimenter(page, server)
        demo = experimenter.create_demo().links()
        submit_practice(*demo)
        for _ in range(3):
            submit_round(*demo, (1, 1))

        session = experimenter.create_session(4, time_limit=3, participation_fee=4)
        links = session.links()
        submit_practice(*links)
        for pair, actions in [(links[:2], (0, 1)), (links[:2], (0, 0)), (links[2:], (1, 0)), (links[2:], (0, 1))]:
            submit_round(*pair, actions)
        stayer, leaver, other = seat(*links[:3])
        assert "Debug info" not in stayer.text()
        leaver.select(1)
        leaver.page.close()
        stayer.choose(1)

        stayer.reaches("Goodbye")
        assert "The other participant is no longer taking part" in stayer.text()
        assert "Your payment 4.75 USD" in stayer.text()
        submit(links[3], action=0)
        other.choose(0)
        other.go_on_from("Outcome")
        assert "The session is over" in other.text()
        (returned,) = seat(leaver.link)
        assert "You did not answer in time" in returned.text()
        assert "Your payment 5.75 USD" in returned.text()

        assert session.recorded("action") == ["001", "10.", "100", "010"]
        assert session.recorded("forced") == ["000", "001", "000", "000"]
        payments = [("partner left", "$4.75"), ("left", "$5.75"), ("", "$5.75"), ("", "$5.75")]
        assert experimenter.payments(session) == payments
        experimenter.download("#wide-csv", "wide.csv")
        experimenter.download("#app-games", "per-app.csv")

    for export in ("wide", "per-app"):
        status, _, error = cli(f"turing import {export}.csv --out {export}")
        assert status == 0, error
        pairs = [pair for _session, pairs in summary(export) for pair in pairs]
        assert pairs == [[[0, 1], [0, 0]], [[1, 0], [0, 1], [0, 0]]]


def test_a_killed_server_loses_no_choice_and_no_time(new_server, seat):
    with new_server(GAMES, f"--rounds 2 --time-limit {TIME_LIMIT}") as server:
        session = server.new_session()
        submit_practice(*session.links())
        submit_round(*session.links(), (1, 0))
        first, second = seat(*session.links())
        first.choose(0)
        second.page.get_by_text("Play ends for your group").wait_for()

        server.kill()
        deadline = time.monotonic() + TIME_LIMIT
        first.page.get_by_text("The server is not answering").wait_for()
        time.sleep(max(0, deadline - time.monotonic()))  # The limit passes while the server is down.
        with first.page.expect_response("**/*?ping"):
            server.start()

        assert session.recorded("action") == ["10", "0."]
        second.choose(0)
        first.go_on_from("Outcome")
        assert "The session is over. Your points 7 " in first.text()
        assert session.recorded("action") == ["10", "00"]


def test_groups_of_three_give_to_a_public_good_and_one_of_them_loses_a_member(new_server, new_tab, seat, cli):
    with new_server(GOODS, "--rounds 2 --time-limit 3") as server:
        session = server.new_session(6)
        links = session.links()
        (reader,) = seat(links[0])
        assert "You will play with 2 other participants" in reader.text()
        submit_practice(*links)
        for link, given in zip(links, [20, 5, 0, 1, 2, 3], strict=True):
            submit(link, action=given)
        reader.reaches("Outcome")
        assert "You chose 20, and the other participants chose 5, 0, a total of 5. Your points: 15." in reader.text()
        for link in links:
            submit(link)
        for link in links[3:]:
            submit(link, action=7)
        submit(links[1], action=0)
        reader.choose(10)
        reader.reaches("Goodbye")
        assert "A member of your group is no longer taking part" in reader.text()
        assert session.recorded("ending") == [".partner left", ".partner left", ".left", "..", "..", ".."]
        Experimenter(new_tab(), server).download("#wide-csv", "wide.csv")

    assert cli("turing import wide.csv --out data")[0] == 0
    assert [groups for _, groups in summary("data")] == [[[[20, 5, 0]], [[1, 2, 3], [7, 7, 7]]]]
