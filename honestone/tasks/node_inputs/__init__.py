"""All that a graph says about each node, as named columns for a model. `classify` and `anomalies` share them.

`recipe.py` makes the columns, and the same ones on another graph. `reasons.py` puts them into words.
"""
