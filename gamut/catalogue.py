"""The catalogue of generators, presets and sets, and the public functions that make its games."""

import numbers
import warnings
from collections.abc import Iterable, Iterator, Sequence

from gamut.core import spelling
from gamut.core.errors import GamutError, GamutWarning, require
from gamut.games.contents import Contents
from gamut.games.game import Game, contents
from gamut.generation.build import build
from gamut.generation.catalogue import Catalogue
from gamut.generation.configuration import configure
from gamut.generation.global_flags import BATCH_FLAGS, HELP_FLAGS
from gamut.generation.sampling import Series
from gamut.generation.spec import GameSpec
from gamut.generators import GAMES
from gamut.taxonomy.verified import GUARANTEES, REFUTED


def remake(command_line: tuple[str, ...], seed: int) -> Contents:
    """Pickles of generated games call this by name, so it keeps its name and its place."""
    spec = GameSpec.from_tokens(command_line)._replace(seed=seed)
    return contents(build(spec, CATALOGUE).game)


CATALOGUE = Catalogue(GAMES, GUARANTEES, REFUTED, ("GameWithActionParam", "GameWithPlayerParam"), remake)


def generate(
    name: str | Sequence[str] | None = None,
    *,
    seed: int | None = None,
    normalize: tuple[float, float] | bool | None = None,
    **params: object,
) -> Game:
    """Make the game that `gamut -g NAME` makes with the same flags and seed.

    `name` is a generator, preset or set; a list of names means the games common to all. The keywords are the flags'
    names: a dict is a group (`graph_params={"K": 1}`), and `graph` may be a NetworkX graph. `normalize=(low, high)`
    scales the payoffs. Without a seed, one comes from the operating system and is kept in `game.seed`.
    """
    return _game_for_caller(GameSpec.from_keywords(name, seed, normalize, params))


def from_args(args: Iterable[str] | str) -> Game:
    """Make the game of a GAMUT command line, given as its tokens or as a `game.command`. It writes nothing."""
    if isinstance(args, str):
        import shlex

        try:
            args = shlex.split(args)
        except ValueError as error:
            raise GamutError(f"The command cannot be split into words: {error}.") from None
    require(isinstance(args, Iterable), 'from_args takes a list of tokens, such as ["-g", "Chicken"].')
    tokens = [str(token) for token in args]
    if tokens and tokens[0] == "gamut":
        del tokens[0]
    with spelling.for_shell():  # The caller wrote flags.
        return _game_for_caller(GameSpec.from_tokens(tokens))


def sample(
    name: str | Sequence[str],
    count: int,
    *,
    seed: int | None = None,
    normalize: tuple[float, float] | bool | None = None,
    **params: object,
) -> Iterator[Game]:
    """`count` independent games, made one at a time: those of `gamut -g NAME -count N` with the same seed.

    The other arguments are those of `generate`. Each game has its own hashed seed, so its `command` remakes it alone,
    and a larger count begins with the same games.
    """
    is_whole = isinstance(count, numbers.Integral) and not isinstance(count, bool)
    require(is_whole and count >= 0, f"The count must be a whole number of games, not {count!r}.")
    series = Series(GameSpec.from_keywords(name, seed, normalize, params))
    configure(series.spec(0), CATALOGUE)  # So that a bad parameter is refused now, and not at the first game.
    return (_game_for_caller(series.spec(index)) for index in range(count))


def _game_for_caller(spec: GameSpec) -> Game:
    """Make a game on behalf of a public function, whose caller gets the warnings."""
    if spec.mentions(*HELP_FLAGS):
        raise GamutError("The help flags make no game. Use them with the gamut command.")
    if spec.mentions(*BATCH_FLAGS):
        raise GamutError("count and dir make many games. In Python, use gamut.sample.")
    built = build(spec, CATALOGUE)
    for message in built.warnings:
        warnings.warn(message, GamutWarning, stacklevel=3)
    return built.game
