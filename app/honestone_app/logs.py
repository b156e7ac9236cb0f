"""Log one line for each event, as JSON or as text, with the id of the request or job that it belongs to."""

import logging
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

import orjson

# Any other attribute of a record came from the caller's `extra`. uvicorn adds `color_message`.
_STANDARD_ATTRIBUTES = {*vars(logging.makeLogRecord({})), "message", "color_message"}

context: ContextVar[dict[str, object]] = ContextVar("context")  # fields that are added to every line


@contextmanager
def with_fields(**fields: object) -> Iterator[None]:
    token = context.set(fields)
    try:
        yield
    finally:
        context.reset(token)


class LineHandler(logging.Handler):
    as_json = True

    def emit(self, record: logging.LogRecord) -> None:
        fields = {name: value for name, value in vars(record).items() if name not in _STANDARD_ATTRIBUTES}
        if record.exc_info:
            fields["traceback"] = "".join(traceback.format_exception(*record.exc_info))
        self.write(record.levelname.lower(), record.getMessage(), context.get({}) | fields)

    def write(self, level: str, message: str, fields: Mapping[str, object]) -> None:
        """Requests call this directly, since making a `LogRecord` takes as long as answering a query."""
        if self.as_json:
            event = {"time": round(time.time(), 3), "level": level, "message": message, **fields}
            line = orjson.dumps(event, default=str).decode()
        else:
            pairs = (f"{name}={value if name == 'traceback' else repr(value)}" for name, value in fields.items())
            line = " ".join([time.strftime("%H:%M:%S"), level, message, *pairs])
        try:  # noqa: SIM105
            sys.stderr.write(line + "\n")
        except OSError:  # a full disk or a closed pipe must not fail a request or a job
            pass


handler = LineHandler()


def set_up(log_format: str | None) -> None:
    handler.as_json = log_format == "json" if log_format else not sys.stderr.isatty()
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("honestone_app", "honestone_workers"):
        logging.getLogger(name).setLevel(logging.INFO)
