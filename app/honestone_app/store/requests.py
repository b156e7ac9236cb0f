"""Who asked for a graph or a job, and how to recognise a retry of the same request."""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

from honestone_app.auth.tenants import DEFAULT_TENANT


@dataclass(frozen=True, kw_only=True)
class Requester:
    created_by: str | None = None  # an API key's name
    retry_key: str | None = None  # the digest of that name and the `Idempotency-Key`
    request_digest: str | None = None  # the digest of the request's content

    @classmethod
    def by(cls, key_name: str | None, idempotency_key: str, content: str) -> Self:
        """The API key's name is hashed in, so that two clients may choose the same idempotency key."""
        retry_key = _digest(f"{key_name}:{idempotency_key}")
        return cls(created_by=key_name, retry_key=retry_key, request_digest=_digest(content))

    def within(self, tenant: str) -> Self:
        """Hash in the tenant too, since a key may be moved to another. The default tenant's digests predate that."""
        if self.retry_key is None or tenant == DEFAULT_TENANT:
            return self
        return replace(self, retry_key=_digest(f"{tenant} {self.retry_key}"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
