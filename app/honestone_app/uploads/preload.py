"""The fork server imports this to load the readers and their kernels once, for all of its children."""

from honestone.runtime.start_up import starting_up

with starting_up():
    import honestone_app.child
    import honestone_app.cli  # each child runs the `honestone` script's imports again
    import honestone_app.uploads.parsing  # noqa: F401
    from honestone.readers.load import load_pairs

load_pairs([("a", "b")])
