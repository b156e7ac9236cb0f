"""The library's errors. Each has a `code` for programs to act on, which stays the same from release to release."""

from typing import ClassVar


class HonestoneError(Exception):
    """The base of the library's errors and the service's. The message names the cause and the remedy."""

    code: ClassVar[str]


class InputError(HonestoneError, ValueError):
    """A file, graph or option cannot be used. The message names the cause and the remedy."""

    code = "invalid_input"


class OptionError(InputError):
    """A parameter is unknown, out of range, or at odds with another."""

    code = "invalid_option"


class NoRowsError(InputError):
    """A table has a header at most."""


class TooLargeError(InputError):
    """The input exceeds a limit on its size."""

    code = "too_large"


class NewerFormatError(HonestoneError):
    """The stored data was written by a later release. It is left untouched."""

    code = "newer_format"
