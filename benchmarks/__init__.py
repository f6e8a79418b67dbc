"""The experiments, and the running, storing and reporting that they share."""
