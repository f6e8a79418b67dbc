"""Running code under limits, in worker processes here or on a cluster; and loading users' code."""
