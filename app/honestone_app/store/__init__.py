"""The catalogue, a database that alone says what exists, and the immutable files that it points to."""

from sqlalchemy import URL, false, update

from honestone_app.settings import Settings
from honestone_app.store.aliases import Aliases
from honestone_app.store.database import connect, migrate, parse_url
from honestone_app.store.files import Files
from honestone_app.store.graphs import Graphs
from honestone_app.store.jobs import Jobs
from honestone_app.store.leftovers import Leftovers
from honestone_app.store.pairing import Pairing
from honestone_app.store.schema import workers as workers_table
from honestone_app.store.sqlite import refill_reserve
from honestone_app.store.statements import change
from honestone_app.store.workers import Workers


class Store:
    def __init__(self, settings: Settings) -> None:
        self.files = Files(settings.data)
        if settings.database_url:
            url = parse_url(settings.database_url)
        else:
            url = URL.create("sqlite", database=str(self.files.place_for_catalogue()))
        self.engine = connect(url, settings.database_timeout_seconds)
        self.graphs = Graphs(self.engine, self.files)
        self.jobs = Jobs(self.engine, self.files)
        self.aliases = Aliases(self.engine, self.files)
        self.workers = Workers(self.engine)
        self.pairing = Pairing(self.engine, self.files)
        self.leftovers = Leftovers(self.files, self.graphs, self.jobs)
        self._given_secret = settings.digest_secret

    def set_up(self) -> None:
        """What a service does as it starts."""
        migrate(self.engine)
        self.pairing.make()
        refill_reserve(self.engine)

    def check(self) -> None:
        """Raise unless the catalogue takes writes and the data folder is in place."""
        change(self.engine, update(workers_table).where(false()).values(memory=0))
        self.pairing.check()

    @property
    def digest_secret(self) -> str:
        return self._given_secret.get_secret_value() if self._given_secret else self.files.digest_secret()
