"""A suite: distributions x sizes x instances, from a TOML file or from names."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from gamut.core.errors import GamutError, did_you_mean, listing, require
from gamut.core.files import unreadable
from gamut.generation.build import configure
from gamut.generation.flags import Flags
from gamut.generation.generating import recipe_tokens
from gamut.generation.kinds import GAMES
from gamut.generation.options import BATCH_FLAGS, Options
from gamut.generation.sampling import Series

_KEYS = ("description", "distributions", "sizes", "instances", "seed", "normalize", "format")
_SIZE = re.compile(r"([0-9]{1,9})[xX]([0-9]{1,12}(?:,[0-9]{1,12})*)")
_MOST_INSTANCES = 10**9


class Cell(NamedTuple):
    """One distribution at one size. `size` is as written, or "own" where the parameters decide it."""

    distribution: str
    size: str
    series: Series
    actions: tuple[int, ...]
    """The size of the first instance."""


class Suite(NamedTuple):
    cells: list[Cell]
    instances: int
    seed: int
    format: str


def built_in_suites() -> dict[str, dict[str, Any]]:
    files = (resources.files("gamut.suites") / "built_in").iterdir()
    return dict(sorted((file.name.removesuffix(".toml"), tomllib.loads(file.read_text())) for file in files))


def suite_definition(name: str) -> dict[str, Any]:
    """The settings of a built-in suite, or of a TOML file."""
    built_in = built_in_suites()
    if name in built_in:
        return built_in[name]
    if not (name.endswith(".toml") or Path(name).is_file()):
        hint = did_you_mean(name, built_in) or f" Give a .toml file, or {listing(built_in, 'or')}."
        raise GamutError(f"There is no suite named {name!r}.{hint}")
    try:
        return tomllib.loads(Path(name).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise unreadable(name, error) from None
    except UnicodeError:
        raise GamutError(f"{name} is not UTF-8 text, as TOML must be. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GamutError(f"{name} is not valid TOML: {error}.") from None


def build_suite(definition: Mapping[str, Any], **overrides: Any) -> Suite:
    """Check a definition and work out its cells. An override that is None has no effect."""
    for key in definition:
        if key not in _KEYS:
            raise GamutError(
                f"A suite has no setting {key!r}.{did_you_mean(key, _KEYS) or f' It has {listing(_KEYS)}.'}"
            )
    settings = {"instances": 10, "seed": 0, "normalize": [0, 1], "format": "nfg", "sizes": [], **definition}
    settings |= {key: value for key, value in overrides.items() if value is not None}
    for key, low, high in (("instances", 1, _MOST_INSTANCES), ("seed", 0, 2**63 - 1)):
        value = settings[key]
        require(
            type(value) is int and low <= value <= high, f"{key} must be an integer in {low}..{high}, not {value!r}."
        )
    entries = settings.get("distributions", [])
    require(entries and isinstance(entries, list), 'A suite needs a list of distributions, such as ["RandomGame"].')
    cells = [cell for entry in entries for cell in _cells(entry, settings)]
    seen = set()
    for cell in cells:
        key = f"{cell.size}/{file_stem(cell.distribution).lower()}"
        require(key not in seen, f"{cell.distribution} appears twice at size {cell.size}. Give each its own name.")
        seen.add(key)
    return Suite(cells, settings["instances"], settings["seed"], str(settings["format"]))


def file_stem(distribution: str) -> str:
    return re.sub(r"[^\w+=-]", "_", distribution.replace(".", "p"))[:100]


def _cells(entry: object, settings: Mapping[str, Any]) -> list[Cell]:
    table = {"game": entry} if isinstance(entry, (str, list, tuple)) else entry
    if not (isinstance(table, dict) and len(table.keys() & {"game", "each_of"}) == 1):
        raise GamutError(f"A distribution is a name, or a table with game or each_of, not {str(entry)[:80]}.")
    params = {"random_params": True, "normalize": settings["normalize"], **table}
    sizes = params.pop("sizes", settings["sizes"])
    sizes = [sizes] if isinstance(sizes, str) else sizes
    require(isinstance(sizes, (list, tuple)), 'sizes must be a list, such as ["2x10", "3x4"].')
    for key in ("seed", "random_seed", *BATCH_FLAGS, *["players", "actions"] * bool(sizes)):
        require(key not in params, f"A distribution cannot set {key}. Use the suite's seed, instances and sizes.")
    if "each_of" in params:
        require("name" not in params, "each_of stands for several distributions, so it takes no name.")
        games = [(member, member) for member in GAMES.members(str(params.pop("each_of")))]
    else:
        game = params.pop("game")
        default = "+".join(map(str, game)) if isinstance(game, (list, tuple)) else game
        games = [(str(params.pop("name", default)), game)]
    return [_cell(label, game, size, params, settings["seed"]) for label, game in games for size in sizes or [None]]


def _cell(label: str, game: str | Sequence[str], size: object, params: Mapping[str, Any], seed: int) -> Cell:
    keywords, text = dict(params), "own"
    if size is not None:
        match = _SIZE.fullmatch(str(size).replace(" ", ""))
        if not match:
            raise GamutError(f"The size {size!r} is not PLAYERSxACTIONS, such as 2x10, or 2x3,4 for unequal counts.")
        keywords = {"players": int(match[1]), "actions": [*map(int, match[2].split(","))], **keywords}
        text = match[0].lower()
    try:
        series = Series(Options(Flags(recipe_tokens(game, seed, keywords.pop("normalize"), keywords)[0])))
        _, _, p = configure(Options(Flags(series.recipe(0))))
    except GamutError as error:
        raise GamutError(f"{label}{f' at {text}' * (size is not None)}: {error}") from None
    return Cell(label, text, series, p.actions)
