"""The catalogue, a database that alone says what exists, and the immutable files that it points to."""

from honestone_app.settings import Settings
from honestone_app.store.aliases import Aliases
from honestone_app.store.database import connect
from honestone_app.store.files import Files
from honestone_app.store.graphs import Graphs
from honestone_app.store.jobs import Jobs
from honestone_app.store.workers import Workers


class Store:
    def __init__(self, settings: Settings) -> None:
        self.files = Files(settings.data)
        self.engine = connect(settings.database_url or f"sqlite:///{self.files.catalogue}")
        self.graphs = Graphs(self.engine, self.files)
        self.jobs = Jobs(self.engine, self.files)
        self.aliases = Aliases(self.engine, self.files)
        self.workers = Workers(self.engine)
        self._given_secret = settings.digest_secret

    @property
    def digest_secret(self) -> str:
        return self._given_secret.get_secret_value() if self._given_secret else self.files.digest_secret()
