"""The one error that is the user's to mend."""


class InputError(ValueError):
    """A file, graph or option cannot be used. The message names the cause and the remedy."""
