"""Graphs with two sides, to test on."""

from dataclasses import replace

from honestone.readers.load import load_pairs


def two_sided(edges, users, items):
    """Each edge is a user's number and an item's. Those with no edge are nodes too."""
    nodes = [f"user:{user}" for user in range(users)] + [f"item:{item}" for item in range(items)]
    graph = load_pairs([(f"user:{user}", f"item:{item}") for user, item in edges], nodes=nodes).graph
    return replace(graph, sides=["user", "item"])
