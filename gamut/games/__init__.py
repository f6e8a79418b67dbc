"""`Game`, and the payoff models that it holds its payoffs in."""
