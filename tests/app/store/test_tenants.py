"""Tenants in the catalogue, on SQLite and on a real PostgreSQL: the migration, the scope, and quotas in a race."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Barrier

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import text

from honestone.readers.load import load_pairs
from honestone_app.errors import BusyError, ConflictError, NotFoundError, OverQuotaError
from honestone_app.store import TenantStore, database
from honestone_app.store.requests import Requester
from tests.support.catalogues import add_graph, add_job, claim, finish, write

RACERS = 8
FIRST_RELEASES_ROWS = [
    "INSERT INTO graphs (id, name, status, report, beats, created_at) VALUES ('graph', '', 'ready', '{}', 0, 0)",
    "INSERT INTO jobs (id, graph, kind, params, status, attempt, lost_attempts, beats, timings, tables, created_at,"
    " retry_key, request_digest) VALUES ('job_1', 'graph', 'embed', '{}', 'succeeded', 1, 0, 0, '{}', '[]', 0,"
    " :retry_key, :request_digest)",
    "INSERT INTO aliases VALUES ('live', 'job_1', 1700000000.25)",
]


def winners(action):
    """How many of those who try at once are not refused."""
    together = Barrier(RACERS)

    def race(number):
        together.wait()
        with suppress(BusyError, OverQuotaError):
            action(number)
            return True
        return False

    with ThreadPoolExecutor(RACERS) as pool:
        return sum(pool.map(race, range(RACERS)))


def test_earlier_rows_become_the_default_tenants(open_store, address, tmp_path):
    store, config, retry = open_store(address), Config(), Requester.by("ann", "key", "request")
    config.set_main_option("script_location", str(Path(database.__file__).with_name("migrations")))
    with store.engine.connect() as config.attributes["connection"]:
        command.upgrade(config, "1")
        for statement in FIRST_RELEASES_ROWS:
            config.attributes["connection"].execute(text(statement), vars(retry))
    for folder, size in (("graph", 30), ("job_1.1", 12)):
        (path := tmp_path / "data" / "graphs" / "graph" / folder).mkdir(parents=True)
        (path / "array.npy").write_bytes(bytes(size))

    store.set_up()
    default, north = TenantStore(store, "default"), TenantStore(store, "north")
    assert default.jobs.get("live") == default.jobs.earlier(retry)
    assert (default.aliases.get("live").updated_at, default.usage().stored_bytes) == (1700000000.25, 42)
    assert (north.graphs.ids(), north.aliases.page(9, None), north.jobs.earlier(retry)) == (set(), [], None)
    assert [add_job(default).id, "job_1"] == [job.id for job in default.jobs.page(9)]
    with pytest.raises(ConflictError, match="live"):
        default.graphs.delete("graph")


def test_a_tenants_store_changes_nothing_of_anothers_even_unchecked(store):
    north, result, waiting = TenantStore(store, "north"), finish(store, add_job(store)), add_job(store)
    north.jobs.cancel(waiting.id)
    assert store.jobs.get(waiting.id).status == "queued"
    for act in (
        lambda: add_job(north),
        lambda: north.aliases.put("live", result.id),
        lambda: north.graphs.open("graph"),
    ):
        with pytest.raises(NotFoundError):
            act()


def test_each_tenants_jobs_move_its_own_alias(store):
    add_graph(store, "northern", tenant="north")
    north = TenantStore(store, "north")
    older, newer = add_job(north, graph="northern", alias="live"), add_job(store, alias="live")
    for job in (newer, older):
        finish(store, job)
    assert (north.jobs.get("live").id, store.jobs.get("live").id) == (older.id, newer.id)


def test_racing_submissions_stop_at_each_tenants_limit(store, open_store, address):
    limited = open_store(address, max_queued_jobs="2,north:3")
    add_graph(store, "northern", tenant="north")
    sides = [(TenantStore(limited, "north"), "northern"), (TenantStore(limited, "default"), "graph")]
    assert winners(lambda number: add_job(sides[number % 2][0], graph=sides[number % 2][1])) == 5
    assert [side.usage().queued_jobs for side, _ in sides] == [3, 2]


@pytest.mark.parametrize("step", ["upload", "graph", "job", "result"])
def test_a_race_cannot_pass_the_quota_of_bytes(store, open_store, address, step):
    size = store.files.graph_bytes("graph")
    limited = open_store(address, max_stored_bytes=4 * size)
    names = [f"racer-{number}" for number in range(RACERS)]
    attempts = [write(store, claim(store, add_job(store))) for _ in names if step == "result"]
    for name in names if step in ("upload", "graph") else ():
        if step == "graph":
            store.graphs.begin(name, name, Requester())
        store.files.write_graph(name, load_pairs([("a", "b")]).graph)
    steps = {
        "upload": lambda number: limited.graphs.begin(names[number], "", Requester()),
        "graph": lambda number: limited.graphs.publish(names[number], {}),
        "job": lambda number: limited.jobs.add("graph", "embed", {}, Requester(), least_stored_bytes=size),
        "result": lambda number: limited.jobs.publish(attempts[number], {}, [], {}),
    }
    assert winners(steps[step]) == 3
    assert limited.quotas.usage("default").stored_bytes == 4 * size
