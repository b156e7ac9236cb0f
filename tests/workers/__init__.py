"""A package, so that its shared services stop after its last test."""
