"""The tidy form, the studies, the importers, pools and the laboratory. Except where named, the data is made up."""

import functools
import hashlib
import http.server
import json
import os
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

import gamut
from gamut.benchmarks.turing.data import studies
from gamut.benchmarks.turing.data.tidy import games_in, read_tidy, session_in

GAMES = {"pd": {"row": [[3, 0], [4, 1]], "col": [[3, 4], [0, 1]], "row_labels": ["C", "D"], "col_labels": ["C", "D"]}}
HEADER = "dataset_id,game,pair,round,row_action,col_action\n"
PLAYS = HEADER + "x-s1-a,pd,1,1,0,1\nx-s1-a,pd,1,2,1,1\nx-s1-a,pd,10,1,0,0\nx-s1-a,pd,2,1,1,0\nx-s2,pd,1,1,1,1\n"


def from_environment(name, what):
    if name not in os.environ:
        pytest.skip(f"{name} does not name {what}")
    return Path(os.environ[name])


def summary(folder):
    return [(unit.session, [pair.tolist() for pair in unit.data.pairs]) for unit in read_tidy(Path(folder))]


def tidy(folder, plays, games=GAMES):
    (folder / "games.json").write_text(json.dumps(games))
    (folder / "plays.csv").write_bytes(plays if isinstance(plays, bytes) else plays.encode())
    return folder


@pytest.mark.parametrize(
    "saved",
    [
        PLAYS,
        PLAYS.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        PLAYS.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + PLAYS.replace(",", "; ").upper().replace("\n", ";;\r"),
        ("Résultats, 2026,,,,\n,,,,,\n" + PLAYS.replace("\nx-s2", "\n\n,,,,,\nx-s2")).encode("cp1252"),
        PLAYS.replace(",0\n", ",c\n").replace(",1\n", ",D\n"),
        PLAYS.replace(",1,", ",1.0,").replace("row_action", '"Row Action"'),
        HEADER + "".join(PLAYS.splitlines(True)[:0:-1]),
    ],
)
def test_plays_are_read_however_they_were_saved(tmp_path, saved):
    assert summary(tidy(tmp_path, saved)) == [("x-s1", [[[0, 1], [1, 1]], [[1, 0]], [[0, 0]]]), ("x-s2", [[[1, 1]]])]


def test_labels_that_are_numbers_are_not_mistaken_for_indices(tmp_path):
    games = {"pd": GAMES["pd"] | {"row_labels": ["1", "2"], "col_labels": ["1", "2"]}}
    assert summary(tidy(tmp_path, HEADER + "a,pd,1,1,1,1\na,pd,1,2,2,1\n", games)) == [("a", [[[0, 0], [1, 0]]])]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x-s2,pd,1,3,0,0", "line 7: pair 1 of x-s2 has round 3 but no round 2"),
        ("x-s2,pd,1,1,0,0", "line 7: round 1 of pair 1 is already on line 6"),
        ("x-s2,pd,1,2,2,0", "line 7: row_action '2' is no action of pd"),
        ("x-s2,pd,1,2,0,-1", "line 7: col_action '-1' is no action"),
        ("x-s2,pd,1,2,0", "line 7: col_action is empty"),
        ("x-s2,pd,1,1.5,0,0", "line 7: round '1.5'"),
        ("x-s2,pdd,1,2,0,0", "line 7: games.json has no game 'pdd'"),
        ("x-s2,pd,1,2,0,0,1", "line 7: there are more cells"),
    ],
)
def test_a_fault_is_reported_with_its_line(tmp_path, line, message):
    with pytest.raises(gamut.GamutError, match=message):
        read_tidy(tidy(tmp_path, PLAYS + line))


def test_a_reading_that_may_not_be_meant_warns(tmp_path):
    with pytest.warns(gamut.GamutWarning, match="read as positions"):
        read_tidy(tidy(tmp_path, PLAYS, {"pd": GAMES["pd"] | {"row_labels": ["1", "0"]}}))
    with pytest.warns(gamut.GamutWarning, match="count as two sessions"):
        read_tidy(tidy(tmp_path, PLAYS.replace("x-s2", "y-s1")))


def test_sessions_follow_from_names():
    names = ["brocasa-s01-school-bos", "hawkins-b02-low", "S3_stag", "class7", "jobs1-a"]
    assert [*map(session_in, names)] == ["brocasa-s01", "hawkins-b02", "s3", "class7", "jobs1-a"]


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serves a folder on loopback in place of the studies' host."""
    servers = []

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    def serve(folder):
        servers.append(http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("GAMUT_DATA_MIRROR", f"http://127.0.0.1:{servers[-1].server_port}")

    monkeypatch.setenv("GAMUT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


def test_a_study_is_downloaded_checked_and_credited(mirror, tmp_path, monkeypatch, cli):
    raw = b"session,round,player,opponent,action_player,action_opponent\nm,1,a,b,C,D\nm,1,b,a,D,C\n"
    pinned = {"path": "A & B/fix.csv", "sha256": hashlib.sha256(raw).hexdigest(), "bytes": str(len(raw))}
    monkeypatch.setattr(studies, "pinned_files", lambda name: [pinned])
    served = tmp_path / "site" / studies.STUDIES["montero2022"].source / pinned["path"]
    cached = tmp_path / "cache" / "turing" / "raw" / "montero2022" / pinned["path"]
    served.parent.mkdir(parents=True)
    mirror(tmp_path / "site")
    status, _, error = cli("turing fetch montero2022")
    assert status == 1 and f"save it as {cached}" in error and "A%20%26%20B/fix.csv" in error
    served.write_bytes(raw.replace(b"C,D", b"D,D"))
    assert "wrong sha256" in cli("turing fetch montero2022")[2] and not cached.exists()
    served.write_bytes(raw)
    status, output, _ = cli("turing fetch montero2022")
    assert status == 0 and "Montero-Porras" in output and "Licence: none stated" in output
    served.unlink()
    assert summary(studies.fetch("montero2022", again=True)) == [("montero-s01", [[[0, 1]]])]


@pytest.mark.parametrize("name", studies.STUDIES)
def test_the_real_raw_files_give_every_known_line(name, mirror):
    known = from_environment("GAMUT_HUMAN", "a folder of the studies in the tidy form") / name
    mirror(from_environment("GAMUT_HUMAN_RAW", "a folder of the studies' raw files, as owner/repository/commit/path"))
    folder, expected = studies.fetch(name), (known / "plays.csv").read_text().splitlines()
    names = {line.partition(",")[0] for line in expected}
    assert [
        line for line in (folder / "plays.csv").read_text().splitlines() if line.partition(",")[0] in names
    ] == expected
    assert json.loads((folder / "games.json").read_text()) == json.loads((known / "games.json").read_text())


@pytest.mark.parametrize("name", studies.STUDIES)
def test_real_raw_samples_give_known_pairs(name):
    known = from_environment("GAMUT_HUMAN", "a folder of the studies in the tidy form") / name
    text = next(known.glob("raw-sample.*")).read_text()
    code = text.splitlines()[1].split(",")[11] if name == "friedman2022" else ""
    pairs = {(unit.data.game.key, pair.tobytes()) for unit in read_tidy(known) for pair in unit.data.pairs}
    found = list(studies.STUDIES[name].convert({f"high_{code}.csv": text}))
    assert found and all((game.key, np.array(actions).tobytes()) in pairs for _, game, actions in found)


def test_the_real_sample_exports_are_imported(cli):
    exports = from_environment("GAMUT_HUMAN", "a folder of the studies in the tidy form") / "exports"
    Path("games.json").write_text(json.dumps(GAMES))
    assert "It has" in cli("turing import --out a", exports / "otree-wide-sample.csv")[2]
    assert cli("turing import --action p_choice --tables games.json --out a", exports / "otree-wide-sample.csv")[0] == 0
    (unit,) = read_tidy(Path("a"))
    assert unit.data.rounds.tolist() == [10, 10] and unit.data.pairs[0][:4].tolist() == [[0, 0], [0, 1], [0, 1], [1, 1]]
    gives = np.array([0, 50, 100])
    earns = 100 - gives[:, None] + 3 * gives
    Path("games.json").write_text(json.dumps({"gift": {"row": earns.tolist(), "col": earns.T.tolist()}}))
    command = (
        "turing import --action Action --row FirstPlayer=1 --keep-rounds 5-14 --payoff EarningGame --tables games.json"
    )
    assert "otherwise pay" in cli(f"{command} --values 100 50 0 --out b", exports / "ztree-sample.xls")[2]
    assert cli(f"{command} --out b", exports / "ztree-sample.xls")[0] == 0
    assert len(read_tidy(Path("b"))[0].data.actions) == 22


def wide_export(people):
    columns = [
        f"app.{t}.{name}"
        for t in (1, 2, 3)
        for name in ("player.id_in_group", "group.id_in_subsession", "player.action")
    ]
    lines = [",".join(["participant.code", "participant._is_bot", "session.code", *columns])]
    for code, bot, seat, groups, actions in people:
        lines.append(
            ",".join([code, bot, "abc", *(f"{seat},{g},{a.strip()}" for g, a in zip(groups, actions, strict=True))])
        )
    Path("wide.csv").write_text("\n".join(lines))
    Path("games.json").write_text(json.dumps(GAMES))
    return "turing import wide.csv --tables games.json --out data"


def test_pairs_end_with_a_new_partner_or_a_missing_choice_and_bots_are_kept_apart(cli):
    people = [
        ("p", "0", 2, "111", "CDD"),
        ("q", "0", 1, "112", "DDC"),
        ("r", "0", 1, "221", "C D"),
        ("s", "1", 2, "222", "CCC"),
    ]
    with pytest.warns(gamut.GamutWarning, match="1 rounds are left out"):
        status, output, _ = cli(wide_export(people))
    assert status == 0 and "Simulated data sets: 1" in output
    assert summary("data") == [("abc", [[[1, 0], [1, 1]], [[1, 1]]]), ("abc", [[[0, 0]], [[0, 0]]])]
    assert [unit.simulated for unit in read_tidy(Path("data"))] == [False, True]


def test_values_that_could_mean_either_action_are_refused(cli):
    command = wide_export([("p", "0", 1, "111", "111"), ("q", "0", 2, "111", "111")])
    assert "--values" in cli(command)[2]
    assert cli(command + " --values 1 2")[0] == 0 and summary("data") == [("abc", [[[0, 0]] * 3])]
    assert "exists" in cli(command + " --values 1 2")[2]


def test_pools_come_from_the_report_from_distributions_and_from_a_run(cli):
    assert cli("turing pool --out seven")[0] == 0
    games = games_in(Path("seven"))
    assert len(games) == 7 and all("own" in game.note for game in games.values())
    assert "already holds other games" in cli("turing pool --points 0 900 --out seven")[2]
    assert cli("turing pool --games RandomGame --size 2x3 --instances 2 --points 10 5000 --out drawn")[0] == 0
    assert [(game.payoffs.min(), game.payoffs.max()) for game in games_in(Path("drawn")).values()] == [(10, 5000)] * 2
    gamut.bench_learning(
        ["q", "q:epsilon=1"],
        games=["MatchingPennies", "PrisonersDilemma"],
        size="2x2",
        instances=2,
        runs=2,
        rounds=3000,
        out="run",
    )
    assert cli("turing pool --from-run run --count 2 --out divisive")[0] == 0
    assert list(games_in(Path("divisive"))) == ["01-PrisonersDilemma", "02-PrisonersDilemma"]


def test_bots_play_the_real_laboratory_and_come_back_as_simulated(cli, tmp_path):
    otree = from_environment("GAMUT_OTREE", "the otree command of an environment of its own")
    odd = {"row": [[1.5, 2, 3], [4, 5, 6]], "col": [[9, 8, 7], [-1, 0, 2]], "row_labels": ["<b>", "{{ x }}"]}
    (tmp_path / "games.json").write_text(json.dumps(GAMES | {'=odd "é"': odd}))
    assert cli("turing lab . --rounds 3 --out lab")[0] == 0
    for export in ("one", "two"):
        done = subprocess.run(
            [otree, "test", "games", "4", "--export", export], cwd="lab", capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    status, output, _ = cli("turing import lab/one/all_apps_wide.csv lab/two/all_apps_wide.csv --out data")
    units = read_tidy(Path("data"))
    assert status == 0 and "Simulated data sets: 4" in output
    assert [(unit.simulated, unit.data.rounds.tolist()) for unit in units] == [(True, [3, 3])] * 4
    assert {unit.data.game.key for unit in units} == {game.key for game in games_in(tmp_path).values()}
    status, output, _ = cli("turing run --data data --emulators ewa --detectors nash --iterations 2 --out run")
    assert status == 0 and "No people were involved" in output and ",human," not in cli("export run")[1]
