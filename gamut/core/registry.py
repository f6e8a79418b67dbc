"""Name spaces of generators, graphs, functions, writers and the like, with their presets and sets."""

import functools
import importlib
import os
import warnings
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from gamut.core.errors import GamutError, GamutWarning, did_you_mean, listing

Entry = TypeVar("Entry")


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
    """One name space. Its `homes` are the modules or packages whose import fills it; they load on first use.

    Homes are named by string, so that this layer imports none of them and a new file in one needs no other edit.
    """

    def __init__(self, kind: str, homes: Sequence[str]) -> None:
        self.kind = kind
        self._homes = homes
        self._loaded = False
        self._entries: dict[str, Entry] = {}
        self._presets: dict[str, tuple[str, tuple[str, ...]]] = {}
        self._sets: dict[str, tuple[str, ...]] = {}
        self._additions: set[str] = set()

    def add(self, name: str, entry: Entry) -> None:
        self._claim(name)
        self._entries[name] = entry

    def add_preset(self, name: str, entry_name: str, flags: str, original: bool = True) -> None:
        self._claim(name, original)
        self._presets[name] = (entry_name, tuple(flags.split()))

    def add_set(self, name: str, members: Iterable[str], original: bool = True) -> None:
        """Seeds pick by position in the sorted members, so a released set never changes."""
        self._claim(name, original)
        self._sets[name] = tuple(sorted(members))

    def _claim(self, name: str, original: bool = True) -> None:
        if self._knows(name):
            raise GamutError(f"The {self.kind} name {name} is taken. Choose another.")
        if not original:
            self._additions.add(name)

    def _knows(self, name: str) -> bool:
        return name in self._entries or name in self._presets or name in self._sets

    def is_original(self, name: str) -> bool:
        """False for a preset or set that GAMUT 1.0.1 lacks. Entries say so themselves."""
        self._require(name)
        return name not in self._additions

    def load(self) -> None:
        if self._loaded:
            return
        for home in self._homes:
            for folder in getattr(importlib.import_module(home), "__path__", ()):
                for file in sorted(os.listdir(folder)):
                    if file.endswith(".py") and not file.startswith(("_", ".")):
                        importlib.import_module(f"{home}.{file[:-3]}")
        self._loaded = True

    def entries(self) -> dict[str, Entry]:
        """Every entry, outside packages' included."""
        self.load()
        _load_plugins()
        return dict(sorted(self._entries.items()))

    def built_in(self) -> list[Entry]:
        """The entries known without scanning for outside packages."""
        self.load()
        return list(self._entries.values())

    def presets(self) -> dict[str, tuple[str, tuple[str, ...]]]:
        """Each preset's entry and the tokens that it fixes."""
        self.load()
        return dict(sorted(self._presets.items()))

    def sets(self) -> dict[str, tuple[str, ...]]:
        self.load()
        return dict(sorted(self._sets.items()))

    def names(self) -> list[str]:
        return [*self.entries(), *self.presets(), *self.sets()]

    def __contains__(self, name: str) -> bool:
        self.load()
        if not self._knows(name):
            _load_plugins()
        return self._knows(name)

    def _require(self, name: str) -> None:
        if name not in self:
            hint = did_you_mean(name, self.names()) or f" 'gamut list {self.kind}s' shows the names."
            raise GamutError(f"There is no {self.kind} named {name!r}.{hint}")

    def is_set(self, name: str) -> bool:
        self._require(name)
        return name in self._sets

    def members(self, name: str) -> tuple[str, ...]:
        """A set's members in pick order. Any other name is a set of itself."""
        return self._sets[name] if self.is_set(name) else (name,)

    def require_within(self, name: str, set_name: str, role: str) -> None:
        """Refuse a name that can resolve to something outside the set."""
        allowed = self.members(set_name)
        if not all(member in allowed for member in self.members(name)):
            raise GamutError(f"{role} must lie within {set_name}, and {name} does not. Use {listing(allowed, 'or')}.")

    def preset_tokens(self, name: str) -> tuple[str, ...]:
        return self._presets[name][1] if name in self._presets else ()

    def __getitem__(self, name: str) -> Entry:
        """The entry of that name, or the one behind that preset."""
        self._require(name)
        return self._entries[self._presets[name][0] if name in self._presets else name]
