"""A run: a plan of tasks, done locally or on a cluster, whose rows go into one SQLite file as they arrive."""
