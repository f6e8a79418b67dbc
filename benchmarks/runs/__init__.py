"""What every experiment shares: its declaration, its games, running it, and the folder that its rows go into."""
