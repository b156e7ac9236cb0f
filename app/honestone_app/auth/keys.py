"""API keys. Only their digests are held, so that no log or error can show one."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

ACCESS = {"read": True, "read-only": True, "full": False}


@dataclass(frozen=True)
class ApiKey:
    name: str
    digest: bytes
    read_only: bool


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach a host, so that it needs no keys."""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def digest_of(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def parse_keys(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    keys = [_parse(entry.strip(), number) for number, entry in enumerate(text.split(","), 1) if entry.strip()]
    if not keys or len({key.digest for key in keys}) < len(keys):
        raise ValueError("give at least one key, and each key once")
    return keys


def _parse(entry: str, number: int) -> ApiKey:
    parts = entry.split(":") if ":" in entry else [f"key-{number}", entry]
    name, secret, access, *rest = *parts, *["full"] * (len(parts) == 2)
    if rest or not name or not secret or secret in ACCESS or access not in ACCESS:
        raise ValueError(f"entry {number} is not NAME:KEY or NAME:KEY:read")
    return ApiKey(name, digest_of(secret.encode()), ACCESS[access])
