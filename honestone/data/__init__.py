"""Graphs, logs, tables and results as arrays, and the folders that store them."""
