"""Predict missing links with a model of pairs, and measure how far to trust it."""
