"""What a release promises, as data. `python -m tests.promises.pins` pins what is new, and never changes a pin."""

import argparse
import contextlib
import hashlib
import importlib
import inspect
import json
from pathlib import Path
from unittest import mock

import numpy as np

import gamut
from gamut.benchmarks.experiments import _TITLES
from gamut.benchmarks.turing.detectors import DETECTORS
from gamut.benchmarks.turing.emulators import EMULATORS
from gamut.cli import COMMANDS, main
from gamut.functions import FUNCTIONS
from gamut.generation.global_flags import GLOBAL_FLAGS
from gamut.generation.settings import Settings
from gamut.generators import GAMES
from gamut.graphs import GRAPHS
from gamut.learners.matches import Seat
from gamut.learners.playing import History
from gamut.learners.rules import LEARNERS
from gamut.outputters import OUTPUTTERS
from gamut.solvers.algorithms import SOLVERS
from gamut.solvers.worker_calls import Solution
from gamut.suites.definition import build_suite, built_in_suites
from tests.support import quietly, scattered_seeds

HERE = Path(__file__).parent


def parameters(function):
    """Each as `name`, `name=default` or `*name`, with `*` before those that are keywords only."""
    found = []
    for each in inspect.signature(function).parameters.values():
        found += ["*"] * (each.kind == each.KEYWORD_ONLY and "*" not in found)
        found.append(str(each.replace(annotation=each.empty)))
    return found


def parser_of(words):
    class Found(Exception):
        pass

    real = argparse.ArgumentParser.parse_args

    def stop(parser, arguments):
        if parser.prog.split()[1:] == words:
            raise Found(parser)
        return real(parser, arguments)

    try:
        with mock.patch.object(argparse.ArgumentParser, "parse_args", stop):
            main([*words, "--help"])
    except Found as found:
        return found.args[0]


def parsers(commands=tuple([name] for name in COMMANDS)):
    for words in commands:
        parser = parser_of(words)
        yield parser
        yield from parsers([[*words, part] for each in parser._actions if each.dest == "part" for part in each.choices])


def surface():
    """Lists that may only grow."""
    found = {}
    for module in map(importlib.import_module, ("gamut", "gamut.plots", "gamut.plugin")):
        for name in module.__all__:
            thing = getattr(module, name)
            is_error = isinstance(thing, type) and issubclass(thing, Exception)
            found[f"{module.__name__}.{name}"] = parameters(thing) if callable(thing) and not is_error else []
    found |= {
        f"attributes of {each.__name__}": [name for name in dir(each) if name[0] != "_"]
        for each in (gamut.Game, Settings)
    }
    found["gamut -g"] = list(GLOBAL_FLAGS)
    found |= {f"fields of {each.__name__}": list(each._fields) for each in (Solution, History, Seat)}
    for parser in parsers():
        flags = [flag for each in parser._actions for flag in each.option_strings]
        flags += [
            f"{each.dest}={each.default}" for each in parser._actions if each.default not in (None, argparse.SUPPRESS)
        ]
        found[parser.prog] = flags + [
            f"{each.dest} {choice}" for each in parser._actions for choice in each.choices or ()
        ]
    for registry in (SOLVERS, LEARNERS, EMULATORS, DETECTORS):
        for name, entry in registry.entries().items():
            found[f"{registry.kind} {name}"] = [f"{each.name}={each.default}" for each in entry.params]
    for registry in (GAMES, GRAPHS, FUNCTIONS):
        found |= {f"{registry.kind} {name}": list(entry.params) for name, entry in registry.entries().items()}
    found |= {
        f"columns of {kind}": list(importlib.import_module(f"gamut.benchmarks.{kind}.plan").LAYOUT.columns)
        for kind in _TITLES
    }
    return found | {"formats": list(OUTPUTTERS.entries()), "suites": list(built_in_suites())}


def fingerprint(line):
    """Who made the game, its size, and two sums that follow every payoff but forgive its last digits."""
    game = quietly(gamut.from_args, line)
    payoffs = game.payoffs.ravel()
    sums = payoffs @ (2 + np.sin(np.arange(len(payoffs)))), np.abs(payoffs).sum()
    return [game.generator, list(game.actions), *(float(f"{each:.12g}") for each in sums)]


def seeds_of(name):
    found = {}
    sizes = "", "-players 2 -actions 2", "-players 2 -actions 3", "-players 3 -actions 3"
    for size in (*sizes, "-players 2 -facilities 2", "-set_size 3"):
        if found and size not in sizes:
            break
        for seed in scattered_seeds(4 if GAMES.is_set(name) else 1):
            with contextlib.suppress(gamut.GamutError):
                line = " ".join(f"-g {name} {size} -random_params -random_seed {seed}".split())
                # A game that takes no size may draw a large one.
                if np.prod(quietly(gamut.from_args, line).actions) < 10_000:
                    found[line] = fingerprint(line)
    scaled = f"{next(iter(found))} -normalize -min_payoff -1 -max_payoff 2"
    return found | {line: fingerprint(line) for line in (scaled, f"{scaled} -int_payoffs") if name == "RandomGame"}


def sets():
    """Each set's members; and each suite's size, with a checksum of its distributions' first recipes."""
    found = {
        f"{each.kind} {name}": list(members)
        for each in (GAMES, GRAPHS, FUNCTIONS)
        for name, members in each.sets().items()
    }
    for name, definition in built_in_suites().items():
        suite = build_suite(definition)
        recipes = json.dumps([[cell.distribution, *cell.series.spec(0).tokens] for cell in suite.cells])
        found[f"suite {name}"] = [len(suite.cells), suite.instances, hashlib.sha256(recipes.encode()).hexdigest()]
    return found


def pinned(name):
    path = HERE / f"{name}.json"
    return json.loads(path.read_text()) if path.exists() else {}


def _write(name, pins):
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(pins.items()))
    (HERE / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    old = pinned("surface")
    _write("surface", old | {key: list(dict.fromkeys(old.get(key, []) + new)) for key, new in surface().items()})
    _write("sets", sets() | pinned("sets"))
    _write("seeds", {line: pin for name in GAMES.names() for line, pin in seeds_of(name).items()} | pinned("seeds"))
