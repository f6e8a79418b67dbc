"""`Solution`, as a result and as what a user's solver returns."""

import copy
import pickle
import shlex
import sys

import numpy as np
import pytest

import gamut

PENNIES = gamut.Game([[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]])
HALVES = [[0.5, 0.5], [0.5, 0.5]]


def test_the_extra_attributes_stay_outside_the_tuple_and_survive_copying():
    solution = gamut.Solution("error", detail="why", gain=2.0, traceback="where", output="what")
    assert tuple(solution) == ("error", None, None, None, None, "why")
    pickled = [pickle.loads(pickle.dumps(solution, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in [*pickled, copy.deepcopy(solution), solution._replace(steps=None)]:
        assert twin == solution
        assert (twin.gain, twin.traceback, twin.output) == (2.0, "where", "what")
    assert solution._replace(gain=3.0).gain == 3.0
    assert gamut.Solution._make(solution)._replace(steps=1).gain is None


def test_a_users_solution_is_believed_only_about_its_steps_and_detail():
    expected = {
        "counted": (gamut.Solution("solved", HALVES, 0.5, np.int64(7), 99, "mine"), "solved", "mine"),
        "unsupported": (gamut.Solution("unsupported", detail="too small"), "unsupported", "too small"),
        "gave up": (gamut.Solution("none", steps=3, detail="tired"), "none", "tired"),
        "own timeout": (gamut.Solution("timeout"), "none", ""),
        "boast": (gamut.Solution("solved", [[1, 0], [1, 0]], regret=0.0), "wrong", "above the tolerance"),
        "empty": (gamut.Solution("solved"), "wrong", "no profile"),
        "profile first": (gamut.Solution(HALVES), "wrong", "expected a status"),
        "odd steps": (gamut.Solution("solved", HALVES, steps="many"), "wrong", "count of steps"),
    }
    solvers = {label: lambda game, returned=returned: returned for label, (returned, _, _) in expected.items()}
    rows = gamut.bench_solvers(solvers, games=[PENNIES], jobs=1).set_index("solver")
    for label, (_, status, detail) in expected.items():
        assert rows["status"][label] == status, label
        assert detail in rows["detail"][label], label
    assert rows["steps"]["counted"] == 7
    assert rows["steps"]["gave up"] == 3
    assert rows["regret"]["counted"] == 0
    assert rows["cpu_seconds"]["counted"] < 1


def test_a_programs_rounded_answer_is_named_as_such():
    lines = {"rounded": "NE,.333333,.666667,.333333,.666667", "short": "NE,.33,.66,.33,.66", "pure": "NE,1,0,1,0"}
    solvers = {label: "cmd:" + shlex.join([sys.executable, "-c", f"print('{line}')"]) for label, line in lines.items()}
    game = gamut.Game([[[2, 0], [0, 1]], [[-2, 0], [0, -1]]])
    rows = gamut.bench_solvers(solvers, games=[game], tolerance=1e-9, jobs=1).set_index("solver")
    assert set(rows["status"]) == {"wrong"}
    assert "rounded to 6 decimals" in rows["detail"]["rounded"]
    assert "-d 12" in rows["detail"]["short"]
    assert "rounded" not in rows["detail"]["pure"]


@pytest.mark.filterwarnings("ignore::gamut.GamutWarning")
def test_the_command_shows_a_near_miss(cli):
    gamut.write(PENNIES, "g.nfg")
    status, out, _ = cli("solve g.nfg --solver tests.solvers.troublemakers:pure")
    assert status == 1
    assert out.startswith("wrong")
    assert "gain 2" in out
    assert "Player 2 plays" in out
