"""Graphs and results in an object store, and the cache from which each machine maps them."""
