"""`gamut list`: the names that the other commands take."""

from collections.abc import Callable, Sequence
from typing import Any

from gamut.benchmarks.turing.data.studies import STUDIES
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.cli.help import columns
from gamut.cli.parser import Parser
from gamut.core.errors import GamutError, did_you_mean, listing
from gamut.core.parameters import Parameter
from gamut.core.registry import Registry
from gamut.functions import FUNCTIONS
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.learners.rules import LEARNERS
from gamut.outputters import OUTPUTTERS
from gamut.solvers.algorithms import SOLVERS
from gamut.suites.definition import built_in_suites

Rows = list[tuple[str, str]]


def _summary(doc: str | None) -> str:
    return (doc or "").strip().partition("\n")[0]


def _with_options(doc: str | None, params: Sequence[Parameter]) -> str:
    options = [
        f"{each.name} ({each.help}; default {'tuned' if each.default is None else each.text(each.default)})"
        for each in params
    ]
    return _summary(doc) + (f" Options: {', '.join(options)}." if options else "")


def _sets(registry: Registry[Any]) -> Rows:
    return [(name, ", ".join(members)) for name, members in registry.sets().items()]


def _declared(registry: Registry[Any]) -> Rows:
    return [(name, _summary(declared.doc)) for name, declared in registry.entries().items()]


def _entrants(registry: Registry[Any]) -> Rows:
    return [(name, _with_options(each.make.__doc__, each.params)) for name, each in registry.entries().items()]


_KINDS: dict[str, Callable[[], Rows]] = {
    "games": lambda: _declared(GAMES),
    "presets": lambda: [(name, " ".join([preset.entry, *preset.tokens])) for name, preset in GAMES.presets().items()],
    "sets": lambda: _sets(GAMES),
    "graphs": lambda: _declared(GRAPHS) + _sets(GRAPHS),
    "functions": lambda: _declared(FUNCTIONS) + _sets(FUNCTIONS),
    "formats": lambda: [
        (f"{name} {each.ending or ''}", _summary(each.write.__doc__)) for name, each in OUTPUTTERS.entries().items()
    ],
    "solvers": lambda: [
        (name, _with_options(each.load.__doc__, each.params)) for name, each in SOLVERS.entries().items()
    ],
    "learners": lambda: [
        (name, _with_options(each.rule.__doc__, each.params)) for name, each in LEARNERS.entries().items()
    ],
    "emulators": lambda: _entrants(EMULATORS),
    "detectors": lambda: _entrants(DETECTORS),
    "studies": lambda: [(name, f"{each.summary}. {each.credit}") for name, each in STUDIES.items()],
    "suites": lambda: [(name, str(suite["description"])) for name, suite in built_in_suites().items()],
}


def run(arguments: list[str]) -> int:
    parser = Parser("list", "List names, each with a short description.", "games")
    parser.add_argument("kind", nargs="?", metavar="KIND", help=f"{listing(_KINDS, 'or')} (default: all)")
    kind = parser.parse_args(arguments).kind
    if kind is None:
        print("\n\n".join(f"{name}:\n{columns(rows())}" for name, rows in _KINDS.items()))
        return 0
    kind = {"generators": "games", "outputters": "formats"}.get(kind, kind)
    if kind not in _KINDS:
        hint = did_you_mean(kind, _KINDS) or f" Choose {listing(_KINDS, 'or')}."
        raise GamutError(f"There is no list of {kind!r}.{hint}")
    print(columns(_KINDS[kind](), indent=""))
    return 0
