"""Tie the catalogue to its data folder, so that no process works with one and not the other.

The catalogue holds a random id, and the folder a mark with that id. Only `honestone serve` makes the pair.
"""

from dataclasses import dataclass

from sqlalchemy import Engine, delete, insert, select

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

    def make(self) -> None:
        """Accept a folder that has no mark, unless the catalogue's graphs are evidently somewhere else."""
        with transaction(self.engine, Lock.SET_UP) as connection:
            if (old_id := connection.scalar(select(pairing.c.id))) and self.files.is_paired(old_id):
                return
            ready = set(connection.scalars(select(graphs.c.id).filter_by(status="ready")))
            telling = ready - {DEMO, DEMO_LOG} or ready  # any folder may have the demo's
            if telling and telling.isdisjoint(self.files.graph_ids()):
                raise InputError(
                    f"The data folder {self.files} has none of the catalogue's graphs. "
                    "Set HONESTONE_DATA to the folder that has them, or start with an empty database."
                )
            connection.execute(delete(pairing))
            connection.execute(insert(pairing).values(id=(pairing_id := new_id("store"))))
            self.files.mark_paired(pairing_id)

    def id(self) -> str | None:
        """None until a service has started on this catalogue."""
        return next((row["id"] for row in fetch(self.engine, select(pairing))), None)

    def check(self) -> None:
        """Raise unless the catalogue's own folder is in place, and can be written."""
        if not ((pairing_id := self.id()) and self.files.is_paired(pairing_id)):
            raise UnavailableError(
                f"The data folder {self.files} is missing, or is not the catalogue's. "
                "Mount it, or set HONESTONE_DATA to the folder that `honestone serve` uses."
            )
        if not self.files.is_writable():
            raise UnavailableError(f"The data folder {self.files} is read-only for this user.")

    def check_current(self) -> None:
        """A copy of the folder has the mark too, but not the graphs that came later."""
        newest = select(graphs.c.id).filter_by(status="ready").order_by(graphs.c.seq.desc()).limit(1)
        for row in fetch(self.engine, newest):
            # Read again, in case it has just been deleted.
            if row["id"] not in self.files.graph_ids() and row in fetch(self.engine, newest):
                raise UnavailableError(
                    f"The data folder {self.files} lacks graph {row['id']}, so it may be an old copy. Set "
                    "HONESTONE_DATA to the folder that `honestone serve` uses. If the graph is lost, DELETE it."
                )
