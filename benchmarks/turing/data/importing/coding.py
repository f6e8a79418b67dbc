"""Which action each recorded value stands for, and the game that the recorded payoffs show."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamut.benchmarks.turing.data.games_file import MOST_ACTIONS
from gamut.benchmarks.turing.data.importing.choices import Choice
from gamut.benchmarks.turing.data.importing.matches import Members
from gamut.benchmarks.turing.data.importing.notes import Notes
from gamut.benchmarks.turing.data.importing.options import ImportOptions, Value, value_of
from gamut.benchmarks.turing.stage_game import StageGame, positions_of
from gamut.benchmarks.turing.structure import is_public_goods
from gamut.core.errors import GamutError, require, short_listing
from gamut.core.text import folded

_MOST_VALUES_SHOWN = 8
_LETTERS_COMPARED = 4

_ActionCodes = dict[Value, int]
"""For one player, the action that each recorded value stands for."""
_Profile = tuple[int, ...]


class Coding(NamedTuple):
    """A game, and how each player's actions in it were recorded."""

    game: StageGame
    codes: Sequence[_ActionCodes]

    def profile(self, members: Members) -> _Profile:
        return _profile(members, self.codes)

    def explanation(self) -> list[str]:
        """Lines that tell the user how the values were read."""
        if _has_positions_as_labels(self.game) and self.game.players > 2:
            readings = [short_listing([_shown(value) for value in codes], _MOST_VALUES_SHOWN) for codes in self.codes]
            return [f"The values of the actions 0, 1, ...: {reading}" for reading in dict.fromkeys(readings)]
        lines = []
        seats = ["The row player", "The column player"]
        if self.game.players > 2:
            seats = [f"Player {player + 1}" for player in range(self.game.players)]
        for seat, codes, labels in zip(seats, self.codes, self.game.labels, strict=True):
            if list(codes) == [value_of(label) for label in labels]:
                continue
            meanings = [f"{_shown(value)} is {label}" for value, label in zip(codes, labels, strict=False)]
            lines.append(f"{seat}'s values: {', '.join(meanings)}")
        return lines


def lab_coding(game: StageGame) -> Coding:
    """A project that `gamut turing lab` wrote records each action as its position from 0."""
    return Coding(game, [{action: action for action in range(count)} for count in game.actions])


def coding_of(rounds: Sequence[Members], game: StageGame | None, options: ImportOptions, notes: Notes) -> Coding:
    """For rounds of one game. If it is not given, the recorded payoffs must show it."""
    if game is None and not options.payoff:
        raise GamutError("The export has no payoff tables. Give them with --tables FILE, or name --payoff COLUMN.")
    codes = _action_codes(rounds, game, options.values)
    if game is None:
        game = _game_from_payoffs(rounds, codes)
    elif options.payoff:
        _recorded_payoffs(rounds, codes, game)
    elif not options.values:
        _require_no_inversion(options.action, game.labels[0], codes[0])
    coding = Coding(game, codes)
    first_choice = rounds[0][0]
    if first_choice.is_row is None and not first_choice.seat:
        _require_symmetry(coding, rounds)
    elif first_choice.is_row is None and game.players == 2 and not _is_symmetric_pair(game):
        notes.remark("The row player is the one in the first seat. If that is wrong, add --row COLUMN=VALUE.")
    return coding


def _require_no_inversion(column: str, labels: Sequence[str], codes: _ActionCodes) -> None:
    """In a column `cooperate`, 1 stands for the action Cooperate, even if that is the first."""
    name, first_label = folded(column).rpartition(".")[-1], folded(labels[0])
    is_named_after_it = name[:_LETTERS_COMPARED] == first_label[:_LETTERS_COMPARED]
    if list(codes) == [0, 1] and (is_named_after_it or (name.startswith("coop") and first_label == "c")):
        raise GamutError(f"If {column} is 1 for {labels[0]}, give --values 1 0. If it is 0, give --values 0 1.")


def _has_positions_as_labels(game: StageGame) -> bool:
    return game.labels == positions_of(game.actions)


def _is_symmetric_pair(game: StageGame) -> bool:
    row_payoffs, column_payoffs = game.payoffs
    return np.array_equal(row_payoffs, column_payoffs.T)


def _shown(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def _action_codes(rounds: Sequence[Members], game: StageGame | None, given: Sequence[str]) -> list[_ActionCodes]:
    labels = game.labels if game else [[], []]
    if game and given and len(given) > max(game.actions):
        raise GamutError(f"--values lists {len(given)} values, but {game.name} has {max(game.actions)} actions.")
    seen = [{value_of(choice.action) for choice in seat} for seat in zip(*rounds, strict=True)]
    if game and all(own_labels == labels[0] for own_labels in labels):
        seen = [set().union(*seen)] * len(seen)
    are_positions = game is not None and _has_positions_as_labels(game) and (game.players > 2 or is_public_goods(game))
    codes = []
    for own_seen, own_labels in zip(seen, labels, strict=True):
        if given:
            values = _given_values(given, own_labels)
        else:
            values = _values_in_action_order(own_seen, own_labels, labels_are_positions=are_positions)
        codes.append({value: action for action, value in enumerate(values)})
    return codes


def _given_values(given: Sequence[str], labels: Sequence[str]) -> list[Value]:
    values = [value_of(text) for text in given]
    require(len(set(values)) == len(values), "--values lists a value twice. Give each action one value.")
    return values[: len(labels)] if labels else values


def _values_in_action_order(seen: set[Value], labels: Sequence[str], labels_are_positions: bool) -> list[Value]:
    """The labels, or else the values seen, sorted. `labels` is empty if the game is not known."""
    numbers = sorted(value for value in seen if not isinstance(value, str))
    words = sorted(value for value in seen if isinstance(value, str))
    in_order: list[Value] = [*numbers, *words]
    if not labels:
        return in_order
    label_values = [value_of(label) for label in labels]
    may_count_from_one = labels_are_positions and 0 not in seen
    if seen.issubset(label_values) and not may_count_from_one:
        return label_values
    # A code such as -1 or -99 often stands for no choice.
    # Among amounts, an uneven step shows such a code too, where one amount happens never to have been chosen.
    are_uneven = labels_are_positions and len(set(np.diff(numbers).round(9))) > 1
    if words or len(numbers) != len(labels) or numbers[0] < 0 or are_uneven:
        strays_first = sorted(in_order, key=lambda value: value in label_values)
        choices = short_listing([_shown(value) for value in strays_first], _MOST_VALUES_SHOWN)
        actions = short_listing(labels, _MOST_VALUES_SHOWN)
        example = f", as in --values 0..{len(labels) - 1}" if labels_are_positions else " after --values"
        raise GamutError(
            f"The choices are {choices}, and the actions {actions}. List each action's value in turn{example}. If a "
            "value stands for no choice, add --leave-out-if COLUMN=VALUE."
        )
    return in_order


def _profile(members: Members, codes: Sequence[_ActionCodes]) -> _Profile:
    return tuple(_action(choice, own_codes) for choice, own_codes in zip(members, codes, strict=True))


def _action(choice: Choice, codes: _ActionCodes) -> int:
    action = codes.get(value_of(choice.action))
    if action is None:
        cure = (
            "Export the file again." if choice.is_from_lab else "Check --values, or leave it out with --leave-out-if."
        )
        raise GamutError(f"{_where(choice)}, {choice.action!r:.30} is no action. {cure}")
    return action


def _where(choice: Choice) -> str:
    return f"{choice.line.place}: in round {choice.place.round}"


def _recorded_payoffs(
    rounds: Sequence[Members], codes: Sequence[_ActionCodes], known: StageGame | None
) -> dict[_Profile, list[float]]:
    """What each profile paid. The records must agree with each other, and with a game that is known."""
    payoffs: dict[_Profile, list[float]] = {}
    for members in rounds:
        profile = _profile(members, codes)
        paid = [_paid(choice) for choice in members]
        if profile not in payoffs:
            payoffs[profile] = known.payoff(profile).tolist() if known else paid
        for choice, own_paid, expected in zip(members, paid, payoffs[profile], strict=True):
            if not math.isclose(own_paid, expected, rel_tol=1e-6, abs_tol=1e-9):
                raise GamutError(
                    f"{_where(choice)}, the payoff is {own_paid:g} where these choices otherwise pay {expected:g}. "
                    "Check the game, --row, --values and --keep-rounds, or give --tables without --payoff."
                )
    return payoffs


def _paid(choice: Choice) -> float:
    paid = value_of(choice.payoff)
    if isinstance(paid, str):
        raise GamutError(f"{_where(choice)}, the payoff {choice.payoff!r:.30} is not a number. Check --payoff.")
    return paid


def _game_from_payoffs(rounds: Sequence[Members], codes: Sequence[_ActionCodes]) -> StageGame:
    action_counts = [len(own_codes) for own_codes in codes]
    require(max(action_counts) <= MOST_ACTIONS, f"The choices have over {MOST_ACTIONS} values. Check --action.")
    payoffs = np.full((2, *action_counts), np.nan)
    for (row, column), paid in _recorded_payoffs(rounds, codes, known=None).items():
        payoffs[:, row, column] = paid
    if np.isnan(payoffs).any() or np.ptp(payoffs) == 0:
        raise GamutError("--payoff does not show what every pair of actions pays. Give the game with --tables.")
    labels = [[f"choice {_shown(value)}" for value in own_codes] for own_codes in codes]
    return StageGame("game", payoffs, labels)


def _require_symmetry(coding: Coding, rounds: Sequence[Members]) -> None:
    """Where nothing tells the seats, they must not matter."""
    game = coding.game
    if game.players == 2:
        cure = "Say who is the row player with --row COLUMN=VALUE."
        require(_is_symmetric_pair(game), f"{game.name} is not symmetric. {cure}")
        return
    # The table may be too large to build, so each profile that was played is tried with its players in other seats.
    seats = list(range(len(game.actions)))
    reseatings = [[1, 0, *seats[2:]], [*seats[1:], 0]]
    is_symmetric = len(set(game.actions)) == 1 and all(
        np.allclose(game.payoff(np.take(profile, order)), game.payoff(profile)[order])
        for profile in set(map(coding.profile, rounds))
        for order in reseatings
    )
    require(is_symmetric, f"{game.name} is not symmetric. Name a column that orders the players with --seat.")
