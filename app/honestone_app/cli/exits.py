"""How commands end when the mistake is the user's: one line, and a status that says which kind."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from honestone.errors import InputError, NewerFormatError, OptionError

BAD_INPUT, BAD_OPTION, NO_RESOURCES = 1, 2, 3


@contextmanager
def no_traceback(reword: Callable[[str], str] = str) -> Iterator[None]:
    from pydantic import ValidationError

    def end(message: str, status: int) -> None:
        print(f"Error: {reword(message)}", file=sys.stderr)
        sys.exit(status)

    try:
        yield
    except OptionError as error:
        end(str(error), BAD_OPTION)
    except (InputError, NewerFormatError) as error:
        end(str(error), BAD_INPUT)
    except ValidationError as error:
        faults = [
            [*(f"`{name}`" for name in fault["loc"][:1]), fault["msg"].removeprefix("Value error, ")]
            for fault in error.errors()
        ]
        end("; ".join(": ".join(fault) for fault in faults), BAD_OPTION)
    except BrokenPipeError:  # as when `head` has seen enough, which Typer ends quietly
        raise
    except OSError as error:
        end(str(error), NO_RESOURCES)
    except MemoryError:
        end("Out of memory. Lower `dimensions`, or use a larger machine.", NO_RESOURCES)
