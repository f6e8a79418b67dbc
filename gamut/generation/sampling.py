"""Many independent games of one distribution, each with a seed of its own."""

import numbers
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from gamut.core.errors import require
from gamut.core.parameters import number_or_text
from gamut.core.seeds import hashed_seed
from gamut.games.game import Game
from gamut.generation.build import configure
from gamut.generation.flags import Flags
from gamut.generation.generating import game_from, recipe_tokens
from gamut.generation.options import BATCH_FLAGS, GLOBAL_FLAGS, Options
from gamut.generation.selection import requested_size


def _canonical(value: str | Flags) -> Any:
    """The same for `2` and `2.0`, for a bare switch and `1`, and for a group's flags in any order."""
    if isinstance(value, Flags):
        return {name: [*map(_canonical, values or ["1"])] for name, values in value.values.items()}
    number = number_or_text(value)
    return float(value) if not isinstance(number, str) and abs(number) < 1e300 else value


class Series:
    """The command lines of a distribution's instances 0, 1, 2 and so on.

    An instance's seed is hashed from the base seed, the names and own flags of the distribution, the size and the
    index. Scaling and the file's format play no part, so they give the same games in another form.
    """

    def __init__(self, options: Options) -> None:
        flags = options.flags
        self.tokens = flags.tokens_without((*BATCH_FLAGS, "random_seed"))
        own = _canonical(Flags(flags.tokens_without((*GLOBAL_FLAGS, "players", "actions"))))
        self._identity = options.seed, sorted(set(options.names or ())), own, requested_size(options)[1]

    def seed(self, index: int) -> int:
        return hashed_seed(*self._identity, index)

    def recipe(self, index: int) -> list[str]:
        return [*self.tokens, "-random_seed", str(self.seed(index))]


def sample(
    name: str | Sequence[str],
    count: int,
    *,
    seed: int | None = None,
    normalize: tuple[float, float] | bool | None = None,
    **params: Any,
) -> Iterator[Game]:
    """`count` independent games, made one at a time: those of `gamut -g NAME -count N` with the same seed.

    The other arguments are those of `generate`. Each game has its own hashed seed, so its `command` remakes it alone,
    and a larger count begins with the same games.
    """
    require(
        isinstance(count, numbers.Integral) and not isinstance(count, bool) and count >= 0,
        f"The count must be a whole number of games, not {count!r}.",
    )
    tokens, node_names = recipe_tokens(name, seed, normalize, params)
    series = Series(Options(Flags(tokens)))
    configure(Options(Flags(series.recipe(0))))  # So that a bad flag is refused now, and not at the first game.
    return _games(series, count, node_names)


def _games(series: Series, count: int, node_names: Sequence[Hashable] | None) -> Iterator[Game]:
    for index in range(count):
        yield game_from(series.recipe(index), node_names)
