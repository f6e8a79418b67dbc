"""Timing Nash solvers, and verifying what they return."""
