"""A suite as arrays on disk, for training: what `gamut dataset` writes."""
