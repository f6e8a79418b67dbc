"""What games are made from. This folder knows no generator by name, and is handed a catalogue of them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gamut.core.registry import Registry
from gamut.games.contents import Contents
from gamut.games.game import Game
from gamut.generation.declarations import GeneratorDeclaration


class Guarantee(NamedTuple):
    """The property that every game of a verified set has."""

    test: Callable[[Game], bool | None]
    two_players_only: tuple[str, ...]
    """The members that are known to have it only with two players."""


class Catalogue(NamedTuple):
    games: Registry[GeneratorDeclaration]
    guarantees: Mapping[str, Guarantee]
    """By the name of the verified set."""
    refuted: Mapping[tuple[str, str], str]
    """For a set, and a member whose games can lack the set's property: what to use instead."""
    default_sets: tuple[str, ...]
    """If no game is named, one is picked among those that are common to these."""
    remake: Callable[[tuple[str, ...], int], Contents]
    """The function that a generated game's pickle calls, with its command line and its seed."""
