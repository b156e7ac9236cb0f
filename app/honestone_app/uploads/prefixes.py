"""What each tenant may import: `HONESTONE_IMPORT_PREFIXES`, and the plain form of a URI that is compared with it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote

from honestone.errors import OptionError
from honestone_app.auth.tenants import TENANT_NAME
from honestone_app.errors import ForbiddenError

MAX_URI_LENGTH = 2000
OWN_STORE_MESSAGE = "The service's own data cannot be imported, nor can a folder that holds it."

_URI = re.compile(r"(s3)://([a-zA-Z0-9][\w.-]*(?:/.*)?)|(file):///(.*)", re.ASCII | re.DOTALL)
_ENTRY = re.compile(rf"(?:(?P<tenant>{TENANT_NAME.pattern}):)?(?P<prefix>\w+://.*)")
_UNSAFE_CHARACTER = re.compile(r"[\x00-\x1f\x7f\\\ud800-\udfff]")


@dataclass(frozen=True)
class Location:
    """An object or a folder. It has one spelling, so a comparison of steps says whether one holds another."""

    scheme: str  # `s3` or `file`
    steps: tuple[str, ...]  # in S3, the first is the bucket

    @classmethod
    def parse(cls, uri: str) -> Self:
        """An S3 key is taken as it is written, and a `file` URI is percent-decoded. No message quotes the URI."""
        if not (match := _URI.fullmatch(uri)):
            raise ValueError("write s3://BUCKET/KEY or file:///PATH")
        if "?" in uri or "#" in uri:
            raise ValueError("leave out the query or fragment, from the ? or # on")
        path = (match[2] or unquote(match[4])).removesuffix("/")
        if path and not is_plain_path(path):
            raise ValueError("write the path plainly, with no `.`, `..`, `//`, backslash or control character")
        return cls(match[1] or match[3], tuple(path.split("/")) if path else ())

    @classmethod
    def of_path(cls, path: Path) -> Self:
        """Where it really is, past any links."""
        return cls("file", path.resolve().parts[1:])

    def __str__(self) -> str:
        path = "/".join(self.steps)
        return f"s3://{path}" if self.scheme == "s3" else f"file:///{quote(path, safe='/=')}"

    @property
    def name(self) -> str:
        return self.steps[-1] if self.steps else ""

    @property
    def path(self) -> Path:
        """Of a `file` location."""
        return Path("/", *self.steps)

    def holds(self, other: "Location") -> bool:
        """Whether the other is this, or anywhere below it."""
        return self.scheme == other.scheme and other.steps[: len(self.steps)] == self.steps


@dataclass(frozen=True)
class ImportPrefix:
    location: Location
    tenant: str | None = None  # None lets every tenant read it


def is_plain_path(path: str) -> bool:
    """Whether a relative path stays below the folder that it starts from, on any file system or store."""
    return not _UNSAFE_CHARACTER.search(path) and {"", ".", ".."}.isdisjoint(path.split("/"))


def parse_prefixes(setting: object) -> object:
    """Anything but text is left for pydantic to validate."""
    if not isinstance(setting, str):
        return setting
    prefixes = []
    for number, entry in enumerate(filter(None, map(str.strip, setting.split(","))), start=1):
        match = _ENTRY.fullmatch(entry)
        try:
            prefixes.append(ImportPrefix(Location.parse(match["prefix"] if match else ""), match and match["tenant"]))
        except ValueError as error:
            raise ValueError(f"entry {number} is not PREFIX or TENANT:PREFIX: {error}") from None
    return prefixes


def check_prefixes(prefixes: Collection[ImportPrefix], tenants: Collection[str]) -> None:
    shared = [prefix.location for prefix in prefixes if prefix.tenant is None]
    for prefix in filter(lambda prefix: prefix.tenant, prefixes):
        if prefix.tenant not in tenants:
            raise OptionError(
                f"HONESTONE_IMPORT_PREFIXES has a prefix for {prefix.tenant!r}, which is no tenant. "
                f"The tenants are: {', '.join(tenants)}."
            )
        if around := next((location for location in shared if location.holds(prefix.location)), None):
            raise OptionError(
                f"HONESTONE_IMPORT_PREFIXES gives {prefix.location} to {prefix.tenant!r}, and yet lets every tenant "
                f"read {around}, which holds it. Narrow that prefix, or give it to a tenant."
            )


def prefixes_of(tenant: str, prefixes: Iterable[ImportPrefix]) -> list[Location]:
    return [prefix.location for prefix in prefixes if prefix.tenant in (None, tenant)]


def admitting_prefixes(location: Location, allowed: Collection[Location]) -> list[Location]:
    """Those of a tenant's prefixes that hold a location. The refusal is the same whether or not it exists."""
    if not allowed:
        raise ForbiddenError("`uri` is refused, since HONESTONE_IMPORT_PREFIXES lists nothing for you. Send a `file`.")
    if admitting := [prefix for prefix in allowed if prefix.holds(location)]:
        return admitting
    raise ForbiddenError(f"`uri` is under none of the prefixes that you may import: {', '.join(map(str, allowed))}.")


def check_apart(location: Location, own_stores: Iterable[Location]) -> None:
    """The store has every tenant's data, so no prefix opens it."""
    if any(store.holds(location) or location.holds(store) for store in own_stores):
        raise ForbiddenError(OWN_STORE_MESSAGE)
