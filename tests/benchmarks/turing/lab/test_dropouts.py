"""Subjects who leave, or never come."""

import pytest

from tests.benchmarks.turing.lab.support import submit, submit_practice, submit_round, wait_until

pytestmark = pytest.mark.slow


def test_a_no_show_and_a_subject_who_leaves_the_practice_release_their_partners(server, seat, experimenter):
    session = server.new_session(4, start_limit=1)
    first, leaver, second, no_show = session.links()
    submit(leaver)
    submit_practice(first, second)
    for subject in seat(first, second):
        subject.reaches("Goodbye")
        assert "Your payment 5.00 USD" in subject.text()
    statuses = [status for status, _total in experimenter.payments(session)]
    assert statuses == ["partner left", "left", "partner left", "no-show"]
    (latecomer,) = seat(no_show)
    assert "The session went on without you" in latecomer.text()
    assert session.recorded("action") == ["..."] * 4


def test_a_rounds_limit_spares_the_instructions_and_does_not_send_a_selected_row(server, seat):
    session = server.new_session(time_limit=1)
    submit_practice(session.links()[0])
    (hasty,) = seat(session.links()[0])
    ping = hasty.page.wait_for_event("response", lambda response: response.url.endswith("?ping"))
    assert ping.status == 200  # Two seconds have passed, and the subject still waits.

    submit_practice(session.links()[1])
    (slow,) = seat(session.links()[1])
    slow.select(1)
    hasty.choose(0)
    slow.reaches("Goodbye")
    assert session.recorded("action") == ["0..", "..."]
    assert session.recorded("forced") == ["000", "100"]


def test_advance_slowest_ends_only_the_pairs_of_absent_subjects(server, seat, experimenter):
    session = server.new_session(8)
    links = session.links()
    left_outcome, left_choice, playing, with_no_show = links[:2], links[2:4], links[4:6], links[6:]
    submit_practice(*left_outcome, *left_choice, *playing, with_no_show[0])
    for link in left_outcome:
        submit(link, action=0)
    submit_round(*left_choice, (0, 0))
    submit_round(*playing, (0, 0))
    submit(playing[0], action=1)
    # This subject is on the same page as the pair that left it.
    thinking, alone = seat(playing[1], with_no_show[0])

    def have_all_ended():
        experimenter.advance_slowest(session)
        return all(ending != "..." for ending in session.recorded("ending")[:4])

    wait_until(have_all_ended)
    experimenter.advance_slowest(session)
    alone.reaches("Goodbye")
    assert experimenter.payments(session) == [
        *[("left", "$5.75")] * 4,
        *[("", "$5.75")] * 2,
        ("partner left", "$5.00"),
        ("no-show", "$5.00"),
    ]
    thinking.choose(0)
    assert session.recorded("action") == [*["0.."] * 4, "01.", "00.", "...", "..."]
    assert session.recorded("forced") == [*["010"] * 4, "000", "000", "000", "100"]


def test_a_limit_of_zero_is_no_limit(experimenter, seat):
    session = experimenter.create_session(2, time_limit=0, start_limit=0)
    (first,) = seat(session.links()[0])
    assert "time limit" not in first.text()
    first.practise()
    first.page.wait_for_event("response", lambda response: response.url.endswith("?ping"))
    submit_practice(session.links()[1])
    first.choose(0)
    first.page.wait_for_event("response", lambda response: response.url.endswith("?ping"))
    assert session.recorded("ending") == ["...", "..."]
