"""Two-player payoff tables as people type them, in CSV or in a workbook."""
