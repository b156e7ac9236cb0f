"""Exact counts of the connected graphlets with two to four nodes."""
