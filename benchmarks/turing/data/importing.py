"""From the choices in a laboratory's export to data sets: who played whom, in which game, and what they chose.

Only the command `gamut turing import` leads here, so the errors name its flags.
"""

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
from gamut.core.arrays import Floats
from gamut.core.errors import GamutError, GamutWarning, listing, require

_MOST_VALUES_SHOWN = 8

_Value = float | str
"""A recorded value, in a form in which 1, 1.0 and 1,0 are equal, and so are C and c."""
_ActionCodes = dict[_Value, int]
"""For one player, the action that each recorded value stands for."""


class Reading(NamedTuple):
    """The options of an import, which say what the export does not."""

    game: StageGame | None = None
    values: Sequence[str] | None = None
    """The recorded values, in the order of the actions."""
    row: str | None = None
    """A condition VARIABLE=VALUE that is true of the row player."""
    payoff: str | None = None
    """The variable that holds a player's payoff in a round."""
    rounds: range | None = None
    """The rounds to keep."""


class _Round(NamedTuple):
    row: Choice
    column: Choice

    def is_complete(self) -> bool:
        return bool(self.row.action and self.column.action)


class _Match(NamedTuple):
    """Consecutive rounds of the same two people, in the same seats and the same game."""

    game: StageGame | None
    """None unless the export itself holds the game."""
    rounds: list[_Round]


class _Coding(NamedTuple):
    """A game, and how each player's actions in it were recorded."""

    game: StageGame
    codes: Sequence[_ActionCodes]


def _value(text: str) -> _Value:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return text.casefold()
    return number if math.isfinite(number) else text.casefold()


def _shown(value: _Value) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def _variable(choice: Choice, name: str) -> _Value:
    return _value(choice.variables.get(column_name(name), ""))


def _seated(group: Sequence[Choice], row_condition: str | None) -> _Round:
    """Decide which member of a group is the row player."""
    member = group[0]
    who = f"{member.place}: in round {member.round}, group {member.group}"
    people = {choice.person for choice in group}
    require(len(people) == len(group), f"{who} has one person twice. Give each file once.")
    require(len(group) == 2, f"{who} has {len(group)} members, not two. Choose the rounds in pairs with --keep-rounds.")
    if row_condition is None:
        return _Round(*sorted(group, key=lambda choice: (choice.seat or 0, choice.person)))
    name, _, text = row_condition.partition("=")
    row_value = _value(text.strip())
    first, second = group
    first_is_row = _variable(first, name) == row_value
    second_is_row = _variable(second, name) == row_value
    if first_is_row == second_is_row:
        raise GamutError(f"{who} needs exactly one member with {row_condition}. Check --row, which is VARIABLE=VALUE.")
    return _Round(first, second) if first_is_row else _Round(second, first)


def _matches(choices: Sequence[Choice], options: Reading) -> list[_Match]:
    """Join the rounds into matches. A new partner, seat or game starts a new match, and so does a gap in the rounds."""
    groups: dict[tuple[str, int, str], list[Choice]] = {}
    for choice in choices:
        groups.setdefault((choice.session, choice.round, choice.group), []).append(choice)

    matches = []
    current_games: dict[str, StageGame] = {}
    # Each match so far, by its session, its latest round and its two people.
    continuable: dict[tuple[str, int, str, str], _Match] = {}
    for (session, round_number, _), group in sorted(groups.items()):
        if group[0].game:
            current_games[session] = group[0].game
        if options.rounds is not None and round_number not in options.rounds:
            continue
        seated = _seated(group, options.row)
        people = seated.row.person, seated.column.person
        starts_game = seated.row.game is not None
        match = None if starts_game else continuable.pop((session, round_number - 1, *people), None)
        if match is None:
            match = _Match(current_games.get(session), rounds=[])
            matches.append(match)
        match.rounds.append(seated)
        continuable[(session, round_number, *people)] = match
    return matches


def _up_to_missing_choices(matches: Sequence[_Match]) -> list[_Match]:
    """End each match before the first round in which a choice is missing."""
    kept = []
    lost_rounds = 0
    for game, rounds in matches:
        complete_rounds = list(itertools.takewhile(_Round.is_complete, rounds))
        lost_rounds += len(rounds) - len(complete_rounds)
        if complete_rounds:
            kept.append(_Match(game, complete_rounds))
    if lost_rounds:
        message = f"{lost_rounds:,} rounds are left out: a pair ends at the first round in which a choice is missing."
        warnings.warn(message, GamutWarning, stacklevel=1)
    return kept


def _values_in_action_order(seen: set[_Value], labels: Sequence[str], given: Sequence[str] | None) -> list[_Value]:
    """The values that the user gave, or else the labels, or else the values seen, sorted. `labels` may be empty."""
    if given:
        given_values = [_value(text) for text in given]
        require(len(set(given_values)) == len(given_values), "--values lists a value twice.")
        return given_values[: len(labels)] if labels else given_values

    numbers = sorted(value for value in seen if not isinstance(value, str))
    words = sorted(value for value in seen if isinstance(value, str))
    in_order: list[_Value] = [*numbers, *words]
    if not labels:
        return in_order
    label_values = [_value(label) for label in labels]
    if seen.issubset(label_values):
        return label_values
    if words or len(numbers) != len(labels):
        shown = listing([_shown(value) for value in in_order[:_MOST_VALUES_SHOWN]])
        raise GamutError(f"The choices are {shown}, and the actions {listing(labels)}. Match them with --values.")
    return in_order


def _action_codes(rounds: Sequence[_Round], options: Reading) -> list[_ActionCodes]:
    row_labels, column_labels = options.game.labels if options.game else ([], [])
    row_seen = {_value(row.action) for row, _ in rounds}
    column_seen = {_value(column.action) for _, column in rounds}
    if options.game and row_labels == column_labels:
        row_seen = column_seen = row_seen | column_seen
    codes = []
    for seen, labels in ((row_seen, row_labels), (column_seen, column_labels)):
        values = _values_in_action_order(seen, labels, options.values)
        codes.append({value: action for action, value in enumerate(values)})
    return codes


def _action(choice: Choice, codes: _ActionCodes) -> int:
    action = codes.get(_value(choice.action))
    if action is None:
        raise GamutError(f"{choice.place}: in round {choice.round}, {choice.action!r} is no action. Check --values.")
    return action


def _profile(played: _Round, codes: Sequence[_ActionCodes]) -> tuple[int, int]:
    row_codes, column_codes = codes
    return _action(played.row, row_codes), _action(played.column, column_codes)


def _enter_payoffs(payoffs: Floats, rounds: Sequence[_Round], codes: Sequence[_ActionCodes], variable: str) -> None:
    """Write the recorded payoffs into the tables. Each must agree with what its cell holds, unless that is NaN."""
    for played in rounds:
        row_action, column_action = _profile(played, codes)
        for player, choice in enumerate(played):
            paid = _variable(choice, variable)
            if isinstance(paid, str):
                raise GamutError(
                    f"{choice.place}: in round {choice.round}, {variable} is not a number. Check --payoff."
                )
            expected = payoffs[player, row_action, column_action]
            if not np.isnan(expected) and not math.isclose(paid, expected, rel_tol=1e-6):
                raise GamutError(
                    f"{choice.place}: in round {choice.round}, {variable} is {paid:g} where these choices otherwise "
                    f"pay {expected:g}. Check --row, --values and --keep-rounds, or leave out --payoff."
                )
            payoffs[player, row_action, column_action] = paid


def _game_from_payoffs(
    rounds: Sequence[_Round], codes: Sequence[_ActionCodes], variable: str, known: StageGame | None
) -> StageGame:
    """The game that the recorded payoffs show. They must agree with each other, and with a game that is known."""
    action_counts = [len(player_codes) for player_codes in codes]
    require(max(action_counts) <= MOST_ACTIONS, f"The choices have over {MOST_ACTIONS} values. Check --action.")
    if known:
        _enter_payoffs(known.payoffs.copy(), rounds, codes, variable)
        return known
    payoffs = np.full((2, *action_counts), np.nan)
    _enter_payoffs(payoffs, rounds, codes, variable)
    if np.isnan(payoffs).any() or np.ptp(payoffs) == 0:
        raise GamutError(f"{variable} does not show what every pair of actions pays. Give the game with --tables.")
    labels = [[f"choice {_shown(value)}" for value in player_codes] for player_codes in codes]
    return StageGame("game", payoffs, labels)


def _coding_from_options(rounds: Sequence[_Round], options: Reading) -> _Coding:
    """The coding of the rounds whose game the export does not hold."""
    codes = _action_codes(rounds, options)
    game = options.game
    if options.payoff:
        game = _game_from_payoffs(rounds, codes, options.payoff, game)
    if game is None:
        raise GamutError("The export has no payoff tables. Give them with --tables FILE, or name --payoff VARIABLE.")
    row_payoffs, column_payoffs = game.payoffs
    is_symmetric = np.array_equal(row_payoffs, column_payoffs.T)
    seats_are_known = bool(options.row) or rounds[0].row.seat is not None
    if not is_symmetric and not seats_are_known:
        raise GamutError(f"{game.name} is not symmetric. Say who is the row player with --row VARIABLE=VALUE.")
    return _Coding(game, codes)


def _lab_coding(game: StageGame) -> _Coding:
    """A project that `gamut turing lab` wrote records each action as its position from 0."""
    return _Coding(game, [{action: action for action in range(count)} for count in game.actions])


def _explanation(coding: _Coding) -> list[str]:
    lines = []
    for seat, codes, labels in zip(("row", "column"), coding.codes, coding.game.labels, strict=True):
        meanings = [f"{_shown(value)} is {label}" for value, label in zip(codes, labels, strict=False)]
        lines.append(f"The {seat} player's values: {', '.join(meanings)}")
    return lines


def _units(matches: Sequence[_Match], codings: Sequence[_Coding]) -> list[Unit]:
    """Make a data set for each session and game. Pairs with a bot in them go into a simulated one of their own."""
    games: dict[str, StageGame] = {}
    pairs: dict[tuple[str, str, bool], list[list[tuple[int, int]]]] = {}
    for match, (game, codes) in zip(matches, codings, strict=True):
        if games.setdefault(game.name, game).key != game.key:
            raise GamutError(f"Two sessions have different games named {game.name}. Import them one at a time.")
        row, column = match.rounds[0]
        has_bot = row.bot or column.bot
        actions = [_profile(played, codes) for played in match.rounds]
        pairs.setdefault((row.session, game.name, has_bot), []).append(actions)

    units = []
    for (session, game_name, has_bot), dataset_pairs in sorted(pairs.items()):
        name = f"{session}-{game_name}-simulated" if has_bot else f"{session}-{game_name}"
        units.append(Unit(name, session.casefold(), Dataset.of(games[game_name], dataset_pairs), simulated=has_bot))
    return units


def imported(choices: Sequence[Choice], options: Reading) -> tuple[list[Unit], list[str]]:
    """The data sets, and lines that tell the user how the recorded values were read."""
    matches = _up_to_missing_choices(_matches(choices, options))
    require(matches, "No pair has finished a round. Check --action and --keep-rounds.")
    rounds_without_game = [played for match in matches if match.game is None for played in match.rounds]
    if rounds_without_game:
        common_coding = _coding_from_options(rounds_without_game, options)
        explanation = _explanation(common_coding)
    elif options.game or options.values or options.row or options.payoff:
        raise GamutError("This export holds its own games. Leave out --tables, --values, --row and --payoff.")
    else:
        explanation = []
    codings = [_lab_coding(match.game) if match.game else common_coding for match in matches]
    return _units(matches, codings), explanation
