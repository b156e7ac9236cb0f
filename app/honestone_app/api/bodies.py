"""JSON bodies: measured first, then parsed and validated, and off the event loop unless they are small.

Pydantic makes an error for each wrong item, and a body can hold millions. So no list or object in any route's body may
be longer than a batch, except the fields in `BULK_FIELDS`. Those must have `fail_fast`.
"""

import json
import re
from collections.abc import Callable, Collection
from decimal import Decimal
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

import numpy as np
from anyio import to_thread
from fastapi import Request

from honestone.errors import InputError
from honestone_app.api.lookups import check_limit
from honestone_app.settings import Settings

# Only `max_json_bytes` limits these.
BULK_FIELDS = {
    **dict.fromkeys(("/graphs", "/graphs/preview"), ("edges", "nodes", "remove")),
    **dict.fromkeys(("/jobs", "/jobs/estimate"), ("labels", "like", "forget")),
}
VALUES_PER_ITEM = 16  # more than any batch needs. A body with more is refused without being parsed
SMALL_BYTES = 1 << 11  # up to this, the work is less than that of handing it to a thread
LARGE_BYTES = 1 << 20  # past this, bodies are parsed one at a time, and so that other threads can run meanwhile
SCAN_BYTES = 1 << 18

# An escape can spell two things that the database cannot store: NUL, and half of a surrogate pair.
_HIGH, _LOW = "d[89ab]..", "d[c-f].."
UNSTORABLE = re.compile(rf"\\u(?i:0000|{_HIGH}(?!\\u{_LOW})|(?<!\\u{_HIGH}\\u){_LOW})".encode())


class ExactRequest(Request):
    """Numbers keep their digits, since one may be a node's id."""

    def __init__(self, request: Request, route_path: str, validate: Callable[[Any], Any]) -> None:
        super().__init__(request.scope, request.receive)
        self._bulk_fields = BULK_FIELDS.get(route_path, ())
        self._validate = validate

    async def json(self) -> Any:
        """The body as the route's model, if it has one. FastAPI then has nothing left to validate on the event loop."""
        body, state = await self.body(), self.app.state
        if len(body) <= SMALL_BYTES:
            return self._read(body, state.settings)
        if not self._bulk_fields:
            await to_thread.run_sync(_check_value_count, body, state.settings)
        limiter = state.large_bodies if len(body) > LARGE_BYTES else None
        return await to_thread.run_sync(self._read, body, state.settings, limiter=limiter)

    def _read(self, body: bytes, settings: Settings) -> Any:
        parsed = _parse(body)
        if isinstance(parsed, dict):  # anything else is one error
            _check_lengths(parsed, self._bulk_fields, settings)
        return self._validate(parsed)


def count_values(text: bytes) -> int:
    """About how many values a JSON text holds: its commas and opening brackets that are not inside a string."""
    unescaped = np.frombuffer(_without_escaped_backslashes(text).replace(b'\\"', b"__"), np.uint8)
    count, starts_in_string = 0, False
    for start in range(0, len(unescaped), SCAN_BYTES):
        block = unescaped[start : start + SCAN_BYTES]
        in_string = np.logical_xor.accumulate(block == ord('"')) ^ starts_in_string
        begins_value = (block == ord(",")) | (block == ord("[")) | (block == ord("{"))
        count, starts_in_string = count + int(np.count_nonzero(begins_value & ~in_string)), in_string[-1]
    return count


def _longest_list(settings: Settings) -> int:
    """A vector is a list too. Each route applies its own, exact limits to what passes."""
    return max(settings.max_batch, settings.max_dimensions)


def _check_value_count(body: bytes, settings: Settings) -> None:
    if (count := count_values(body)) > VALUES_PER_ITEM * _longest_list(settings):
        raise InputError(
            f"A batch is limited to {settings.max_batch} in one request (`max_batch`), and this body holds about "
            f"{count} values. Ask for fewer."
        )


def _check_lengths(body: dict[str, Any], bulk_fields: Collection[str], settings: Settings) -> None:
    longest = _longest_list(settings)
    if len(body) > longest:
        raise InputError(f"The body has {len(body)} parameters, and no route takes so many. /docs lists them.")
    for name, field in body.items():
        unchecked = [*_items(field)] if name in bulk_fields else [field]
        while unchecked:
            items = _items(unchecked.pop())
            if len(items) > longest:
                check_limit(f"{name}[]" if name in bulk_fields else name, len(items), settings.max_batch)
            unchecked.extend(items)


def _items(value: object) -> Collection[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def _parse(body: bytes) -> Any:
    decoder: Any = json.JSONDecoder(parse_float=Decimal)
    if len(body) > LARGE_BYTES:
        decoder.scan_once = py_make_scanner(decoder)  # the usual one, in C, holds the GIL until it has finished
    try:
        parsed = decoder.decode(body.decode("utf-8-sig"))
        if UNSTORABLE.search(_without_escaped_backslashes(body)):
            raise ValueError("a string holds a NUL character, or half of a surrogate pair")
    except (ValueError, RecursionError, ArithmeticError) as error:
        raise json.JSONDecodeError(str(error), "", 0) from None
    return parsed


def _without_escaped_backslashes(text: bytes) -> bytes:
    """Each backslash that is left begins an escape."""
    return text.replace(b"\\\\", b"__")
