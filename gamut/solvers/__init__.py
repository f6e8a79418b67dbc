"""Nash solvers, and solving one game under limits with the answer verified."""
