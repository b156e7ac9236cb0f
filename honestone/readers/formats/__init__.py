"""A reader for each format of graph. `matrices` and `network` hold what several of them share."""
