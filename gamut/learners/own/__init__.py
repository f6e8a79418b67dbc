"""Users' own agents in a match: those that run in Python, and rules that are compiled."""
