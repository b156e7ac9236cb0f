"""The links that come next in a graph of timed events. The model learns from cuts in the graph's own past."""
