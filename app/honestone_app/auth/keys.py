"""API keys. Only their digests are kept, so that no log or error can show a key."""

import hashlib
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal

Access = Literal["full", "read", "metrics"]
ACCESS_LEVELS: dict[str, Access] = {"full": "full", "read": "read", "read-only": "read", "metrics": "metrics"}


@dataclass(frozen=True)
class ApiKey:
    name: str
    digest: bytes
    access: Access


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach the host. A service on such a host needs no keys."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def digest_of(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def parse_keys(setting: object) -> object:
    """The keys in `HONESTONE_API_KEYS`. Anything but text is left for pydantic to validate."""
    if not isinstance(setting, str):
        return setting
    entries = [entry.strip() for entry in setting.split(",")]
    keys = [_parse_entry(entry, number) for number, entry in enumerate(entries, start=1) if entry]
    distinct_digests = {key.digest for key in keys}
    if not keys or len(distinct_digests) < len(keys):
        raise ValueError("give at least one key, and each key once")
    return keys


def _parse_entry(entry: str, number: int) -> ApiKey:
    # The message gives the entry's number, since its text is a secret.
    malformed = ValueError(f"entry {number} is not NAME:KEY, NAME:KEY:read or NAME:KEY:metrics")
    match entry.split(":"):
        case [secret]:
            name, level = f"key-{number}", "full"
        case [name, secret]:
            level = "full"
        case [name, secret, level]:
            pass
        case _:
            raise malformed
    if not name or not secret or level not in ACCESS_LEVELS:
        raise malformed
    if secret in ACCESS_LEVELS:  # `KEY:read` would otherwise give full access to anyone who sends "read"
        raise malformed
    return ApiKey(name, digest_of(secret.encode()), ACCESS_LEVELS[level])
