"""Why a request, a job or an upload failed. Only `api/problems.py` gives these an HTTP status."""

import errno
from collections.abc import Iterator

from honestone.errors import HonestoneError, InputError


class BadRequestError(HonestoneError):
    """The request is not well-formed HTTP, or broke off."""

    code = "bad_request"


class UnauthorizedError(HonestoneError):
    """The API key is missing or wrong."""

    code = "unauthorized"


class ForbiddenError(HonestoneError):
    """The key may not do this, or the request comes from another site."""

    code = "forbidden"


class NotFoundError(HonestoneError):
    """No such graph, job, alias, node or file."""

    code = "not_found"


class MethodNotAllowedError(HonestoneError):
    """The path exists, but does not take this HTTP method."""

    code = "method_not_allowed"


class ConflictError(HonestoneError):
    """The request is valid, but the state of a graph, job or alias prevents it."""

    code = "conflict"


class OverQuotaError(HonestoneError):
    """The tenant has no room for a graph or a result."""

    code = "over_quota"


class BusyError(HonestoneError):
    """The tenant has as many queued jobs as it may."""

    code = "queue_full"


class UnavailableError(HonestoneError):
    """The database, Redis or a worker is not answering, or the service is stopping."""

    code = "unavailable"


class BucketError(UnavailableError):
    """The object store has refused a request, or does not hold what it should."""


class BucketUnreachableError(BucketError):
    """The object store is not answering."""


class DiskFullError(HonestoneError):
    """There is no room in the data folder."""

    code = "disk_full"


class OutOfMemoryError(HonestoneError):
    """A job or an upload ran out of memory, or its process was killed as Linux does in that case."""

    code = "out_of_memory"


class TimeLimitError(HonestoneError):
    """A job ran for longer than `max_job_seconds`."""

    code = "time_limit"


class WorkerLostError(HonestoneError):
    """The process in charge of a job or an upload stopped sending heartbeats."""

    code = "worker_lost"


class UnexpectedError(HonestoneError):
    """A bug, or a fault that has no code of its own."""

    code = "unexpected"


def is_disk_full(error: Exception) -> bool:
    """A quota or a limit on a file's size counts too."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _descendants(base: type[HonestoneError]) -> Iterator[type[HonestoneError]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from _descendants(subclass)


def error_with_code(code: str | None, message: str) -> HonestoneError:
    """An error that the catalogue has recorded. A base class comes before those that share its code."""
    return next((each for each in _descendants(HonestoneError) if each.code == code), InputError)(message)


ERROR_CODES = sorted({error_class.code for error_class in _descendants(HonestoneError)})
