"""The fork server imports this to load the readers and their kernels once, for all of its children."""

from honestone.runtime.start_up import starting_up

with starting_up():
    import honestone_app.child
    import honestone_app.cli  # each child runs the `honestone` script's imports again
    import honestone_app.uploads.parsing  # noqa: F401
    from honestone.data.names import run_string_kernels
    from honestone.kernels.loading import load_if_compiled
    from honestone.lazy import import_all
    from honestone.readers.load import load_pairs

    import_all()

load_pairs([("a", "b")])
load_if_compiled(run_string_kernels)  # a small file needs none, and must not wait for them to compile
