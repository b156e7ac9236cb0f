"""Which data folder a service and a worker accept."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from honestone.errors import InputError
from honestone_app.settings import Settings
from honestone_workers.joining import join
from tests.support.catalogues import add_graph
from tests.support.servers import eventually


def test_a_folder_with_other_graphs_is_refused_by_both(store, address, open_store, tmp_path):
    other = open_store(data=tmp_path / "other")
    other.set_up()
    add_graph(other, "stranger")
    for each in (store, other):
        add_graph(each, "demo")
    with pytest.raises(InputError, match="other is missing, or is not the catalogue's"):
        join(Settings(data=tmp_path / "other", database_url=address))
    with pytest.raises(InputError, match="other has none of the catalogue's graphs"):
        open_store(address, tmp_path / "other").set_up()
    store.check()


def test_a_folder_may_move_even_without_its_mark(store, address, open_store, tmp_path):
    shutil.copytree(tmp_path / "data", moved := tmp_path / "moved", ignore=shutil.ignore_patterns("paired.*"))
    open_store(address, moved).set_up()
    join(Settings(data=moved, database_url=address)).engine.dispose()
    with pytest.raises(InputError, match="is not the catalogue's"):
        join(Settings(data=tmp_path / "data", database_url=address))


def test_a_worker_refuses_an_old_copy_of_the_folder(store, address, tmp_path):
    shutil.copytree(tmp_path / "data", tmp_path / "copy")
    add_graph(store, "later")
    with pytest.raises(InputError, match="lacks graph later"):
        join(Settings(data=tmp_path / "copy", database_url=address))


def test_a_worker_that_starts_first_leaves_the_choice_of_folder_to_the_service(postgres, open_store, tmp_path, caplog):
    address = postgres.empty_database()
    with ThreadPoolExecutor() as pool:
        right, wrong = (
            pool.submit(join, Settings(data=tmp_path / name, database_url=address)) for name in ("data", "typo")
        )
        try:
            eventually(lambda: caplog.text.count("Waiting for `honestone serve`") == 2)
        finally:
            open_store(address).set_up()
    right.result().engine.dispose()
    assert isinstance(wrong.exception(), InputError)


def test_redis_gives_away_a_worker_that_has_a_catalogue_of_its_own(shared, tmp_path):
    with pytest.raises(InputError, match="The service on this Redis has another catalogue"):
        join(Settings(data=tmp_path, redis_url=shared.settings["redis_url"]))
