"""One line for each event, as JSON or for people, with the ids of the request or job that it belongs to."""

import logging
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import orjson

_USUAL = {*vars(logging.makeLogRecord({})), "message", "color_message"}
context: ContextVar[dict[str, Any]] = ContextVar("context")


@contextmanager
def about(**ids: Any) -> Iterator[None]:
    token = context.set(ids)
    try:
        yield
    finally:
        context.reset(token)


class Lines(logging.Handler):
    as_json = True

    def emit(self, record: logging.LogRecord) -> None:
        facts = {name: value for name, value in vars(record).items() if name not in _USUAL}
        if record.exc_info:
            facts["traceback"] = "".join(traceback.format_exception(*record.exc_info))
        self.write(record.levelname.lower(), record.getMessage(), context.get({}) | facts)

    def write(self, level: str, message: str, facts: dict[str, Any]) -> None:
        """Requests are logged through here directly, since a `LogRecord` costs as much as a query."""
        if self.as_json:
            event = {"time": round(time.time(), 3), "level": level, "message": message, **facts}
            line = orjson.dumps(event, default=str).decode()
        else:
            shown = (f"{name}={value if name == 'traceback' else repr(value)}" for name, value in facts.items())
            line = " ".join([time.strftime("%H:%M:%S"), level, message, *shown])
        try:  # noqa: SIM105
            sys.stderr.write(line + "\n")
        except OSError:  # a full disk or a closed pipe must not fail a request or a job
            pass


lines = Lines()


def set_up(log_format: str | None) -> None:
    lines.as_json = log_format == "json" if log_format else not sys.stderr.isatty()
    logging.basicConfig(level=logging.WARNING, handlers=[lines], force=True)
    for name in ("honestone_app", "honestone_workers"):
        logging.getLogger(name).setLevel(logging.INFO)
