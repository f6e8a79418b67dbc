"""Learning agents for repeated two-player games, and matches between them."""
