"""Tie the catalogue to its data folder or bucket, so that no process works with one and not the other.

The catalogue holds a random id, and the folder a mark with that id. Only `honestone serve` and `move` make the pair.
"""

from dataclasses import dataclass, field

from sqlalchemy import Connection, Engine, delete, insert, select

from honestone.errors import InputError
from honestone_app.errors import UnavailableError
from honestone_app.store.database import new_id
from honestone_app.store.files import Files
from honestone_app.store.graphs import DEMO, DEMO_LOG
from honestone_app.store.schema import graphs, pairing
from honestone_app.store.statements import Lock, fetch, transaction


@dataclass(frozen=True)
class Pairing:
    engine: Engine
    files: Files
    _new_id: str = field(default_factory=lambda: new_id("store"))  # one for all tries, so none leaves a strange mark

    def make(self) -> None:
        """Accept a folder that has no mark, unless the catalogue's graphs are evidently somewhere else."""
        with transaction(self.engine, Lock.SET_UP) as connection:
            if not ((old_id := connection.scalar(select(pairing.c.id))) and self.files.is_paired(old_id)):
                self._check_acceptable(set(connection.scalars(select(graphs.c.id).filter_by(status="ready"))))
                _record(connection, self._new_id)
                self.files.mark_paired(self._new_id)
            if (bucket := self.files.bucket) and not bucket.has_digest_secret():
                bucket.set_digest_secret()  # under the lock, which gives a race one winner

    def replace(self, pairing_id: str) -> None:
        """Pair the catalogue with files that have this mark already."""
        with transaction(self.engine, Lock.SET_UP) as connection:
            _record(connection, pairing_id)

    def id(self) -> str | None:
        """None until a service has started on this catalogue."""
        return next((row["id"] for row in fetch(self.engine, select(pairing))), None)

    def check(self) -> None:
        """Raise unless the catalogue's own folder is in place, and can be written."""
        if not ((pairing_id := self.id()) and self.files.is_paired(pairing_id)):
            raise UnavailableError(
                f"The {self.files} is missing, or is not the catalogue's. "
                f"{'Restore' if self.files.bucket else 'Mount'} it, or {self._remedy}."
            )
        if not self.files.is_writable():
            raise UnavailableError(f"The {self.files.folder} is read-only for this user.")

    def check_current(self) -> None:
        """A copy of the folder has the mark too, but not the graphs that came later."""
        newest = select(graphs.c.id).filter_by(status="ready").order_by(graphs.c.seq.desc()).limit(1)
        for row in fetch(self.engine, newest):
            # Read again, in case it has just been deleted.
            if not self.files.has_graph(row["id"]) and row in fetch(self.engine, newest):
                raise UnavailableError(
                    f"The {self.files} lacks graph {row['id']}, so it may be an old copy. "
                    f"If the graph is lost, DELETE it. Otherwise, {self._remedy}."
                )

    @property
    def _remedy(self) -> str:
        return f"give this process the {self.files.setting} that `honestone serve` has"

    def _check_acceptable(self, ready: set[str]) -> None:
        bucket, moved_file = self.files.bucket, self.files.folder.moved_file
        if bucket is None and moved_file.exists():
            raise InputError(f"{moved_file.read_text().strip()} Set HONESTONE_STORE_URL to that address.")
        if bucket and bucket.pairing_ids() - {self._new_id}:
            raise InputError(
                f"The {bucket} belongs to another catalogue, or `honestone move` has not finished filling it. "
                "Give every machine the same HONESTONE_DATABASE_URL, finish the move, or choose an empty prefix."
            )
        telling = ready - {DEMO, DEMO_LOG} or ready  # any folder may have the demo's
        if telling and telling.isdisjoint(self.files.graph_ids()):
            remedy = (
                "Put them there with `honestone move`" if bucket else "Set HONESTONE_DATA to the folder that has them"
            )
            raise InputError(
                f"The {self.files} has none of the catalogue's graphs. {remedy}, or start with an empty database."
            )


def _record(connection: Connection, pairing_id: str) -> None:
    connection.execute(delete(pairing))
    connection.execute(insert(pairing).values(id=pairing_id))
