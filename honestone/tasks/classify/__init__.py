"""Predict the classes of nodes from their vectors."""
