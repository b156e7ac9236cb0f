"""Key the digests that a result hands to the next, so that nobody without the secret can confirm a guessed value."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from honestone.kernels.siphash import siphash
from honestone.numerics.arrays import Array, Ints


@dataclass(frozen=True, repr=False)
class DigestKey:
    secret: str | None  # without one, digests stay as they are

    def __call__(self, digests: Ints) -> Ints:
        """Positive and odd, as digests are."""
        if not self.secret:
            return digests
        return (siphash(digests.view(np.uint64), self._words) >> 1 | 1).view(np.int64)

    @property
    def fingerprint(self) -> str | None:
        """Tells keys apart, and does not reveal them."""
        return f"{self(np.zeros(1, np.int64))[0]:016x}" if self.secret else None

    @cached_property
    def _words(self) -> Array:
        return np.frombuffer(hashlib.sha256(str(self.secret).encode()).digest()[:16], "<u8").copy()
