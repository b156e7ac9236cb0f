"""An exception for each of the service's error codes."""

_CLASS_OF: dict[str, type["HonestoneError"]] = {}


class HonestoneError(Exception):
    """The message names the cause and the remedy. A code that is newer than this client raises this class itself."""

    code: str
    status: int | None = None  # of the HTTP reply; None if a job or an upload failed later, or there was no reply

    def __init_subclass__(cls) -> None:
        _CLASS_OF.setdefault(cls.code, cls)


def error_for(code: str, message: str, status: int | None = None) -> HonestoneError:
    error = _CLASS_OF.get(code, HonestoneError)(message)
    error.code, error.status = code, status
    return error


class BadRequestError(HonestoneError):
    """The request broke off, or its body could not be received."""

    code = "bad_request"


class UnauthorizedError(HonestoneError):
    """The API key is missing or wrong."""

    code = "unauthorized"


class ForbiddenError(HonestoneError):
    """The key is read-only, or the service does not answer to this host name."""

    code = "forbidden"


class NotFoundError(HonestoneError):
    """No such graph, job, alias, node or file."""

    code = "not_found"


class MethodNotAllowedError(HonestoneError):
    """The route does not take this HTTP method."""

    code = "method_not_allowed"


class ConflictError(HonestoneError):
    """The job is unfinished, the query could mean several results, or an alias is in the way."""

    code = "conflict"


class InputError(HonestoneError, ValueError):
    """A file is unreadable, or the job cannot use the graph."""

    code = "invalid_input"


class OptionError(InputError):
    """A parameter is unknown, out of range, or at odds with another."""

    code = "invalid_option"


class TooLargeError(InputError):
    """The input is past a limit on its size."""

    code = "too_large"


class OutOfMemoryError(HonestoneError):
    """An upload or a job ran out of memory."""

    code = "out_of_memory"


class OverQuotaError(HonestoneError):
    """The key's tenant has no room for the graph or the result."""

    code = "over_quota"


class QueueFullError(HonestoneError):
    """Too many jobs are waiting."""

    code = "queue_full"


class UnexpectedError(HonestoneError):
    """A bug in the service, or a reply that is not the service's."""

    code = "unexpected"


class UnavailableError(HonestoneError):
    """The service, or something that it needs, is not answering."""

    code = "unavailable"


class NewerFormatError(HonestoneError):
    """The data was stored by a later release of the service."""

    code = "newer_format"


class DiskFullError(HonestoneError):
    """The service's disk is full."""

    code = "disk_full"


class TimeLimitError(HonestoneError):
    """The job ran for longer than the service allows."""

    code = "time_limit"


class WorkerLostError(HonestoneError):
    """The process in charge of a job or an upload stopped."""

    code = "worker_lost"


class JobCancelledError(HonestoneError):
    """The job was cancelled while it was being waited for."""

    code = "cancelled"
