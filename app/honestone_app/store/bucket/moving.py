"""Copy a data folder's graphs and results into a bucket, and then pair the catalogue with that bucket.

Only that last step changes the catalogue. Until then the folder is the catalogue's own, and the bucket has a mark that
no catalogue knows, so no service starts on a part of the data. Each step may be taken again.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from honestone.data.storage import sync
from honestone.errors import InputError
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.backend import COUNTS, GRAPH, TABLES, Place
from honestone_app.store.database import migrate
from honestone_app.store.workers import DEAD_AFTER_SECONDS


@dataclass(frozen=True)
class Moved:
    key: str
    size: int
    was_sent: bool  # or the bucket had it already


class Move:
    def __init__(self, settings: Settings) -> None:
        self._store = Store(settings)
        self._source = Store(settings.model_copy(update={"store_url": None}))
        self._folder = self._source.files.folder
        if self._store.files.bucket is None:
            raise InputError("Give the bucket's address, such as s3://bucket/prefix.")
        self._bucket = self._store.files.bucket

    def run(self) -> Iterator[Moved]:
        """Yields each folder once the bucket has all of it."""
        if not self._folder.folders(None) and not self._folder.moved_file.exists():
            raise InputError(f"The {self._folder} has no graphs. Name the folder that `honestone serve` uses.")
        migrate(self._store.engine)
        if not self._is_finished():
            yield from self._copy()
        self._folder.moved_file.write_text(f"The graphs and results were moved to the {self._bucket}.\n")
        sync(self._folder.moved_file)

    def delete_originals(self) -> None:
        """Only of the folders that the bucket has, file for file."""
        for place in self._folder.folders(None):
            if self._bucket.has_copy_of(place, self._folder.local_folder(place)):
                self._folder.remove(place)

    def bytes_left(self) -> int:
        return sum(map(self._folder.size, self._folder.folders(None)))

    def _is_finished(self) -> bool:
        pairing_id = self._store.pairing.id()
        if pairing_id is None or not self._bucket.is_paired(pairing_id):
            return False
        return not self._folder.is_paired(pairing_id)  # or another tool has copied some of the folder, with its mark

    def _copy(self) -> Iterator[Moved]:
        if self._source.files.graph_ids().isdisjoint(self._store.graphs.ids()):
            raise InputError(
                f"The catalogue knows none of the graphs in the {self._folder}. "
                "Give this command the HONESTONE_DATA and HONESTONE_DATABASE_URL that `honestone serve` has."
            )
        self._source.set_up()
        self._check_stopped()
        old_id = self._source.pairing.id()
        # Another id, so that a process that still has the folder stops. It is the same for each try at this move.
        new_id = f"store_{hashlib.sha256(f'{old_id}'.encode()).hexdigest()[:16]}"
        if self._bucket.pairing_ids() - {old_id, new_id}:
            raise InputError(f"The {self._bucket} belongs to another catalogue. Choose an empty prefix.")
        places = self._published()
        if missing := [place.key for place in places if not self._folder.is_whole(place)]:
            raise InputError(
                f"The {self._folder} lacks {len(missing)} of the catalogue's graphs and results, such as {missing[0]}. "
                "Restore them, or DELETE them through the service."
            )

        self._bucket.mark_paired(new_id)
        self._bucket.set_digest_secret(self._folder.digest_secret())
        known = self._store.graphs.ids("loading", "ready")
        extras = [Place(graph_id, name) for graph_id in known for name in (COUNTS, TABLES)]
        yield from map(self._send, sorted([*places, *filter(self._folder.is_whole, extras)]))

        self._check_stopped()
        if self._published() != places:
            raise InputError("The catalogue has changed during the move. Stop the service, and run this again.")
        self._store.pairing.replace(new_id)

    def _send(self, place: Place) -> Moved:
        folder = self._folder.local_folder(place)
        if is_lacking := not self._bucket.has_copy_of(place, folder):
            self._bucket.send_folder(place, folder)
        return Moved(place.key, self._folder.size(place), is_lacking)

    def _published(self) -> list[Place]:
        graphs = [Place(graph_id, GRAPH) for graph_id in self._store.graphs.ids("ready")]
        return sorted(graphs + [job.last_attempt.place for job in self._store.jobs.with_status("succeeded")])

    def _check_stopped(self) -> None:
        if self._store.workers.memories():
            raise InputError(
                "A worker is using this catalogue. Stop the service and its workers, and run this again. "
                f"One that was killed is forgotten after {DEAD_AFTER_SECONDS} s."
            )
