"""Subjects who leave, or never come."""

import pytest

from tests.benchmarks.turing.lab.support import practise, wait_until

pytestmark = pytest.mark.slow


def test_a_no_show_and_a_subject_who_leaves_the_practice_release_their_partners(server, seat, experimenter):
    session = server.new_session(4, start_limit=1)
    *links, no_show_link = session.links()
    first, leaver, second = seat(*links)
    leaver.go_on_from("Welcome")
    leaver.page.close()
    practise(first, second)
    for subject in (first, second):
        subject.reaches("Goodbye")
        assert "Your payment 5.00 USD" in subject.text()
    statuses = [status for status, _total in experimenter.payments(session)]
    assert statuses == ["partner left", "left", "partner left", "no-show"]
    (latecomer,) = seat(no_show_link)
    assert "The session went on without you" in latecomer.text()
    assert session.recorded("action") == ["..."] * 4


def test_a_rounds_limit_spares_the_instructions_and_does_not_send_a_selected_row(server, seat):
    session = server.new_session(time_limit=1)
    hasty, slow = seat(*session.links())
    hasty.practise()
    with hasty.page.expect_response("**/BothReady/*?ping") as ping:  # It comes after 2 seconds.
        pass
    assert ping.value.status == 200

    slow.practise()
    slow.reaches("Choose")
    slow.select(1)
    hasty.choose(0)
    slow.reaches("Goodbye")
    assert session.recorded("action") == ["0..", "..."]
    assert session.recorded("forced") == ["000", "100"]


def test_advance_slowest_ends_only_the_pairs_of_absent_subjects(server, seat, experimenter):
    session = server.new_session(6)
    *links, _no_show_link = session.links()
    gone, also_gone, quick, thinking, alone = seat(*links)
    practise(alone)
    for _ in range(2):
        experimenter.advance_slowest(session)
    alone.reaches("Goodbye")
    for subject in (gone, also_gone, quick, thinking):
        subject.reaches("Welcome")

    practise(gone, also_gone, quick, thinking)
    for subject in (gone, also_gone, quick, thinking):
        subject.choose(0)
    for subject in (gone, also_gone, thinking):
        subject.reaches("Outcome")
    gone.page.close()
    also_gone.page.close()
    quick.go_on_from("Outcome")

    def has_ended():
        experimenter.advance_slowest(session)
        return experimenter.payments(session)[0][0]

    wait_until(has_ended)
    thinking.go_on_from("Outcome")
    quick.choose(1)
    experimenter.advance_slowest(session)
    assert session.recorded("action") == ["0..", "0..", "01.", "0..", "...", "..."]
    assert session.recorded("forced")[2:] == ["000", "000", "000", "100"]
    assert experimenter.payments(session)[0] == ("left", "$5.75")
    assert [status for status, _total in experimenter.payments(session)[2:]] == ["", "", "partner left", "no-show"]


def test_a_session_with_no_time_is_refused(experimenter):
    experimenter.ask_for_session(2, time_limit=0)
    experimenter.page.get_by_text("Failed to create session: time_limit must be at least 1 second").wait_for()
