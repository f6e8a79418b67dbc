"""Turning a run into figures, tables and one HTML page. Each experiment says what goes into its report."""
