"""The look that all figures share, and the pieces that they are drawn from. It needs Matplotlib."""
