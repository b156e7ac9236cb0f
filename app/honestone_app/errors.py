"""Why a request cannot be met. Only `api/problems.py` turns these into HTTP."""


class NotFoundError(Exception):
    """No such graph, job, alias, node or file."""


class ConflictError(Exception):
    """The request is sound, but not in the present state of things."""


class UnavailableError(Exception):
    """Something that the service depends on is missing for now."""


class BusyError(Exception):
    """The queue is full."""
