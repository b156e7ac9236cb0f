"""Nearest neighbours by cosine, with an index or by a scan."""
