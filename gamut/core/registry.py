"""Name spaces of generators, graphs, functions, writers and the like, with their presets and sets."""

import functools
import importlib
import os
import warnings
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from gamut.core.errors import GamutError, GamutWarning, did_you_mean, listing

Entry = TypeVar("Entry")


class Preset(NamedTuple):
    """A name for an entry with some of its flags fixed."""

    entry: str
    flags: str
    original: bool = True
    """Whether GAMUT 1.0.1 has it."""

    @property
    def tokens(self) -> tuple[str, ...]:
        return tuple(self.flags.split())


class NamedSet(NamedTuple):
    """A name for several entries and presets. Seeds pick by position among them, so a released set never changes."""

    members: frozenset[str]
    original: bool = True
    """Whether GAMUT 1.0.1 has it."""

    @classmethod
    def of(cls, members: str) -> "NamedSet":
        """One of GAMUT 1.0.1's sets, from names with white space between them."""
        return cls(frozenset(members.split()))


@functools.cache
def _load_plugins() -> None:
    """Import the modules that outside packages name in the entry-point group gamut.plugins.

    The scan costs a third of NumPy's import, so it waits for an unknown name or a listing.
    """
    import importlib.metadata

    for entry_point in importlib.metadata.entry_points(group="gamut.plugins"):
        try:
            entry_point.load()
        except Exception as error:
            message = f"The plugin {entry_point.value} failed to load: {error!r}. Repair or uninstall its package."
            warnings.warn(message, GamutWarning, stacklevel=1)


class Registry(Generic[Entry]):
    """One name space, which belongs to one package.

    The package's modules add the entries. They are all imported on first use, so a new file needs no other edit.
    """

    def __init__(
        self,
        kind: str,
        package: str,
        presets: Mapping[str, Preset] | None = None,
        sets: Mapping[str, NamedSet] | None = None,
    ) -> None:
        self.kind = kind
        self.package = package
        self._loaded = False
        self._entries: dict[str, Entry] = {}
        self._presets = dict(presets or {})
        self._sets = dict(sets or {})
        self._members = {name: tuple(sorted(named.members)) for name, named in self._sets.items()}

    def add(self, name: str, entry: Entry) -> None:
        if self._knows(name):
            raise GamutError(f"The {self.kind} name {name} is taken. Choose another.")
        self._entries[name] = entry

    def replace(self, name: str, entry: Entry) -> None:
        self._entries[name] = entry

    def _knows(self, name: str) -> bool:
        return name in self._entries or name in self._presets or name in self._sets

    def _load(self) -> None:
        if self._loaded:
            return
        # pkgutil would do this too, but importing it slows every command.
        for folder in importlib.import_module(self.package).__path__:
            for file in sorted(os.listdir(folder)):
                if file.endswith(".py") and not file.startswith(("_", ".")):
                    importlib.import_module(f"{self.package}.{file.removesuffix('.py')}")
        self._loaded = True

    def known_entries(self) -> dict[str, Entry]:
        """The package's own entries and any that were added since, without a scan for outside packages."""
        self._load()
        return dict(self._entries)

    def entries(self) -> dict[str, Entry]:
        """Every entry, outside packages' included, in the order of their names."""
        self._load()
        _load_plugins()
        return dict(sorted(self._entries.items()))

    def presets(self) -> dict[str, Preset]:
        return dict(sorted(self._presets.items()))

    def sets(self) -> dict[str, tuple[str, ...]]:
        return dict(sorted(self._members.items()))

    def names(self) -> list[str]:
        return [*self.entries(), *self.presets(), *self.sets()]

    def __contains__(self, name: str) -> bool:
        self._load()
        if not self._knows(name):
            _load_plugins()
        return self._knows(name)

    def __getitem__(self, name: str) -> Entry:
        """The entry of that name, or the one behind that preset."""
        self._require(name)
        if name in self._presets:
            name = self._presets[name].entry
        return self._entries[name]

    def _require(self, name: str) -> None:
        if name not in self:
            hint = did_you_mean(name, self.names()) or f" 'gamut list {self.kind}s' shows the names."
            raise GamutError(f"There is no {self.kind} named {name!r}.{hint}")

    def is_original(self, name: str) -> bool:
        """False for a preset or set that GAMUT 1.0.1 lacks. Entries say so themselves."""
        self._require(name)
        named = self._presets.get(name) or self._sets.get(name)
        return named is None or named.original

    def is_set(self, name: str) -> bool:
        self._require(name)
        return name in self._sets

    def members(self, name: str) -> tuple[str, ...]:
        """A set's members, in the order in which seeds pick them. Any other name is a set of itself."""
        return self._members[name] if self.is_set(name) else (name,)

    def require_within(self, name: str, set_name: str, role: str) -> None:
        """Refuse a name that can resolve to something outside the set."""
        allowed = self.members(set_name)
        if not all(member in allowed for member in self.members(name)):
            raise GamutError(f"{role} must lie within {set_name}, and {name} does not. Use {listing(allowed, 'or')}.")

    def preset_tokens(self, name: str) -> tuple[str, ...]:
        return self._presets[name].tokens if name in self._presets else ()
