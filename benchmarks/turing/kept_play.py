"""The play of users' emulators, which a run keeps so that adding an entrant need not run them again."""

import zlib

import numpy as np

from gamut.benchmarks.runs.store import Store
from gamut.benchmarks.turing.corpus import Plays
from gamut.benchmarks.turing.entrants import Entry


class KeptPlay:
    """Built-in emulators and recordings are quick, and play the same again. So nothing is kept of them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._definitions = {entrant.title: entrant.definition for entrant in store.record.entrants}

    def _name(self, emulator: Entry, occasion: str) -> str:
        return f"{occasion} of {emulator.title}: {self._definitions[emulator.title]}"

    def has(self, emulator: Entry, occasion: str) -> bool:
        return self._store.attachment(self._name(emulator, occasion)) is not None

    def get(self, emulator: Entry, occasion: str) -> Plays | None:
        packed = self._store.attachment(self._name(emulator, occasion))
        return None if packed is None else np.frombuffer(zlib.decompress(packed), dtype=np.int8)

    def put(self, emulator: Entry, occasion: str, plays: Plays) -> None:
        if emulator.is_own:
            self._store.attach(self._name(emulator, occasion), zlib.compress(plays.tobytes()))
