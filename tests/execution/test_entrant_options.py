"""Options for the user's own entrants, sweeps, and the columns that they give."""

import csv
import io
from pathlib import Path

import pytest

import gamut
from gamut.benchmarks.runs.option_columns import option_columns
from gamut.benchmarks.runs.record import EntrantRecord
from gamut.benchmarks.turing.entrants import stand_in_entry
from gamut.execution import entrants
from gamut.execution.entrants import by_label
from gamut.execution.option_text import natural_value, value_text
from gamut.execution.user_code import FoundCode, UserCode, _keywords_of
from gamut.solvers.entrant import solver_for
from tests.promises import pins

MINE = """
import numpy as np

def solve(game, eta=0.5, steps=1, *, note=None):
    raise ValueError(repr((eta, steps, note)))

class Agent:
    def __init__(self, seat, action=0):
        self.action = action
    def act(self):
        return self.action
    def learn(self, own, other, payoff):
        pass

class Emulator:
    def __init__(self, action):
        self.action = action
    def play(self, game, rounds, rng):
        return [np.full((count, 2), self.action) for count in rounds]

class Detector:
    def __init__(self, p, action="none"):
        self.p = p
    def rate(self, datasets):
        return [self.p] * len(datasets)
"""
GAME = gamut.Game([[[3, 0], [5, 1]], [[3, 5], [0, 1]]])


@pytest.fixture
def mine(cli):
    Path("mine.py").write_text(MINE)


@pytest.mark.parametrize(
    ("given", "labels"),
    [
        ("m:s:a=1|2,b=x,c=y|z", ["m:s:a=1,b=x,c=y", "m:s:a=1,b=x,c=z", "m:s:a=2,b=x,c=y", "m:s:a=2,b=x,c=z"]),
        ("fast=m:s:a=1|2,b=x", ["fast:a=1", "fast:a=2"]),
        ({"fast": "q:alpha=0.1|0.2"}, ["fast:alpha=0.1", "fast:alpha=0.2"]),
        ("learner:m:A:flag,a=1|2", ["learner:m:A:flag,a=1", "learner:m:A:flag,a=2"]),
        (r"C:\a|b\m.py:s:f=D:\x|E:\y", [r"C:\a|b\m.py:s:f=D:\x", r"C:\a|b\m.py:s:f=E:\y"]),
        ("m:s:a='1|2,3'|x", ["m:s:a='1|2,3'", "m:s:a=x"]),
        ("m:s:a='1|2'", ["m:s:a='1|2'"]),
        ("cmd:sh -c 'x:a=1|cat'", ["cmd:sh -c 'x:a=1|cat'"]),
        ("piped=cmd:a=1|2", ["piped"]),
    ],
)
def test_labels(given, labels):
    assert list(by_label(given, "solver")) == labels


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ("m:s:a=1|1", "given twice"),
        ("m:s:a=1|", "empty value"),
        ("m:s:" + ",".join(f"a{number}=1|2" for number in range(40)), "may have 1,000 entrants"),
    ],
)
def test_bad_sweeps(given, complaint):
    with pytest.raises(gamut.GamutError, match=complaint):
        by_label(given, "solver")


@pytest.fixture
def takes_a_and_b(monkeypatch):
    """Every name is found at once, as code with the options a and b."""

    def found(place, attribute, role, with_checksum):
        return FoundCode(UserCode(place, attribute), ("a", "b"))

    monkeypatch.setattr(entrants, "named_code", found)


@pytest.mark.parametrize(
    ("given", "place", "attribute", "options"),
    [
        ("pack.mine:Class.method", "pack.mine", "Class.method", ()),
        ("dir/k=1/m.py:s:a=-1e-3, b", "dir/k=1/m.py", "s", (("a", -0.001), ("b", True))),
        (r"C:\my code\m.py:s:a=D:\w.npy,b=None", r"C:\my code\m.py", "s", (("a", r"D:\w.npy"), ("b", None))),
        ("C:m.py:s:a='007',b=x=y", "C:m.py", "s", (("a", "007"), ("b", "x=y"))),
    ],
)
def test_names_and_options(given, place, attribute, options, takes_a_and_b):
    assert solver_for(given).code == UserCode(place, attribute, options=options)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [("c=1", "no option 'c'. It has a and b"), ("a=1,a=2", "twice"), ("a=", "needs a value"), ("a=1,2", "name=value")],
)
def test_bad_options(options, complaint, takes_a_and_b):
    with pytest.raises(gamut.GamutError, match=complaint):
        solver_for(f"m:s:{options}")


@pytest.mark.parametrize("value", [1, 1.0, 1e-9, float("inf"), True, None, "x", "1", "None", "", "'a'"])
def test_a_stored_value_reads_back(value):
    back = natural_value(value_text(value))
    assert (back, type(back)) == (value, type(value))


def test_the_keywords_of_a_callable():
    def plain(game, eta, /, steps=1, *, note=None): ...

    def decorated(*arguments, repeat=1, **keywords): ...

    assert _keywords_of(decorated, 1) is None
    decorated.__wrapped__ = plain
    assert _keywords_of(decorated, 1) == ("repeat", "steps", "note")
    assert _keywords_of(lambda game: None, 1) == ()


def test_one_entrant_cannot_be_a_sweep():
    for wants_one in (
        lambda: gamut.solve(GAME, "lemke-howson:label=0|1"),
        lambda: gamut.play(GAME, "q", "mine:Agent:action=0|1"),
        lambda: stand_in_entry("ewa:phi=0.1|0.2", local=True),
    ):
        with pytest.raises(gamut.GamutError, match="is a sweep of 2, and only one"):
            wants_one()


def test_no_column_is_overwritten():
    solver = EntrantRecord("solver", "mine", options=dict.fromkeys(["seed", "cap", "solver_cap"], "1"))
    names = [column.name for column in option_columns([solver], ["solver", "seed", "solver_seed", "cap"])]
    assert names == ["solver_seed_option", "solver_cap_option", "solver_cap"]


def test_play_binds_options_and_leaves_the_process_as_it_was(mine):
    assert gamut.play(GAME, "mine:Agent:action=1", "mine:Agent", rounds=1).actions.tolist() == [[1, 0]]
    with pytest.raises(ImportError):
        __import__("mine")


@pytest.mark.slow
def test_solvers(mine, cli):
    command = "bench solvers --games RandomGame --size 2x2 --instances 1 --jobs 1 --out run --solvers"
    assert "Did you mean eta?" in cli(command, "mine:solve:etta=1")[2]
    assert not Path("run").exists()
    assert cli(command, "m=mine:solve:eta=1|0.3,steps=7,note==x", "lemke-howson:label=0|1")[0] == 0

    rows = gamut.results("run").set_index("solver")
    assert "(0.3, 7, '=x')" in rows.loc["m:eta=0.3", "detail"]
    assert "(1, 7, '=x')" in rows.loc["m:eta=1", "detail"]
    assert rows.dtypes.tail(4).astype(str).to_dict() == {
        "eta": "float64",
        "solver_steps": "Int64",
        "note": "object",
        "label": "Int64",
    }
    assert rows["eta"].dropna().to_dict() == {"m:eta=0.3": 0.3, "m:eta=1": 1}
    assert rows["label"].dropna().to_dict() == {"lemke-howson:label=0": 0, "lemke-howson:label=1": 1}

    exported = list(csv.DictReader(io.StringIO(cli("export run")[1])))
    assert list(exported[0]) == list(gamut.results("run").columns)
    assert [(row["eta"], row["note"]) for row in exported] == [("", ""), ("", ""), ("0.3", "'=x"), ("1", "'=x")]

    assert "Computed 0 new" in cli(command, "lemke-howson:label=1", "m=mine:solve:note==x,steps=7,eta=1|0.3")[2]
    assert "eta=1 steps=8. Use the same settings" in cli(command, "m=mine:solve:eta=1|0.3,steps=8")[2]


@pytest.mark.slow
def test_both_seats(mine):
    rows = gamut.bench_learning("mine:Agent:action=0|1", games=[GAME], runs=1, rounds=10, jobs=1)
    assert rows[["row_action", "col_action"]].to_numpy().tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert rows["row_payoff"].tolist() == [3, 0, 5, 1]


@pytest.mark.slow
def test_a_tournament(mine, cli):
    table = gamut.turing_tournament(
        pins.HERE / "stored" / "data",
        emulators=["mine:Emulator:action=0|1", "learner:mine:Agent:action=1"],
        detectors="mine:Detector:p=0.25|0.75,action=x",
        iterations=2,
        jobs=1,
        out="run",
    )
    assert (table["p"] == table["p_human"]).all()
    assert table["detector_action"].dtype == "category"
    assert table.dropna().groupby("source", observed=True)["emulator_action"].max().tolist() == [0, 1, 1]
    assert table["emulator_action"].isna().equals(table["source"] == "simulated (no people)")
    assert cli("export run")[1].partition("\n")[0].split(",") == list(table.columns)
