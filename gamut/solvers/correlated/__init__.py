"""Correlated and coarse correlated equilibria: distributions over profiles that meet linear constraints."""
