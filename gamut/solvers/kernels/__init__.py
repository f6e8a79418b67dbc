"""The compiled cores of our own solvers. They take payoffs scaled to 0..1, and calling one needs Numba."""
