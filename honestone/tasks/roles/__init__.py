"""Cluster an embedding into roles, and say what each one is."""
