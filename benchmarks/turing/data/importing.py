"""From the choices in a laboratory's export to data sets: who played whom, in which game, and what they chose."""

import itertools
import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.data.exports import Choice
from gamut.benchmarks.turing.data.games_file import MOST_ACTIONS
from gamut.benchmarks.turing.data.sheets import column_name
from gamut.benchmarks.turing.datasets import Dataset, StageGame, Unit
from gamut.core.errors import GamutError, GamutWarning, listing, require

Round = tuple[Choice, Choice]


class Reading(NamedTuple):
    """What the export does not say of itself."""

    game: StageGame | None = None
    values: Sequence[str] | None = None
    """The recorded values, in the order of the actions."""
    row: str | None = None
    """VARIABLE=VALUE, true of the row player."""
    payoff: str | None = None
    rounds: range | None = None


def _value(text: str) -> float | str:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return text.casefold()
    return number if math.isfinite(number) else text.casefold()


def _seated(group: list[Choice], rule: str | None) -> Round:
    first = group[0]
    who = f"{first.place}: in round {first.round}, group {first.group}"
    require(len({each.person for each in group}) == len(group), f"{who} has one person twice. Give each file once.")
    require(len(group) == 2, f"{who} has {len(group)} members, not two. Choose the rounds in pairs with --keep-rounds.")
    if rule is None:
        row, col = sorted(group, key=lambda each: (each.seat or 0, each.person))
        return row, col
    name, _, value = rule.partition("=")
    is_row = [_value(each.fields.get(column_name(name), "")) == _value(value.strip()) for each in group]
    require(sum(is_row) == 1, f"{who} needs exactly one member with {rule}. Check --row, which is VARIABLE=VALUE.")
    return group[is_row.index(True)], group[is_row.index(False)]


def _matches(choices: Sequence[Choice], reading: Reading) -> list[tuple[StageGame | None, list[Round]]]:
    """Each unbroken run of the same two people in the same seats and game, up to its first missing choice."""
    groups: dict[tuple[str, int, str], list[Choice]] = {}
    for each in choices:
        groups.setdefault((each.session, each.round, each.group), []).append(each)
    games: dict[str, StageGame] = {}
    matches: list[tuple[StageGame | None, list[Round]]] = []
    going_on: dict[tuple[str, int, str, str], list[Round]] = {}
    for (session, number, _), group in sorted(groups.items()):
        if group[0].game:
            games[session] = group[0].game
        if reading.rounds is None or number in reading.rounds:
            row, col = _seated(group, reading.row)
            rounds = None if row.game else going_on.pop((session, number - 1, row.person, col.person), None)
            if rounds is None:
                matches.append((games.get(session), rounds := []))
            rounds.append((row, col))
            going_on[session, number, row.person, col.person] = rounds
    kept = [
        (game, list(itertools.takewhile(lambda both: both[0].action and both[1].action, rounds)))
        for game, rounds in matches
    ]
    if lost := sum(len(rounds) for _, rounds in matches) - sum(len(rounds) for _, rounds in kept):
        message = f"{lost:,} rounds are left out: a pair ends at the first round in which a choice is missing."
        warnings.warn(message, GamutWarning, stacklevel=1)
    return [(game, rounds) for game, rounds in kept if rounds]


def _codes(seen: set[float | str], labels: Sequence[str] | None, given: Sequence[str] | None) -> dict[float | str, int]:
    """Each recorded value's action."""
    ordered = sorted(seen, key=lambda value: (isinstance(value, str), value))
    if given:
        ordered = [*map(_value, given)]
        require(len(set(ordered)) == len(ordered), "--values lists a value twice.")
    elif labels and seen <= {*map(_value, labels)}:
        ordered = [*map(_value, labels)]
    elif labels and (len(seen) != len(labels) or any(isinstance(value, str) for value in seen)):
        shown = listing([f"{value:g}" if isinstance(value, float) else value for value in ordered[:8]])
        raise GamutError(f"The choices are {shown}, and the actions {listing(labels)}. Match them with --values.")
    return {value: index for index, value in enumerate(ordered[: len(labels) if labels else None])}


def _action(choice: Choice, codes: dict[float | str, int]) -> int:
    if _value(choice.action) not in codes:
        raise GamutError(f"{choice.place}: in round {choice.round}, {choice.action!r} is no action. Check --values.")
    return codes[_value(choice.action)]


def _paid(
    rounds: Sequence[Round], codes: Sequence[dict[float | str, int]], payoff: str, known: StageGame | None
) -> StageGame:
    """The game that the recorded payoffs show. They must agree with each other, and with a game that is known."""
    require(max(map(len, codes)) <= MOST_ACTIONS, f"The choices have over {MOST_ACTIONS} values. Check --action.")
    table = known.payoffs.copy() if known else np.full((2, *map(len, codes)), np.nan)
    for both in rounds:
        for player, each in enumerate(both):
            cell = player, _action(both[0], codes[0]), _action(both[1], codes[1])
            paid = _value(each.fields.get(column_name(payoff), ""))
            if isinstance(paid, str):
                raise GamutError(f"{each.place}: in round {each.round}, {payoff} is not a number. Check --payoff.")
            if not (np.isnan(table[cell]) or math.isclose(paid, table[cell], rel_tol=1e-6)):
                raise GamutError(
                    f"{each.place}: in round {each.round}, {payoff} is {paid:g} where these choices otherwise pay "
                    f"{table[cell]:g}. Check --row, --values and --keep-rounds, or leave out --payoff."
                )
            table[cell] = paid
    usable = not np.isnan(table).any() and np.ptp(table) > 0
    require(known or usable, f"{payoff} does not show what every pair of actions pays. Give the game with --tables.")
    labels = [[f"{value:g}" if isinstance(value, float) else value for value in each] for each in codes]
    return known or StageGame("game", table, [[f"choice {label}" for label in each] for each in labels])


def _game_and_codes(rounds: Sequence[Round], reading: Reading) -> tuple[StageGame, list[dict[float | str, int]]]:
    game = reading.game
    seen = [{_value(both[player].action) for both in rounds} for player in (0, 1)]
    if game and game.labels[0] == game.labels[1]:
        seen = [seen[0] | seen[1]] * 2
    codes = [_codes(seen[player], game.labels[player] if game else None, reading.values) for player in (0, 1)]
    if reading.payoff:
        game = _paid(rounds, codes, reading.payoff, game)
    if game is None:
        raise GamutError("The export has no payoff tables. Give them with --tables FILE, or name --payoff VARIABLE.")
    symmetric = np.array_equal(game.payoffs[0], game.payoffs[1].T)
    seated = reading.row or rounds[0][0].seat is not None
    require(symmetric or seated, f"{game.name} is not symmetric. Say who is the row player with --row VARIABLE=VALUE.")
    return game, codes


def imported(choices: Sequence[Choice], reading: Reading) -> tuple[list[Unit], list[str]]:
    """The data sets, and lines that tell the user how the values were read. A pair with a bot in it is simulated."""
    matches = _matches(choices, reading)
    require(matches, "No pair has finished a round. Check --action and --keep-rounds.")
    unlabelled = [both for game, rounds in matches if game is None for both in rounds]
    told = []
    if unlabelled:
        common, common_codes = _game_and_codes(unlabelled, reading)
        for seat, codes, labels in zip(("row", "column"), common_codes, common.labels, strict=True):
            pairs = (f"{value:g}" if isinstance(value, float) else value for value in codes)
            told.append(f"The {seat} player's values: " + ", ".join(map("{} is {}".format, pairs, labels)))
    else:
        require(
            not any(reading[:4]), "This export holds its own games. Leave out --tables, --values, --row and --payoff."
        )
    gathered: dict[tuple[str, str, bool], list[list[tuple[int, int]]]] = {}
    games: dict[str, StageGame] = {}
    for own, rounds in matches:
        game = own or common
        row_codes, col_codes = [_codes(set(range(n)), None, None) for n in game.actions] if own else common_codes
        same = games.setdefault(game.name, game).key == game.key
        require(same, f"Two sessions have different games named {game.name}. Import them one at a time.")
        key = rounds[0][0].session, game.name, any(each.bot for each in rounds[0])
        gathered.setdefault(key, []).append([(_action(row, row_codes), _action(col, col_codes)) for row, col in rounds])
    return [
        Unit(f"{session}-{name}{'-simulated' * bots}", session.casefold(), Dataset.of(games[name], played), bots)
        for (session, name, bots), played in sorted(gathered.items())
    ], told
