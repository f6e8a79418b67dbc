"""Games as pickles.

A pickle names only `restore` and, for a generated game, the function that makes it again. All else is plain data:
dicts, lists, tuples, strings, numbers and NumPy arrays. So the classes of this package can move and change freely.
Pickles that exist must keep opening: `restore` keeps its name and its place, and a new layout gets a new version.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal, TypedDict

from gamut.core.errors import require
from gamut.core.limits import DEFAULT_SIZE_LIMIT
from gamut.games.contents import Contents
from gamut.games.game import Game, contents
from gamut.games.labels import Labels
from gamut.games.model_data import ModelData, compact_data, restored_model, table_data
from gamut.games.models.compact import CompactModel
from gamut.games.origin import Origin
from gamut.games.scaling import Affine, Scaling

VERSION = 1


class OriginData(TypedDict):
    generator: str | None
    params: dict[str, object]
    seed: int
    tokens: tuple[str, ...]
    header: str


class StoredGame(TypedDict):
    """A game with the numbers that define its payoffs."""

    version: int
    kind: Literal["stored"]
    model: ModelData
    affine: tuple[float, ...] | None
    multiplier: int | None
    node_names: Sequence[Hashable] | None
    integer: bool
    title: str
    origin: OriginData | None
    player_names: tuple[str, ...] | None
    action_names: tuple[tuple[str, ...], ...] | None
    comment: str
    size_limit: int


class GeneratedGame(TypedDict):
    """A game as its recipe. That is smaller than its payoffs, and pickle could not carry a formula's closure."""

    version: int
    kind: Literal["generated"]
    remake: Callable[[], Contents]
    node_names: Sequence[Hashable] | None


def restore(data: StoredGame | GeneratedGame, game_class: type[Game] = Game) -> Game:
    """The game that `plain_data` describes. Pickles call this by name."""
    require(
        data["version"] <= VERSION,
        f"This game was pickled in layout {data['version']}, by a newer gamut-games. Upgrade the package to open it.",
    )
    game = object.__new__(game_class)
    game._contents = data["remake"]() if data["kind"] == "generated" else _stored_contents(data)
    game._contents.node_names = data["node_names"]
    return game


def plain_data(game: Game) -> StoredGame | GeneratedGame:
    held = contents(game)
    remake = held.recipe.remaker() if held.recipe else None
    if remake:
        return GeneratedGame(version=VERSION, kind="generated", remake=remake, node_names=held.node_names)

    model: ModelData
    if isinstance(held.model, CompactModel):
        model, scaling = compact_data(held.model), held.scaling
    else:
        model, scaling = table_data(held.model, held.table()), Scaling()  # The table is scaled already.
    return StoredGame(
        version=VERSION,
        kind="stored",
        model=model,
        affine=tuple(scaling.affine) if scaling.affine else None,
        multiplier=scaling.multiplier,
        node_names=held.node_names,
        integer=held.integer,
        title=held.title,
        origin=_origin_data(held.origin) if held.origin else None,
        player_names=held.labels.players,
        action_names=held.labels.actions,
        comment=held.labels.comment,
        size_limit=held.size_limit,
    )


def _stored_contents(data: StoredGame) -> Contents:
    affine = Affine(*data["affine"]) if data["affine"] else None
    return Contents(
        restored_model(data["model"], max(data["size_limit"], DEFAULT_SIZE_LIMIT)),
        Scaling(affine, data["multiplier"]),
        integer=data["integer"],
        title=data["title"],
        origin=Origin(**data["origin"]) if data["origin"] else None,
        labels=Labels(data["player_names"], data["action_names"], data["comment"]),
        size_limit=data["size_limit"],
    )


def _origin_data(origin: Origin) -> OriginData:
    return OriginData(
        generator=origin.generator, params=origin.params, seed=origin.seed, tokens=origin.tokens, header=origin.header
    )
