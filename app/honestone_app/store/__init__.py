"""The catalogue, a database that alone says what exists, and the immutable files that it points to."""

from pathlib import Path
from typing import Protocol

from sqlalchemy import URL, false, update

from honestone_app.auth.tenants import DEFAULT_TENANT
from honestone_app.settings import Settings
from honestone_app.store import schema
from honestone_app.store.aliases import Aliases
from honestone_app.store.changes import CatalogueChanges, Changes, FolderChanges
from honestone_app.store.database import connect, migrate, parse_url
from honestone_app.store.files import Files
from honestone_app.store.graphs import Graphs
from honestone_app.store.imports import Imports
from honestone_app.store.jobs import Jobs
from honestone_app.store.leftovers import Leftovers
from honestone_app.store.pairing import Pairing
from honestone_app.store.prefetches import Prefetches
from honestone_app.store.quotas import Quotas, Usage
from honestone_app.store.rows import Rows
from honestone_app.store.sqlite import refill_reserve
from honestone_app.store.statements import change
from honestone_app.store.workers import Workers


class Store:
    """All tenants' graphs and jobs, for workers and housekeeping. Aliases and new rows are the default tenant's."""

    def __init__(self, settings: Settings, will_fork: bool = False) -> None:
        """A process that `will_fork` must have one thread."""
        self.files = _files_for(settings, will_fork)
        if settings.database_url:
            url = parse_url(settings.database_url)
        else:
            url = URL.create("sqlite", database=str(self.files.place_for_catalogue()))
        self.engine = connect(url, settings.database_timeout_seconds)
        self.quotas = Quotas(self.engine, settings)
        self.changes: Changes = CatalogueChanges(self.engine) if self.files.bucket else FolderChanges(self.files.folder)
        self.pairing = Pairing(self.engine, self.files)
        self.prefetches = Prefetches(self.engine, self.pairing) if self.files.may_download else None
        self.graphs = Graphs(Rows(self.engine, schema.graphs, tenant=None), self.files, self.quotas, self.changes)
        self.jobs = Jobs(Rows(self.engine, schema.jobs, tenant=None), self.files, self.quotas, self.changes)
        self.aliases = Aliases(Rows(self.engine, schema.aliases, DEFAULT_TENANT), self.changes, self.prefetches)
        self.imports = Imports(self.graphs, self.jobs, self.files)
        self.own_locations = settings.own_stores()  # which no import may read
        self.workers = Workers(self.engine)
        self.leftovers = Leftovers(self.files, self.graphs, self.jobs)
        self._given_secret = settings.digest_secret

    def set_up(self) -> None:
        """What a service does as it starts."""
        migrate(self.engine)
        self.pairing.make()
        self.quotas.measure_earlier_data(self.files)
        refill_reserve(self.engine)

    def check(self) -> None:
        """Raise unless the catalogue takes writes and its files are in place."""
        change(self.engine, update(schema.workers).where(false()).values(memory=0))
        self.pairing.check()

    @property
    def digest_secret(self) -> str:
        return self._given_secret.get_secret_value() if self._given_secret else self.files.digest_secret()


def _files_for(settings: Settings, will_fork: bool) -> Files:
    if not settings.store_url:
        return Files(settings.data)
    from honestone_app.store.bucket.backend import Bucket  # most services have no bucket, and need no S3 client
    from honestone_app.store.bucket.client import Client

    client = Client(settings.store_url, settings.store_timeout_seconds, will_fork)
    return Files(settings.data, Bucket(client, settings.data.resolve(), settings.max_cache_bytes))


class RequestFiles(Protocol):
    """All that a request may do with the data folder itself. It opens a graph or a result through the catalogue."""

    def upload_folder(self, graph_id: str) -> Path: ...
    def remove_upload(self, graph_id: str) -> None: ...
    def graph_folder(self, graph_id: str) -> Path: ...


class TenantStore:
    """The store as one tenant sees it, in which no other's graphs, jobs or aliases exist. Routes get only this."""

    def __init__(self, store: Store, tenant: str) -> None:
        self.tenant = tenant
        self.files: RequestFiles = store.files
        self.graphs = Graphs(Rows(store.engine, schema.graphs, tenant), store.files, store.quotas, store.changes)
        self.jobs = Jobs(Rows(store.engine, schema.jobs, tenant), store.files, store.quotas, store.changes)
        self.aliases = Aliases(Rows(store.engine, schema.aliases, tenant), store.changes, store.prefetches)
        self.imports = Imports(self.graphs, self.jobs, store.files)
        self.changes = store.changes
        self.workers = store.workers
        self._whole = store

    def usage(self) -> Usage:
        return self._whole.quotas.usage(self.tenant)

    @property
    def digest_secret(self) -> str:
        return self._whole.digest_secret
