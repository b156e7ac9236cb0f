"""How odd each node is, with no labels. Start at `score.py`."""
