"""How commands end when the mistake is the user's: one line, and a status that says which kind."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from honestone.errors import InputError, NewerFormatError

BAD_INPUT, BAD_OPTION, NO_RESOURCES = 1, 2, 3


@contextmanager
def no_traceback() -> Iterator[None]:
    from pydantic import ValidationError

    try:
        yield
    except (InputError, NewerFormatError) as error:
        _end(str(error), BAD_INPUT)
    except ValidationError as error:
        faults = [(*fault["loc"][:1], fault["msg"].removeprefix("Value error, ")) for fault in error.errors()]
        _end("; ".join(": ".join(map(str, fault)) for fault in faults), BAD_OPTION)
    except OSError as error:
        _end(str(error), NO_RESOURCES)
    except MemoryError:
        _end("Out of memory. Lower `dimensions`, or use a larger machine.", NO_RESOURCES)


def _end(message: str, status: int) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(status)
