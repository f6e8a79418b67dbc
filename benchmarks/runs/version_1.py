"""Reading version 1 of run.sqlite, which kept the experiment's name, its games and its entrants among the settings."""

import re
from collections.abc import Mapping
from typing import get_args

from gamut.benchmarks.runs.record import BuiltInHistory, EntrantRecord, Role, RunRecord, SourceKind, SourceRecord
from gamut.execution.option_text import option_words

_CHECKSUM = re.compile(r"(learner:)?(sha256 |no source)")
_BEFORE_AN_OPTION = re.compile(r" (?=\w+=)")
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}


def record_from(stored: Mapping[str, object]) -> RunRecord:
    """From settings with names such as `cap`, `games RandomGame 2x3` and `solver lemke-howson`."""
    settings, sources, entrants = {}, [], []
    for name, value in stored.items():
        prefix, _, rest = name.partition(" ")
        if prefix == "games":
            kind: SourceKind = "file" if _CHECKSUM.match(str(value)) else "series"
            sources.append(SourceRecord(kind, rest, str(value)))
        elif prefix in _ROLES:
            entrants.append(_entrant(_ROLES[prefix], rest, str(value)))
        elif name != "experiment":
            settings[name] = value
    return RunRecord(settings, sources, entrants)


def _entrant(role: Role, label: str, definition: str) -> EntrantRecord:
    if _CHECKSUM.match(definition):
        return EntrantRecord(role, label, checksum=definition)
    name, *pairs = _BEFORE_AN_OPTION.split(definition)
    options = dict(pair.split("=", 1) for pair in pairs)
    # Only a label that is the entrant as it was typed says which options were given.
    typed_options = label.removeprefix(f"{name}:") if label.startswith(f"{name}:") else ""
    given = [option for option, _ in option_words(typed_options) if option in options]
    return EntrantRecord(role, label, name, options, history=BuiltInHistory(given=tuple(given)))
