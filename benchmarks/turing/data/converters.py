"""Each published study's raw files, given by path, as pairs of play."""

import csv
import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from gamut.benchmarks.turing.datasets import StageGame

Files = Mapping[str, str]
Pairs = Iterator[tuple[str, StageGame, list[tuple[int, int]]]]
"""Each pair in order: its data set's name, its game and its actions."""
Record = dict[str, str]

_BLOCKS = 9
"""A study without sessions is dealt into this many."""


def _symmetric(name: str, row: Any, labels: str) -> StageGame:
    return StageGame(name, [row, np.transpose(row)], [labels.split()] * 2)


def _battle(name: str, row: tuple[int, int], col: tuple[int, int]) -> StageGame:
    return StageGame(name, [[[first, 1], [1, second]] for first, second in (row, col)], [["red", "green"]] * 2)


def _records(text: str, skip: int = 0, separator: str = ",") -> list[Record]:
    return list(csv.DictReader(text.splitlines()[skip:], delimiter=separator))


def _groups(records: Iterable[Record], key: Callable[[Record], Any]) -> list[tuple[Any, list[Record]]]:
    return [(value, list(group)) for value, group in itertools.groupby(sorted(records, key=key), key)]


def _numbers(*columns: str) -> Callable[[Record], tuple[float, ...]]:
    return lambda record: tuple(float(record[column]) for column in columns)


def montero(files: Files) -> Pairs:
    game, (text,) = _symmetric("pd_3_0_4_1", [[3, 0], [4, 1]], "cooperate defect"), files.values()
    for number, (_, session) in enumerate(_groups(_records(text), lambda line: line["session"]), start=1):
        for _, pair in _groups(
            (line for line in session if line["player"] < line["opponent"]), lambda line: line["player"]
        ):
            pair.sort(key=_numbers("round"))
            actions = [("CD".index(line["action_player"]), "CD".index(line["action_opponent"])) for line in pair]
            yield f"montero-s{number:02}", game, actions


def dalbo(files: Files) -> Pairs:
    (text,) = files.values()
    sessions = _groups(_records(text, 11, "\t"), _numbers("r", "delta", "date"))
    for number, ((reward, delta, _), session) in enumerate(sessions, start=1):
        game = _symmetric(f"pd_r{reward:.0f}", [[reward, 12], [50, 25]], "cooperate defect")
        for _, pair in _groups(session, _numbers("match", "group")):
            rounds = [sorted(both, key=_numbers("id")) for _, both in _groups(pair, _numbers("round"))]
            actions = [(1 - int(row["coop"]), 1 - int(col["coop"])) for row, col in rounds]
            yield f"dalbo-s{number:02}-r{reward:.0f}-d{100 * delta:.0f}", game, actions


def _brocas(files: Files, stem: str, games: Mapping[str, tuple[str, StageGame, list[str]]]) -> Pairs:
    (text,) = files.values()
    sessions = _groups(_records(text), lambda line: (line.get("Location", ""), line["Session"]))
    for number, ((location, _), session) in enumerate(sessions, start=1):
        for kind, lines in _groups(session, lambda line: line["Game"][:-1]):
            ending, game, decisions = games[kind]
            for _, pair in _groups(lines, _numbers("matchId", "groupId")):
                actions = []
                for _, both in _groups(pair, _numbers("roundId")):
                    row, col = sorted(both, key=lambda line: line["role"] not in ("red", "blue"))
                    actions.append((decisions.index(row["decision"]), decisions.index(col["decision"])))
                yield f"{stem}-s{number:02}-{'adult' if location == 'USC' else 'school'}-{ending}", game, actions


def brocas_a(files: Files) -> Pairs:
    battle, stag = _battle("bos_5_3", (5, 3), (3, 5)), _symmetric("stag_hunt", [[3, 1], [2, 2]], "stag hare")
    return _brocas(files, "brocasa", {"BOS": ("bos", battle, ["red", "green"]), "SH": ("stag", stag, ["in", "out"])})


def brocas_b(files: Files) -> Pairs:
    battle, hawk = _battle("bos_asymmetric", (6, 2), (2, 4)), _symmetric("hawk_dove", [[3, 3], [5, 2]], "dove hawk")
    return _brocas(
        files, "brocasb", {"BOS": ("bos", battle, ["red", "green"]), "HD": ("hawkdove", hawk, ["out", "in"])}
    )


def friedman(files: Files) -> Pairs:
    chicken = _symmetric("chicken", [[500, 200], [600, 100]], "yield dare")
    cyclic = _symmetric("moulin_vial", [[0, 100, 200], [200, 0, 100], [100, 200, 0]], "a b c")
    # The screens showed each game with its actions in two orders.
    orders = {"BM1": ("10", "10"), "BM2": ("01", "01"), "MV1": ("012", "012"), "MV2": ("021", "210")}
    for number, path in enumerate(sorted(files, key=lambda path: PurePosixPath(path).name), start=1):
        paid = [
            line for line in _records(files[path]) if line["session_code"] == path[-12:-4] and int(line["round"]) > 2
        ]
        for _, pair in _groups(paid, _numbers("round", "id_in_subsession")):
            pair.sort(key=_numbers("tick"))
            if [int(line["tick"]) for line in pair] == list(range(50)):
                shown = pair[0]["game"]
                (row, col), game = orders[shown], chicken if shown.startswith("BM") else cyclic
                actions = [
                    (int(row[int(float(t["p1_strategy"]))]), int(col[int(float(t["p2_strategy"]))])) for t in pair
                ]
                information = "high" if pair[0]["max_info"].casefold() == "true" else "low"
                yield f"friedman-s{number:02}-{'chicken' if game is chicken else 'mv'}-{information}", game, actions


def _exes_round(ticks: list[Record]) -> tuple[int, int]:
    host, other = ([tick for tick in ticks if tick["player"] == who] for who in ("host", "other"))
    gains = [float(own[-1]["points"]) - float(own[0]["points"]) for own in (host, other)]
    if any(gains):
        return (0, 1) if gains[0] > gains[1] else (1, 0)
    both = int(("bottom" if float(host[-1]["y"]) > 240 else "top") != host[-1]["high"])
    return both, both


def hawkins(files: Files) -> Pairs:
    fields = ["round", "tick", "high", "player", "x", "y", "heading", "points"]
    for conflict, high in (("high", 4), ("low", 2)):
        game = _symmetric(f"exes_{high}_1", [[0, high], [1, 0]], "high low")
        # One pair's last round is cut off.
        paths = sorted(path for path in files if path.startswith(conflict) and "game_10f6a589" not in path)
        for index, path in enumerate(paths):
            rounds = _groups(csv.DictReader(files[path].splitlines(), fields), _numbers("round"))
            yield f"hawkins-b{index % _BLOCKS + 1:02}-{conflict}", game, [_exes_round(ticks) for _, ticks in rounds]


def brockbank(files: Files) -> Pairs:
    game = _symmetric("rps", [[0, -1, 3], [3, 0, -1], [-1, 3, 0]], "rock paper scissors")
    moves = game.labels[0]
    complete = [rounds for path in sorted(files) if len(rounds := json.loads(files[path])["rounds"]) >= 300]
    for index, rounds in enumerate(complete):
        played = [(each["player1_move"], each["player2_move"]) for each in rounds]
        actions = [(moves.index(row), moves.index(col)) for row, col in played if row in moves and col in moves]
        yield f"brockbank-b{index % _BLOCKS + 1:02}", game, actions
