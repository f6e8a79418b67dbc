"""The oTree project in which people play a pool of games."""

import json
import subprocess
from pathlib import Path

import pytest

from gamut.benchmarks.turing.data.tidy import games_in, read_tidy
from tests.benchmarks.turing.support import GAMES, from_environment


def test_a_users_text_goes_only_into_the_data_file(cli):
    text = "<b>{{ users_text }}"
    Path("games.json").write_text(json.dumps({text: GAMES["pd"] | {"row_labels": [text, "D"], "note": text}}))
    status, _, _ = cli("turing lab . --out lab")
    assert status == 0
    files = [path for path in Path("lab").rglob("*") if path.is_file()]
    assert [path for path in files if "users_text" in path.read_text()] == [Path("lab/games/pool.json")]


@pytest.mark.slow
def test_bots_play_the_real_laboratory_and_come_back_as_simulated(cli, tmp_path):
    otree = from_environment("GAMUT_OTREE", "the otree command of an environment of its own")
    odd = {"row": [[1.5, 2, 3], [4, 5, 6]], "col": [[9, 8, 7], [-1, 0, 2]], "row_labels": ["<b>", "{{ x }}"]}
    (tmp_path / "games.json").write_text(json.dumps(GAMES | {'=odd "é"': odd}))
    status, _, _ = cli("turing lab . --rounds 3 --out lab")
    assert status == 0
    for export in ("one", "two"):
        command = [otree, "test", "games", "4", "--export", export]
        done = subprocess.run(command, cwd="lab", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    status, output, _ = cli("turing import lab/one/all_apps_wide.csv lab/two/all_apps_wide.csv --out data")
    assert status == 0
    assert "Simulated data sets: 4" in output
    units = read_tidy(Path("data"))
    assert [(unit.simulated, unit.data.rounds.tolist()) for unit in units] == [(True, [3, 3])] * 4
    assert {unit.data.game.key for unit in units} == {game.key for game in games_in(tmp_path).values()}

    status, output, _ = cli("turing run --data data --emulators ewa --detectors nash --iterations 2 --out run")
    assert status == 0
    assert "No people were involved" in output
    _, exported, _ = cli("export run")
    assert ",human," not in exported
