"""The whole import: from a laboratory's files to a data set for each session and game."""

import itertools
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gamut.benchmarks.turing.data.games_file import entry_of
from gamut.benchmarks.turing.data.importing.choices import Choice, choices_in
from gamut.benchmarks.turing.data.importing.coding import Coding, coding_of, lab_coding
from gamut.benchmarks.turing.data.importing.long_tables import read_long_tables
from gamut.benchmarks.turing.data.importing.matches import Match, matches_in
from gamut.benchmarks.turing.data.importing.notes import Notes, natural_order
from gamut.benchmarks.turing.data.importing.options import ImportOptions, value_of
from gamut.benchmarks.turing.data.importing.repeats import without_repeats
from gamut.benchmarks.turing.datasets import Dataset, Unit
from gamut.benchmarks.turing.stage_game import StageGame
from gamut.core.arrays import Ints
from gamut.core.errors import GamutError, require, short_listing
from gamut.core.text import folded

_OMISSIONS_IN_AN_ERROR = 3
_CHANGES_BEYOND_CHANCE = 10


def imported(paths: Sequence[Path], options: ImportOptions, notes: Notes) -> list[Unit]:
    choices = []
    for path in paths:
        choices += _choices_in_file(path, _session_of_file(path, paths), options, notes)
    _require_flags_to_apply(choices, options)
    matches = matches_in(without_repeats(choices, notes), notes)
    if not matches:
        reasons = notes.omissions
        raise GamutError(" ".join(["No play is left to import.", *reasons[:_OMISSIONS_IN_AN_ERROR]]))
    _remark_on_shared_choices(matches, notes)
    return _data_sets(matches, _codings(matches, options, notes), options.study)


def _choices_in_file(path: Path, session_of_file: str, options: ImportOptions, notes: Notes) -> list[Choice]:
    """Sheets that share a session may be the raw data and the cleaned, so they are not joined."""
    choices = []
    sheet_of_session: dict[str, str] = {}
    for table in read_long_tables(path, options, notes):
        for choice in choices_in(table, session_of_file, options, notes):
            sheet = sheet_of_session.setdefault(choice.place.session, table.path)
            if sheet != table.path:
                raise GamutError(
                    f"{sheet} and {table.path} may hold the same session. Save each sheet that you want as CSV."
                )
            choices.append(choice)
    return choices


def _session_of_file(path: Path, paths: Sequence[Path]) -> str:
    """What its session is called if no column says. Folders tell files of one name apart."""
    namesakes = list(dict.fromkeys(other.resolve() for other in paths if folded(other.stem) == folded(path.stem)))
    if len(namesakes) == 1:
        return folded(path.stem)
    shared_folder = os.path.commonpath(namesakes)
    return folded("-".join(path.resolve().relative_to(shared_folder).parts))


def _require_flags_to_apply(choices: Sequence[Choice], options: ImportOptions) -> None:
    """A misspelt session would otherwise stay in."""
    sessions = sorted({choice.place.session for choice in choices}, key=natural_order)
    for name in options.sessions_left_out:
        known = short_listing(sessions, most=20, conjunction="or")
        require(folded(name) in sessions, f"There is no session {name!r} to leave out. Give {known}.")
    for condition in options.lines_left_out:
        require(
            any(condition in choice.conditions_met for choice in choices),
            f"No line has {condition}. Correct --leave-out-if, or remove it.",
        )
    if all(choice.is_from_lab for choice in choices) and (
        options.games or options.values or options.row or options.payoff
    ):
        raise GamutError("This export holds its own games. Leave out --tables, --values, --row and --payoff.")


def _remark_on_shared_choices(matches: Sequence[Match], notes: Notes) -> None:
    """A column that holds the group's total or outcome looks like people who always agree."""
    by_round = [{value_of(choice.action) for choice in members} for match in matches for members in match.rounds]
    changes = sum(before != after for before, after in itertools.pairwise(by_round))
    if changes >= _CHANGES_BEYOND_CHANCE and all(len(values) == 1 for values in by_round):
        notes.remark("In every round, all members of a group chose alike. Check that --action is each person's own.")


def _codings(matches: Sequence[Match], options: ImportOptions, notes: Notes) -> list[Coding]:
    """One for each match."""
    by_game: dict[str, list[Match]] = {}
    for match in matches:
        if not match.first_choice.is_from_lab:
            by_game.setdefault(match.first_choice.place.game, []).append(match)
    codings = {}
    for name, of_game in by_game.items():
        rounds = [members for match in of_game for members in match.rounds]
        codings[name] = coding_of(rounds, of_game[0].first_choice.game, options, notes)
        for line in codings[name].explanation():
            notes.remark(f"{name}: {line}" if len(by_game) > 1 else line)
    firsts = (match.first_choice for match in matches)
    return [
        lab_coding(first.game) if first.game and first.is_from_lab else codings[first.place.game] for first in firsts
    ]


def _data_sets(matches: Sequence[Match], codings: Sequence[Coding], study: str | None) -> list[Unit]:
    """Groups with a bot in them go into a simulated data set of their own."""
    games: dict[str, StageGame] = {}
    groups: dict[tuple[str, str, bool], list[Ints]] = {}
    for match, coding in zip(matches, codings, strict=True):
        game = coding.game
        namesake = games.setdefault(game.name, game)
        if namesake is not game and entry_of(namesake) | {"note": ""} != entry_of(game) | {"note": ""}:
            raise GamutError(f"Two sessions have different games named {game.name}. Import them one at a time.")
        actions = np.array([coding.profile(members) for members in match.rounds])
        groups.setdefault((match.first_choice.place.session, game.name, match.has_bot), []).append(actions)

    sessions = sorted({session for session, _, _ in groups}, key=natural_order)
    data_sets = []
    for (session, game_name, has_bot), play in groups.items():
        session_name = f"{study}-s{sessions.index(session) + 1:02}" if study else session
        parts = [session_name]
        if len(games) > 1 or not study:
            parts.append(game_name)
        if has_bot:
            parts.append("simulated")
        data_sets.append(Unit("-".join(parts), folded(session_name), Dataset.of(games[game_name], play), has_bot))
    return sorted(data_sets, key=lambda data_set: (natural_order(data_set.session), data_set.id))
