"""The catalogue of generators, presets and sets, and the public functions that make its games."""

import numbers
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from gamut.core import spelling
from gamut.core.errors import GamutError, GamutWarning, require
from gamut.core.limits import check_size
from gamut.games.contents import Contents
from gamut.games.game import Game, contents
from gamut.games.models import table_size
from gamut.generation.build import build
from gamut.generation.catalogue import Catalogue
from gamut.generation.configuration import configure
from gamut.generation.global_flags import BATCH_FLAGS, HELP_FLAGS
from gamut.generation.sampling import Series
from gamut.generation.spec import GameSpec
from gamut.generators import GAMES
from gamut.taxonomy.verified import GUARANTEES, REFUTED

if TYPE_CHECKING:
    from gamut.generation.batch import Batch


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
    _require_number_of_games(count, "The count")
    series = Series(GameSpec.from_keywords(name, seed, normalize, params))
    configure(series.spec(0), CATALOGUE)  # So that a bad parameter is refused now, and not at the first game.
    return (_game_for_caller(series.spec(index)) for index in range(count))


def batch(
    name: str | Sequence[str],
    count: int,
    *,
    seed: int | None = None,
    start: int = 0,
    normalize: tuple[float, float] | bool | None = None,
    **params: object,
) -> "Batch":
    """The games of `sample`, as one array.

    Parameters
    ----------
    name : str or sequence of str
        A generator, preset or set, as for `generate`. All its games must have one size.
    count : int
        The number of games.
    seed : int, optional
        The base seed, from which each game's own is hashed. Without it, one comes from the operating system.
    start : int
        The index of the first game. Batches with one seed and adjoining ranges are parts of one larger batch.
    normalize : (float, float), optional
        The range that each game's payoffs are scaled to.
    **params
        The other keywords of `generate`. Here `size_limit` bounds the whole array, to 2^28 numbers unless it is given.

    Returns
    -------
    Batch
        `games.payoffs` is read-only, and indexed [game, player, a1, ..., an]. `games.seeds` has each game's seed, and
        `games[i]` is a `Game`.

    Raises
    ------
    GamutError
        If the games differ in size, if the array would be over the size limit, or if some game cannot be made.

    Examples
    --------
    >>> import gamut
    >>> games = gamut.batch("RandomGame", 1000, players=2, actions=8, normalize=(0, 1), seed=1)
    >>> games.payoffs.shape
    (1000, 2, 8, 8)
    >>> games[0] == next(gamut.sample("RandomGame", 1, players=2, actions=8, normalize=(0, 1), seed=1))
    True
    """
    # The command that makes one game does not wait for these.
    from gamut.generation.batch import Batch
    from gamut.generation.batch_maker import BatchMaker

    _require_number_of_games(count, "The count")
    _require_number_of_games(start, "start=")
    has_seed = seed is not None or params.get("random_seed") is not None
    require(has_seed or start == 0, "start= needs a seed=, since it counts from the first game of that seed.")
    spec = GameSpec.from_keywords(name, seed, normalize, params)
    _refuse_flags_of_the_command(spec)
    indices = range(int(start), int(start) + int(count))

    maker = BatchMaker(Series(spec), CATALOGUE, indices.start)
    cure = "Take it in parts with start=, write it to disk with 'gamut dataset'"
    check_size(int(count) * table_size(maker.actions), "The batch", spec.size_limit, cure)
    payoffs, seeds = maker.make(indices)
    for message in maker.warnings:
        warnings.warn(message, GamutWarning, stacklevel=2)
    return Batch(payoffs, seeds, spec.command_line.tokens, spec.node_names, remake)


def _require_number_of_games(number: object, what: str) -> None:
    is_whole = isinstance(number, numbers.Integral) and not isinstance(number, bool) and int(number) >= 0
    require(is_whole, f"{what} must be a whole number of games, not {number!r}.")


def _refuse_flags_of_the_command(spec: GameSpec) -> None:
    if spec.mentions(*HELP_FLAGS):
        raise GamutError("The help flags make no game. Use them with the gamut command.")
    if spec.mentions(*BATCH_FLAGS):
        raise GamutError("count and dir make many games. In Python, use gamut.sample.")


def _game_for_caller(spec: GameSpec) -> Game:
    """Make a game on behalf of a public function, whose caller gets the warnings."""
    _refuse_flags_of_the_command(spec)
    built = build(spec, CATALOGUE)
    for message in built.warnings:
        warnings.warn(message, GamutWarning, stacklevel=3)
    return built.game
