"""What goes with a solver's time: the games' parameters and features."""
