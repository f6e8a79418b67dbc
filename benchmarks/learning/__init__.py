"""Learning agents in repeated two-player games: section 3.2 of the GAMUT paper."""
