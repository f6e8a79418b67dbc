"""Payoff models: the ways in which a game holds its payoffs, a module each.

The names here are those that most generators need. The compact models are imported from their own modules.
"""

from gamut.games.models.base import Model, Network
from gamut.games.models.formula import Formula, Grid
from gamut.games.models.layout import profiles_between, symmetric_table, table_size
from gamut.games.models.table import Table

__all__ = ["Formula", "Grid", "Model", "Network", "Table", "profiles_between", "symmetric_table", "table_size"]
