"""A solver that is a program: it gets a game file, and prints Gambit's `NE,...` lines, perhaps after `TIME,...`.

For a correlated equilibrium it prints one line `CE,...`.
"""

import contextlib
import itertools
import math
import os
import re
from collections.abc import Generator, Iterator
from pathlib import Path

from gamut.analysis.profiles import split_by_player
from gamut.core.errors import GamutError
from gamut.core.limits import TooLarge
from gamut.execution.failures import MachineFault
from gamut.games.contents import Contents
from gamut.games.game import Game, contents, game_of
from gamut.outputters.bimatrix import BeyondLrs
from gamut.outputters.writing import write
from gamut.solvers.algorithms import FIRST_ANSWERS_CHECKED, Answer, Conditions, Loaded, Unsupported, require_table
from gamut.solvers.program_output import Invocation, Line

_FORMATS = ("nfg", "gam", "agg", "json", "npz", "lrs")
_TABLE_FORMATS = ("nfg", "gam", "lrs")
_EQUILIBRIUM = b"NE,"
_DISTRIBUTION = b"CE,"
_ONLY_NUMBERS = re.compile(rb"[-+./,\deE\s]*")


def load_program(words: tuple[str, ...], game: Game, conditions: Conditions, folder: str) -> Loaded:
    """A format in a word, such as `{nfg}`, stands for the game's file. With none, the .nfg comes on standard input."""
    named_formats = [format for format in _FORMATS if any(_placeholder(format) in word for word in words)]
    values = {format: _write_game(game, folder, format) for format in named_formats}
    values |= {"cap": repr(conditions.cap), "tolerance": repr(conditions.tolerance)}
    for name, value in values.items():
        words = tuple(word.replace(_placeholder(name), value) for word in words)
    standard_input = os.devnull if named_formats else _write_game(game, folder, "nfg")

    def printed_answers() -> Generator[Iterator[Answer], None, None]:
        return _batches(words, standard_input, game.actions)

    def first_answer() -> Answer:
        with contextlib.closing(printed_answers()) as batches:
            return next(itertools.chain.from_iterable(batches))

    if conditions.concept == "all-nash":
        return Loaded(lambda: _all_answers(words, standard_input, game.actions))
    if conditions.concept != "nash":
        return Loaded(lambda: _distribution(words, standard_input, game.actions))
    return Loaded(first_answer, printed_answers=printed_answers)


def _placeholder(name: str) -> str:
    return "{" + name + "}"


def _write_game(game: Game, folder: str, format: str) -> str:
    """The file has the payoffs alone, with no header or labels."""
    held = contents(game)
    if format == "lrs" and game.players != 2:
        raise Unsupported(f"lrsnash's layout is for two players, not {game.players}")
    if format in _TABLE_FORMATS:
        require_table(held, f"a .{format} file")
        game = Game(game.payoffs)
    else:
        game = game_of(Contents(held.model, held.scaling, size_limit=held.size_limit))
    path = Path(folder, f"game.{format}")
    try:
        write(game, path)
    except TooLarge:
        raise
    except BeyondLrs as error:
        raise Unsupported(str(error)) from None
    except GamutError as error:
        raise MachineFault(str(error)) from None
    return str(path)


def _batches(
    words: tuple[str, ...], standard_input: str, actions: tuple[int, ...]
) -> Generator[Iterator[Answer], None, None]:
    """Run the program until this is closed. Unless it fails, there is at least one answer."""
    invocation = Invocation(words, standard_input, _EQUILIBRIUM, number_count=sum(actions))
    printout = _Printout(actions)
    with contextlib.closing(invocation.batches()) as batches:
        for lines in batches:
            yield printout.answers_in(lines)
    if not printout.answers:
        yield iter([invocation.without_an_answer()])


def _all_answers(words: tuple[str, ...], standard_input: str, actions: tuple[int, ...]) -> Answer:
    """The program runs to its end."""
    invocation = Invocation(words, standard_input, _EQUILIBRIUM, number_count=sum(actions))
    lines = itertools.chain.from_iterable(invocation.batches())
    profiles = [split_by_player(line.numbers, actions) for line in lines]
    if not profiles:
        return invocation.without_an_answer()
    return Answer(profiles, reported_seconds=invocation.reported_seconds)


def _distribution(words: tuple[str, ...], standard_input: str, actions: tuple[int, ...]) -> Answer:
    """The profiles come in the order of an .nfg file, in which the first player's action changes fastest."""
    profiles = math.prod(actions)
    invocation = Invocation(words, standard_input, _DISTRIBUTION, number_count=profiles)
    with contextlib.closing(invocation.batches()) as batches:
        line = next(itertools.chain.from_iterable(batches), None)
    if line is None:
        return invocation.without_an_answer()
    probabilities = line.numbers
    if len(probabilities) != profiles:
        detail = f"expected {profiles:,} probabilities, one for each profile, but got {len(probabilities):,}"
        return Answer(None, detail=detail, reported_seconds=line.reported_seconds, is_wrong=True)
    return Answer(probabilities.reshape(actions, order="F"), reported_seconds=line.reported_seconds)


class _Printout:
    """The profiles that one run of a program has printed so far."""

    def __init__(self, actions: tuple[int, ...]) -> None:
        self._actions = actions
        self.answers = 0

    def answers_in(self, lines: list[Line]) -> Iterator[Answer]:
        """Parsing is slow. So after the first answers, only the last of these that has nothing but numbers is read."""
        last = None
        for line in lines:
            if self.answers < FIRST_ANSWERS_CHECKED:
                yield self._answer(line)
            elif _ONLY_NUMBERS.fullmatch(line.text):
                last = line
        if last:
            yield self._answer(last)

    def _answer(self, line: Line) -> Answer:
        self.answers += 1
        return Answer(split_by_player(line.numbers, self._actions), reported_seconds=line.reported_seconds)
