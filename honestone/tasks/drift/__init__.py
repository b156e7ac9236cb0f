"""How far a graph has moved from the one that a model was fitted on. Start at `compare.py`."""
