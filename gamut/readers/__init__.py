"""Readers of game files. `reading.read` is the way in, and `formats` tells the format by the content."""
