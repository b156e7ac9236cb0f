"""Make a version: a new graph from a parent and changes, equal to one upload of the outcome. Start at `load.py`."""
