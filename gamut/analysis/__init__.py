"""Computations on payoff arrays `u[player, a1, ..., an]` that the taxonomy and the benchmarks share."""
