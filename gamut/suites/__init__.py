"""Test sets: their definitions, their games, and their folders on disk."""
