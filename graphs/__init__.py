"""Graphs that games are built on. A graph is an ordered neighbour list for each node."""
