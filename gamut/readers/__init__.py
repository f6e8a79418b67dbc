"""Readers of game files. `read_game` tells the format by the content."""

from gamut.readers.formats import read_game

__all__ = ["read_game"]
