"""Sets and presets of generators."""
