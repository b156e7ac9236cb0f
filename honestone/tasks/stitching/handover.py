"""What one result hands to the next: recent sessions, with keyed digests for their values, and their logins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import digests_of, positions_in
from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Ints
from honestone.tasks.stitching.logins import logins_of
from honestone.tasks.stitching.model import StitchIndex
from honestone.tasks.stitching.secrecy import DigestKey
from honestone.tasks.stitching.sessions import Sessions, log_of
from honestone.tasks.stitching.visitors import id_text


@dataclass(frozen=True)
class Handover:
    """An earlier result's sessions, made comparable with this log's.

    A value that this log has too gets its plain digest back. Any other gets an even number, which no digest is, in
    order of appearance. So the key has no effect on what is joined.
    """

    sessions: Sessions | None
    keyed_values: Ints  # behind those even numbers
    login_sources: list[Names]
    forgotten: Ints  # the visitors that were dropped
    forget: Sequence[str]
    key: DigestKey

    @classmethod
    def open(cls, graph: Graph, earlier: StitchIndex | None, forget: Sequence[str], key: DigestKey) -> Self:
        nothing, login_sources = np.empty(0, np.int64), [log_of(graph).people.names]
        if earlier is None:
            return cls(None, nothing, login_sources, nothing, forget, key)
        is_forgotten = _is_forgotten(earlier.memory, forget)
        sessions, plain = earlier.memory.take(np.flatnonzero(~is_forgotten)), digests_of(graph.ids)
        codes, keyed_values = pd.factorize(sessions.values if earlier.key_fingerprint else key(sessions.values))
        positions = positions_in(key(plain), keyed_values)
        values = np.where(positions >= 0, plain[positions], 2 * np.arange(1, len(positions) + 1))[codes]
        login_sources += [earlier.logins] if earlier.logins else []
        forgotten = earlier.memory.visitors[is_forgotten]
        return cls(replace(sessions, values=values), keyed_values, login_sources, forgotten, forget, key)

    def logins(self, sessions: Sessions) -> Names:
        return logins_of(sessions.people, *self.login_sources)

    def close(self, to_remember: Sessions) -> tuple[Sessions, int | None]:
        """The sessions as they are stored, and how many visitors were forgotten, if that was asked."""
        is_forgotten = _is_forgotten(to_remember, self.forget)
        sessions = to_remember.take(np.flatnonzero(~is_forgotten)) if is_forgotten.any() else to_remember
        values, is_stand_in = self.key(sessions.values.copy()), sessions.values % 2 == 0
        values[is_stand_in] = self.keyed_values[sessions.values[is_stand_in] // 2 - 1]
        forgotten = np.union1d(self.forgotten, to_remember.visitors[is_forgotten])
        return replace(sessions, values=values), len(forgotten) if self.forget else None


def check_key(earlier: StitchIndex, key: DigestKey) -> None:
    if earlier.key_fingerprint not in (None, key.fingerprint):
        raise InputError(
            "`previous` was keyed with another secret, so none of its values would match. "
            "Set HONESTONE_DIGEST_SECRET as it was then, or leave `previous` out."
        )


def _is_forgotten(sessions: Sessions, forget: Sequence[str]) -> Flags:
    """All the sessions of the visitors that `forget` names, by a login or an id."""
    if not forget:
        return np.zeros(len(sessions), bool)
    names, _ = Names.encode(pa.chunked_array([[name.strip() for name in forget]]))
    is_named = np.isin(sessions.people, digests_of(names))
    is_named |= pc.is_in(id_text(sessions.visitors), names.to_arrow().cast(pa.string())).to_numpy()
    return np.isin(sessions.visitors, sessions.visitors[is_named])
