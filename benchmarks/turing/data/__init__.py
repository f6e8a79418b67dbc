"""Recorded play: the tidy form, the published studies, and the exports of laboratory software."""
