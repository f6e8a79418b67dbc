"""For each published study, a function that turns its raw files into groups' play."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.data.games_file import game_from
from gamut.benchmarks.turing.stage_game import StageGame

Files = Mapping[str, str]
"""The text of each raw file, by its path in the study's repository."""
Record = dict[str, str]
"""One line of a raw file, by column."""
Profile = tuple[int, ...]
"""Each player's action. In a pair, the row player's is first."""

_BLOCKS = 9
"""The pairs of a study without sessions are dealt into this many blocks, which stand in for sessions."""


class Group(NamedTuple):
    """One match of the same people, and the data set that it belongs to."""

    dataset_id: str
    game: StageGame
    actions: Sequence[Profile]


def _symmetric_game(name: str, row_payoffs: Sequence[Sequence[float]], labels: Sequence[str]) -> StageGame:
    table = np.array(row_payoffs)
    return StageGame(name, [table, table.T], [labels, labels])


def _battle_of_the_sexes(name: str, red: tuple[int, int], green: tuple[int, int]) -> StageGame:
    """`red` and `green` are the two players' payoffs when both choose that colour. Failing to meet pays 1."""
    payoffs = [[[on_red, 1], [1, on_green]] for on_red, on_green in zip(red, green, strict=True)]
    labels = ["red", "green"]
    return StageGame(name, payoffs, [labels, labels])


def _records(text: str, skipped_lines: int = 0, separator: str = ",") -> list[Record]:
    return list(csv.DictReader(text.splitlines()[skipped_lines:], delimiter=separator))


def _grouped_by_text(records: Iterable[Record], *columns: str) -> list[list[Record]]:
    """The records that agree in these columns, in the alphabetical order of their values. Absent columns are blank."""
    groups: dict[tuple[str, ...], list[Record]] = {}
    for record in records:
        groups.setdefault(tuple(record.get(column, "") for column in columns), []).append(record)
    return [groups[key] for key in sorted(groups)]


def _grouped_by_number(records: Iterable[Record], *columns: str) -> list[list[Record]]:
    """The records that agree in these columns, in the numerical order of their values."""
    groups: dict[tuple[float, ...], list[Record]] = {}
    for record in records:
        groups.setdefault(tuple(float(record[column]) for column in columns), []).append(record)
    return [groups[key] for key in sorted(groups)]


def _sorted_by_number(records: Iterable[Record], column: str) -> list[Record]:
    return sorted(records, key=lambda record: float(record[column]))


def _block(pair_index: int) -> str:
    return f"b{pair_index % _BLOCKS + 1:02}"


def montero(files: Files) -> Iterator[Group]:
    """Every round appears twice, once from each player's side. The player whose name sorts first takes the rows."""
    (text,) = files.values()
    game = _symmetric_game("pd_3_0_4_1", [[3, 0], [4, 1]], ["cooperate", "defect"])
    letters = "CD"
    for number, session in enumerate(_grouped_by_text(_records(text), "session"), start=1):
        from_row_side = [record for record in session if record["player"] < record["opponent"]]
        for match in _grouped_by_text(from_row_side, "player"):
            actions = [
                (letters.index(record["action_player"]), letters.index(record["action_opponent"]))
                for record in _sorted_by_number(match, "round")
            ]
            yield Group(f"montero-s{number:02}", game, actions)


_DALBO_PREAMBLE_LINES = 11


def dalbo(files: Files) -> Iterator[Group]:
    """A line is one person's round. `r` is the reward for mutual cooperation, and `delta` the chance of going on."""
    (text,) = files.values()
    records = _records(text, _DALBO_PREAMBLE_LINES, separator="\t")
    for number, session in enumerate(_grouped_by_number(records, "r", "delta", "date"), start=1):
        reward = float(session[0]["r"])
        delta = float(session[0]["delta"])
        game = _symmetric_game(f"pd_r{reward:.0f}", [[reward, 12], [50, 25]], ["cooperate", "defect"])
        for match in _grouped_by_number(session, "match", "group"):
            actions = []
            for players in _grouped_by_number(match, "round"):
                row, column = _sorted_by_number(players, "id")
                actions.append((1 - int(row["coop"]), 1 - int(column["coop"])))
            yield Group(f"dalbo-s{number:02}-r{reward:.0f}-d{100 * delta:.0f}", game, actions)


class _BrocasGame(NamedTuple):
    suffix: str
    """How the names of its data sets end."""
    game: StageGame
    decisions: Sequence[str]
    """The recorded values, in the order of the actions."""


_BROCAS_ROW_ROLES = ("red", "blue")


def _brocas_actions(match: Iterable[Record], decisions: Sequence[str]) -> Sequence[Profile]:
    actions = []
    for players in _grouped_by_number(match, "roundId"):
        row, column = sorted(players, key=lambda record: 0 if record["role"] in _BROCAS_ROW_ROLES else 1)
        actions.append((decisions.index(row["decision"]), decisions.index(column["decision"])))
    return actions


def _brocas(files: Files, prefix: str, games: Mapping[str, _BrocasGame]) -> Iterator[Group]:
    """A line is one person's round. The column Game has a key of `games` and one digit, as in BOS1."""
    (text,) = files.values()
    records = _records(text)
    for record in records:
        record["game_key"] = record["Game"][:-1]
    for number, session in enumerate(_grouped_by_text(records, "Location", "Session"), start=1):
        subjects = "adult" if session[0].get("Location") == "USC" else "school"
        for game_records in _grouped_by_text(session, "game_key"):
            suffix, game, decisions = games[game_records[0]["game_key"]]
            for match in _grouped_by_number(game_records, "matchId", "groupId"):
                yield Group(f"{prefix}-s{number:02}-{subjects}-{suffix}", game, _brocas_actions(match, decisions))


def brocas_a(files: Files) -> Iterator[Group]:
    battle = _battle_of_the_sexes("bos_5_3", red=(5, 3), green=(3, 5))
    stag_hunt = _symmetric_game("stag_hunt", [[3, 1], [2, 2]], ["stag", "hare"])
    games = {"BOS": _BrocasGame("bos", battle, ["red", "green"]), "SH": _BrocasGame("stag", stag_hunt, ["in", "out"])}
    return _brocas(files, "brocasa", games)


def brocas_b(files: Files) -> Iterator[Group]:
    battle = _battle_of_the_sexes("bos_asymmetric", red=(6, 2), green=(2, 4))
    hawk_dove = _symmetric_game("hawk_dove", [[3, 3], [5, 2]], ["dove", "hawk"])
    games = {
        "BOS": _BrocasGame("bos", battle, ["red", "green"]),
        "HD": _BrocasGame("hawkdove", hawk_dove, ["out", "in"]),
    }
    return _brocas(files, "brocasb", games)


class _FriedmanScreen(NamedTuple):
    """One way in which a game was shown. The orders give the action at each position on the screen."""

    suffix: str
    game: StageGame
    row_order: Sequence[int]
    column_order: Sequence[int]

    def profile(self, tick: Record) -> Profile:
        row_position = int(float(tick["p1_strategy"]))
        column_position = int(float(tick["p2_strategy"]))
        return self.row_order[row_position], self.column_order[column_position]


_FRIEDMAN_CODE_LENGTH = 8
_FRIEDMAN_PRACTICE_MATCHES = 2
_FRIEDMAN_TICKS = 50


def friedman(files: Files) -> Iterator[Group]:
    """A file is a session, and its name ends in the session's code. It calls a match a round, and a round a tick."""
    chicken = _symmetric_game("chicken", [[500, 200], [600, 100]], ["yield", "dare"])
    cyclic = _symmetric_game("moulin_vial", [[0, 100, 200], [200, 0, 100], [100, 200, 0]], ["a", "b", "c"])
    screens = {
        "BM1": _FriedmanScreen("chicken", chicken, row_order=(1, 0), column_order=(1, 0)),
        "BM2": _FriedmanScreen("chicken", chicken, row_order=(0, 1), column_order=(0, 1)),
        "MV1": _FriedmanScreen("mv", cyclic, row_order=(0, 1, 2), column_order=(0, 1, 2)),
        "MV2": _FriedmanScreen("mv", cyclic, row_order=(0, 2, 1), column_order=(2, 1, 0)),
    }
    paths = sorted(files, key=lambda path: PurePosixPath(path).name)
    for number, path in enumerate(paths, start=1):
        session_code = PurePosixPath(path).stem[-_FRIEDMAN_CODE_LENGTH:]
        paid = [
            record
            for record in _records(files[path])
            if record["session_code"] == session_code and int(record["round"]) > _FRIEDMAN_PRACTICE_MATCHES
        ]
        for match in _grouped_by_number(paid, "round", "id_in_subsession"):
            ticks = _sorted_by_number(match, "tick")
            is_complete = [int(tick["tick"]) for tick in ticks] == list(range(_FRIEDMAN_TICKS))
            if not is_complete:
                continue
            screen = screens[ticks[0]["game"]]
            information = "high" if ticks[0]["max_info"].casefold() == "true" else "low"
            actions = [screen.profile(tick) for tick in ticks]
            yield Group(f"friedman-s{number:02}-{screen.suffix}-{information}", screen.game, actions)


_HAWKINS_COLUMNS = ("round", "tick", "high", "player", "x", "y", "heading", "points")
_HAWKINS_HIGH_PAYOFFS = {"high": 4, "low": 2}
"""For each level of conflict, what the better target pays. The other pays 1."""
_HAWKINS_MIDLINE = 240
"""The screen's y coordinate halfway between the top target and the bottom one."""
_HAWKINS_CUT_OFF_PAIR = "game_10f6a589"
"""Its last round is incomplete."""
_HIGH_TARGET, _LOW_TARGET = 0, 1


def _points_gained(ticks: Sequence[Record]) -> float:
    return float(ticks[-1]["points"]) - float(ticks[0]["points"])


def _hawkins_profile(ticks: Sequence[Record]) -> Profile:
    """The targets that the players chose in one round. The host takes the rows."""
    host = [tick for tick in ticks if tick["player"] == "host"]
    other = [tick for tick in ticks if tick["player"] == "other"]
    host_gain = _points_gained(host)
    other_gain = _points_gained(other)
    if host_gain or other_gain:
        return (_HIGH_TARGET, _LOW_TARGET) if host_gain > other_gain else (_LOW_TARGET, _HIGH_TARGET)
    # Nobody scored, so both went to the same target. The host's last position says which.
    last_tick = host[-1]
    side = "bottom" if float(last_tick["y"]) > _HAWKINS_MIDLINE else "top"
    target = _HIGH_TARGET if side == last_tick["high"] else _LOW_TARGET
    return target, target


def hawkins(files: Files) -> Iterator[Group]:
    """A file is a pair, and its path starts with the level of conflict. A line is a player's position at one tick."""
    for conflict, high in _HAWKINS_HIGH_PAYOFFS.items():
        game = _symmetric_game(f"exes_{high}_1", [[0, high], [1, 0]], ["high", "low"])
        paths = sorted(path for path in files if path.startswith(conflict) and _HAWKINS_CUT_OFF_PAIR not in path)
        for index, path in enumerate(paths):
            records = csv.DictReader(files[path].splitlines(), _HAWKINS_COLUMNS)
            actions = [_hawkins_profile(ticks) for ticks in _grouped_by_number(records, "round")]
            yield Group(f"hawkins-{_block(index)}-{conflict}", game, actions)


_BROCKBANK_ROUNDS = 300


def brockbank(files: Files) -> Iterator[Group]:
    """A JSON file is a pair. Unfinished matches are left out, and so are rounds in which a player made no move."""
    moves = ["rock", "paper", "scissors"]
    game = _symmetric_game("rps", [[0, -1, 3], [3, 0, -1], [-1, 3, 0]], moves)
    matches = (json.loads(files[path])["rounds"] for path in sorted(files))
    finished = [rounds for rounds in matches if len(rounds) >= _BROCKBANK_ROUNDS]
    for index, rounds in enumerate(finished):
        played = [(record["player1_move"], record["player2_move"]) for record in rounds]
        actions = [
            (moves.index(row), moves.index(column)) for row, column in played if row in moves and column in moves
        ]
        yield Group(f"brockbank-{_block(index)}", game, actions)


def grandjean(files: Files) -> Iterator[Group]:
    """Fixed groups of three, with a line for each player and round. The action is the contribution."""
    (text,) = files.values()
    command = "-g PublicGoodsGame -players 3 -actions 21 -multiplier 1.8"
    game = game_from("public_goods_3", {"command": command}, "grandjean2022")
    for number, session in enumerate(_grouped_by_text(_records(text), "sessionid"), start=1):
        for group in _grouped_by_number(session, "idgroup"):
            actions = [
                tuple(int(record["contribution_id"]) for record in _sorted_by_number(in_round, "id"))
                for in_round in _grouped_by_number(group, "period")
            ]
            yield Group(f"grandjean-s{number:02}", game, actions)
