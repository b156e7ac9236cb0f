"""Read a user's file as a graph. Every guess is reported, and every guess has an option that overrides it.

`load` is the way in. `files/` unpacks and decodes the file, and `detect` chooses its format. `tables/` and `formats/`
parse it into edges, which `load` assembles into a graph. A web log is a table that goes to `logs/` instead.
"""
