"""Helpers that several test modules share."""

import subprocess
import sys
import warnings
from pathlib import Path

import gamut
from gamut.generation.declaration import Maker
from gamut.generation.flags import Flags
from gamut.generation.settings import BuildContext, Settings

ROOT = Path(__file__).parents[1]
GAMUT = [sys.executable, "-m", "gamut"]


def make(line, seed=1):
    """The game of a command line, with that seed unless the line has its own."""
    return gamut.from_args(["-random_seed", str(seed), *line.split()])


def maker(registry, name, flags, seed, random_params=False):
    """Makes graphs or functions outside any game."""
    owner = Settings("test", BuildContext(seed, random_params), {"name": name, "group": Flags(flags.split())}, ())
    return Maker(registry, owner, "name", "group")


def quietly(function, *args, **keywords):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gamut.GamutWarning)
        return function(*args, **keywords)


def scattered_seeds(count):
    """Consecutive seeds give correlated games."""
    return [index * 0x9E3779B97F4A7C15 % 2**48 for index in range(1, count + 1)]


def run_process(line, *more, **options):
    options = {"capture_output": "stdout" not in options, "text": True, "timeout": 120} | options
    return subprocess.run([*GAMUT, *line.split(), *map(str, more)], **options)
