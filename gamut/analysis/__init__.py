"""Computations that the taxonomy, the solvers and the benchmarks share.

Here `payoffs` is a game's payoff table, indexed [player, a1, ..., an], and `own_payoffs` is one player's part of it.
"""
