"""Errors, limits, files, parameters and the registry class. Nothing here knows of games."""
