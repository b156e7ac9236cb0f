"""Links that a graph without times is missing. The model learns by hiding edges at random."""
