"""Hooks that must be loaded whichever folder pytest is given."""

pytest_plugins = ["tests.performance.plugin"]
