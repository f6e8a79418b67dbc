"""What a run's rows were made with. It must stay the same for as long as the folder is added to."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gamut.execution.entrants import Entrant
from gamut.execution.fingerprint import program_fingerprint

Role = Literal["solver", "agent", "emulator", "detector", "stand-in"]
SourceKind = Literal["series", "file", "memory"]


@dataclass(frozen=True)
class EntrantRecord:
    """A built-in entrant by its name and options, or the user's own by its checksum."""

    role: Role
    label: str
    built_in: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    checksum: str | None = None
    defaults: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The options' defaults in this version. They are not stored."""

    @classmethod
    def of(cls, role: Role, label: str, entrant: Entrant, namespace: str = "") -> "EntrantRecord":
        """`namespace` sets apart an entrant that is borrowed from another experiment."""
        if entrant.built_in:
            options = {name: str(value) for name, value in entrant.options}
            defaults = {name: str(value) for name, value in entrant.defaults}
            return cls(role, label, namespace + entrant.built_in, options, defaults=defaults)
        if entrant.code:
            return cls(role, label, checksum=namespace + entrant.code.checksum)
        words = entrant.program or ()
        return cls(role, label, checksum=f"{program_fingerprint(words)} {shlex.join(words)}")

    @property
    def title(self) -> str:
        return f"{self.role} {self.label}" if self.label else self.role

    @property
    def definition(self) -> str:
        """The entrant in one line, for people."""
        if self.built_in is None:
            return str(self.checksum)
        return " ".join([self.built_in, *(f"{name}={value}" for name, value in self.options.items())])

    def continues(self, stored: "EntrantRecord") -> bool:
        """Whether it is the entrant that was stored. An option that is newer than the run had its default there."""
        same_code = self.built_in == stored.built_in and self.checksum == stored.checksum
        return same_code and self.options == {**self.defaults, **stored.options}


@dataclass(frozen=True)
class SourceRecord:
    """A distribution at one size, a game file, or a `Game` that was given in Python."""

    kind: SourceKind
    name: str
    """The distribution and size; the file's path; or a checksum of the `Game`."""
    definition: str
    """The series' command line; the file's checksum; or the `Game`'s distribution."""

    @property
    def title(self) -> str:
        return f"games {self.name}"


@dataclass(frozen=True)
class RunRecord:
    settings: Mapping[str, object]
    """Values that JSON can hold."""
    sources: Sequence[SourceRecord] = ()
    entrants: Sequence[EntrantRecord] = ()
