"""What is said when an entrant resumes though it may have changed, and what the run then stores."""

import dataclasses
import shutil
import warnings
from pathlib import Path

import pytest

import gamut
from gamut.benchmarks.runs import revisions
from gamut.benchmarks.runs.agreement import merged_record
from gamut.benchmarks.runs.option_columns import option_columns
from gamut.benchmarks.runs.record import EntrantRecord, RunRecord
from gamut.benchmarks.runs.revisions import CHANGES, Change, changes_of
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.execution.entrants import Entrant
from gamut.execution.fingerprint.checksum import Checksum
from gamut.execution.user_code import UserCode
from gamut.learners.rules import LEARNERS
from gamut.solvers.algorithms import SOLVERS
from tests.promises import pins

RELEASED_GNM = EntrantRecord("solver", "gnm", "gambit-gnm")


def resumed(stored, wanted, redo=()):
    """The record that is then stored, and what is said."""
    with warnings.catch_warnings(record=True, action="always") as said:
        merged = merged_record(Path("run"), RunRecord({}, (), [stored]), RunRecord({}, (), [wanted]), redo, True)
    (record,) = merged.entrants
    return record, " ".join(str(warning.message) for warning in said)


def gnm(rays, table=False):
    options, defaults = (("rays", rays), ("table", table)), (("rays", 100), ("table", False))
    return EntrantRecord.of("solver", "gnm", Entrant("gambit-gnm", options, defaults=defaults))


def own(**checksum):
    return EntrantRecord.of("solver", "mine", Entrant(code=UserCode(checksum=Checksum(**checksum))))


def test_every_change_is_of_an_entrant_that_exists():
    registries = {"solver": SOLVERS, "agent": LEARNERS, "emulator": EMULATORS, "detector": DETECTORS}
    for change in CHANGES:
        role, name = change.entrant.split()
        assert name in registries[role]


def test_an_agent_s_change_counts_in_a_tournament(monkeypatch):
    monkeypatch.setattr(revisions, "CHANGES", (Change("agent q", "One."), Change("emulator ewa", "Two.")))
    assert changes_of("emulator", "learner:q") == [Change("agent q", "One.")]
    assert changes_of("stand-in", "ewa") == [Change("emulator ewa", "Two.")]
    assert changes_of("emulator", "q") == []


def test_a_changed_built_in_resumes_with_a_note_that_lasts_until_it_is_redone():
    record, said = resumed(RELEASED_GNM, gnm(100))
    assert "The solver gnm has changed since this run began" in said
    assert "100 rays" in said
    assert resumed(record, gnm(100)) == (record, said)
    assert resumed(record, gnm(100), redo=["gnm"]) == (gnm(100), "")
    assert resumed(gnm(100), gnm(100)) == (gnm(100), "")


def test_its_new_option_is_not_claimed_for_the_old_rows():
    record, _ = resumed(RELEASED_GNM, gnm(100))
    (column,) = option_columns([record, dataclasses.replace(gnm(5), label="few")], ["solver"])
    assert column.values == {"gnm": None, "few": 5}


def test_the_old_behaviour_can_be_kept_but_no_other_chosen():
    assert resumed(RELEASED_GNM, gnm(1, table=True))[1] == ""
    assert "gets the action graph" in resumed(RELEASED_GNM, gnm(1))[1]
    with pytest.raises(gamut.GamutError, match="rays=5"):
        resumed(RELEASED_GNM, gnm(5))


def test_a_later_revision_is_refused():
    later = dataclasses.replace(gnm(100), history=gnm(100).history._replace(last_revision=99))
    with pytest.raises(gamut.GamutError, match="Upgrade"):
        resumed(later, gnm(100))


def test_an_old_checksum_is_accepted_once_and_says_what_it_missed():
    old = EntrantRecord("solver", "mine", checksum="old")
    assert resumed(old, own(text="new", released="old"))[1] == ""
    wanted = own(text="new", released="old", released_gaps=("the module helper",))
    record, said = resumed(old, wanted)
    assert "did not cover the module helper" in said
    assert resumed(record, wanted)[1] == ""
    with pytest.raises(gamut.GamutError, match="which has changed"):
        resumed(record, own(text="edited", released="old"))


def test_a_gap_is_named_at_every_resuming():
    record = own(text="new", gaps=("the libraries that it loads",))
    assert "does not cover the libraries that it loads" in resumed(record, record)[1]


@pytest.mark.slow
def test_the_note_reaches_the_user_the_table_and_the_report(cli, monkeypatch, unsaved_figures):
    shutil.copytree(pins.HERE / "stored" / "solvers", "run")
    monkeypatch.setattr(revisions, "CHANGES", (Change("solver lemke-howson", "It pivots backwards."),))
    assert "revisions" not in gamut.results("run").attrs
    command = "bench solvers --games RandomGame --size 2x3 --solvers lemke-howson --instances 3 --jobs 1 --out run"
    with pytest.warns(gamut.GamutWarning, match="It pivots backwards."):
        assert cli(command)[0] == 0
    assert "It pivots backwards." in gamut.results("run").attrs["revisions"]
    assert "It pivots backwards." in gamut.report("run").read_text()
