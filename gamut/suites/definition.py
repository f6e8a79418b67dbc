"""A suite: distributions x sizes x instances, from a TOML file or from names."""

import re
import tomllib
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from gamut.catalogue import CATALOGUE
from gamut.core.errors import GamutError, did_you_mean, listing, require
from gamut.core.files import unreadable
from gamut.games.models.compact import CompactModel
from gamut.generation.configuration import configure
from gamut.generation.global_flags import BATCH_FLAGS
from gamut.generation.sampling import Series
from gamut.generation.sizes import SIZE_PARAMETERS
from gamut.generation.spec import GameSpec

Definition = Mapping[str, object]
"""A suite's settings, as its TOML file has them."""

_KEYS = ("description", "distributions", "sizes", "instances", "seed", "normalize", "format")
_DEFAULTS = {"instances": 10, "seed": 0, "normalize": [0, 1], "format": "nfg", "sizes": [], "distributions": []}
_SIZE = re.compile(r"(?P<players>[0-9]{1,9})[xX](?P<actions>[0-9]{1,12}(?:,[0-9]{1,12})*)")
_MOST_INSTANCES = 10**9
_SIZES_CHECKED = 50
"""How many instances are checked beforehand, where drawn parameters must happen to give the requested size."""


class Cell(NamedTuple):
    """One distribution at one size."""

    distribution: str
    size: str
    """As it was written, or "own" where the parameters decide it."""
    series: Series
    actions: tuple[int, ...]
    """The size of the first instance."""
    is_compact: bool
    """Whether every instance comes from a generator of compact games."""

    @property
    def stem(self) -> str:
        """What the names of its files begin with, within a suite's folder."""
        return f"{self.size}/{file_stem(self.distribution)}"


class Suite(NamedTuple):
    cells: list[Cell]
    instances: int
    seed: int
    format: str


def built_in_suites() -> dict[str, Definition]:
    files = (resources.files("gamut.suites") / "built_in").iterdir()
    by_name = {file.name.removesuffix(".toml"): file for file in files}
    return {name: tomllib.loads(by_name[name].read_text()) for name in sorted(by_name)}


def suite_definition(name: str) -> Definition:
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


def build_suite(definition: Definition, **overrides: object) -> Suite:
    """Check a definition and work out its cells. An override that is None has no effect."""
    for key in definition:
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" It has {listing(_KEYS)}."
            raise GamutError(f"A suite has no setting {key!r}.{hint}")
    settings = {**_DEFAULTS, **definition, **{key: value for key, value in overrides.items() if value is not None}}
    instances = _integer_setting(settings, "instances", 1, _MOST_INSTANCES)
    seed = _integer_setting(settings, "seed", 0, 2**63 - 1)

    entries = settings["distributions"]
    if not (entries and isinstance(entries, list)):
        raise GamutError('A suite needs a list of distributions, such as ["RandomGame"].')
    cells = []
    for entry in entries:
        for distribution in _distributions(entry, settings):
            cells += [_cell(distribution, size, seed, instances) for size in distribution.sizes or [None]]
    _refuse_repeats(cells)
    return Suite(cells, instances, seed, str(settings["format"]))


def file_stem(distribution: str) -> str:
    return re.sub(r"[^\w+=-]", "_", distribution.replace(".", "p"))[:100]


def _integer_setting(settings: Definition, key: str, low: int, high: int) -> int:
    value = settings[key]
    if type(value) is not int or not low <= value <= high:
        raise GamutError(f"{key} must be an integer in {low}..{high}, not {value!r}.")
    return value


def _refuse_repeats(cells: list[Cell]) -> None:
    seen = set()
    for cell in cells:
        # In lower case, because some file systems would give both the same files.
        files = cell.size, file_stem(cell.distribution).lower()
        require(files not in seen, f"{cell.distribution} appears twice at size {cell.size}. Give each its own name.")
        seen.add(files)


class _Distribution(NamedTuple):
    label: str
    game: object
    """A name, or a list of names."""
    params: Mapping[str, object]
    sizes: list[object]


def _distributions(entry: object, settings: Definition) -> list[_Distribution]:
    """What one item of a suite's list stands for: one distribution, or one for each member of a set."""
    table = {"game": entry} if isinstance(entry, (str, list, tuple)) else entry
    if not (isinstance(table, dict) and len(table.keys() & {"game", "each_of"}) == 1):
        raise GamutError(f"A distribution is a name, or a table with game or each_of, not {str(entry)[:80]}.")
    params = {"random_params": True, "normalize": settings["normalize"], **table}
    sizes = params.pop("sizes", settings["sizes"])
    if isinstance(sizes, str):
        sizes = [sizes]
    if not isinstance(sizes, (list, tuple)):
        raise GamutError('sizes must be a list, such as ["2x10", "3x4"].')

    set_by_the_suite = ["seed", "random_seed", *BATCH_FLAGS]
    if sizes:
        set_by_the_suite += SIZE_PARAMETERS
    for key in set_by_the_suite:
        require(key not in params, f"A distribution cannot set {key}. Use the suite's seed, instances and sizes.")

    if "each_of" in params:
        require("name" not in params, "each_of stands for several distributions, so it takes no name.")
        members = CATALOGUE.games.members(str(params.pop("each_of")))
        return [_Distribution(member, member, params, list(sizes)) for member in members]
    game = params.pop("game")
    default_label = "+".join(map(str, game)) if isinstance(game, (list, tuple)) else game
    return [_Distribution(str(params.pop("name", default_label)), game, params, list(sizes))]


def _cell(distribution: _Distribution, size: object, seed: int, instances: int) -> Cell:
    keywords = dict(distribution.params)
    normalize = keywords.pop("normalize")
    size_name, place = "own", distribution.label
    if size is not None:
        match = _SIZE.fullmatch(str(size).replace(" ", ""))
        if not match:
            raise GamutError(f"The size {size!r} is not PLAYERSxACTIONS, such as 2x10, or 2x3,4 for unequal counts.")
        actions = [int(count) for count in match["actions"].split(",")]
        keywords = {"players": int(match["players"]), "actions": actions, **keywords}
        size_name = match.group().lower()
        place = f"{distribution.label} at {size_name}"
    try:
        series = Series(GameSpec.from_keywords(distribution.game, seed, normalize, keywords))
        first = configure(series.spec(0), CATALOGUE)
        if first.selection.was_named and first.declaration.sized_by and "actions" in keywords:
            for index in range(1, min(instances, _SIZES_CHECKED)):
                configure(series.spec(index), CATALOGUE)
    except GamutError as error:
        error.args = (f"{place}: {error}",)  # The same error, so that a caller can still tell its kind.
        raise
    is_compact = all(issubclass(CATALOGUE.games[name].model, CompactModel) for name in first.selection.candidates)
    return Cell(distribution.label, size_name, series, first.settings.actions, is_compact)
