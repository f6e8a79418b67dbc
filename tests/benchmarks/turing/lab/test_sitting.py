"""Whole sittings on the production server, from the login to the imported data."""

import time

import pytest

from tests.benchmarks.turing.lab.support import Experimenter, play_round, practise
from tests.benchmarks.turing.support import GAMES, summary

pytestmark = pytest.mark.slow

TIME_LIMIT = 12
"""Long enough for a subject who is present, on a loaded machine."""


def test_a_demo_and_then_a_dropout_beside_a_second_pair(new_server, new_tab, seat, cli):
    with new_server(GAMES, "--rounds 3 --rate 0.25 --fee 5") as server:
        page = new_tab()
        page.goto(f"{server.url}/ExportIndex")
        assert page.url == f"{server.url}/login"

        experimenter = Experimenter(page, server)
        demo = seat(*experimenter.create_demo().links())
        practise(*demo)
        for _ in range(2):
            play_round(*demo, (1, 1))
        for subject in demo:
            subject.page.close()

        session = experimenter.create_session(4, time_limit=TIME_LIMIT, participation_fee=4)
        stayer, leaver, *others = seat(*session.links())
        assert "Debug info" not in stayer.text()
        practise(stayer, leaver, *others)
        play_round(stayer, leaver, (0, 1))
        play_round(stayer, leaver, (0, 0))
        leaver.select(1)
        leaver.page.close()
        stayer.choose(1)
        play_round(*others, (1, 0))
        play_round(*others, (0, 1))

        stayer.reaches("Goodbye")
        assert "The other participant is no longer taking part" in stayer.text()
        assert "Your payment 4.75 USD" in stayer.text()
        play_round(*others, (0, 0))
        assert "The session is over" in others[0].text()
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
        first, second = seat(*session.links())
        practise(first, second)
        play_round(first, second, (1, 0))
        first.choose(0)
        second.page.get_by_text("Play ends for you both").wait_for()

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
    assert "Traceback" not in server.log.read_text()
