"""Taikun: a trader that learns to lie, and adversaries that catch it."""
