"""How much each node resembles some known examples. Start at `score.py`."""
