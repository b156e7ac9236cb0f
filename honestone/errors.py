"""The errors that are the user's to mend."""


class InputError(ValueError):
    """A file, graph or option cannot be used. The message names the cause and the remedy."""


class TooLargeError(InputError):
    """Input is past a stated limit on its size."""


class NewerFormatError(Exception):
    """What is stored was written by a later release, and is left untouched."""


class OptionError(InputError):
    """A parameter is unknown, out of range, or at odds with another."""
