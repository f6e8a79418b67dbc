"""Real functions of one variable, which games use as costs, demands and local effects."""
