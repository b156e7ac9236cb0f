"""Read a web log as a graph that links each session to its values. `build` is the way in."""
