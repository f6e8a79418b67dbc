"""A compact game that is rounded to integers, restated as a compact model of the rounded payoffs.

An expectation commutes with normalising, but not with rounding. Each payoff must be rounded first, so a sum of terms
gives way to a list of every payoff that it can come to.
"""

import numpy as np

from gamut.core.limits import check_size
from gamut.core.spelling import switch
from gamut.games.action_graph_listing import compact_listing, listing_size
from gamut.games.models.action_graph import ActionGraph
from gamut.games.models.compact import CompactModel
from gamut.games.models.graphical import Graphical
from gamut.games.models.on_graph import GraphModel
from gamut.games.scaling import Scaling


def rounded_model(model: CompactModel, scaling: Scaling, size_limit: int) -> CompactModel:
    """A model that has the final payoffs, and so needs no scaling."""
    what = "Rounding to integers breaks up this game's sums, so its list of payoffs"
    check_size(listing_size(model), what, size_limit, f"Leave out {switch('int_payoffs')}")
    with np.errstate(all="ignore"):
        if isinstance(model, GraphModel):
            players = range(len(model.actions))
            tables = [scaling.apply(model.local_table(player).copy()) for player in players]
            return Graphical(model.actions, model.local_network(), tables)
        graph, payoffs = compact_listing(model)
        return ActionGraph(graph, lambda node, _: scaling.apply(payoffs(node)), size_limit, size_limit)
