"""`honestone move`, on the data folder of the first release."""

import json

import pytest
from typer.testing import CliRunner

from honestone.errors import InputError
from honestone_app.cli import app
from honestone_app.store.bucket import client, requests
from honestone_app.store.database import migrate
from tests.stored.make import tables_of
from tests.stored.test_stored import assert_holds, unpack


def move(url, data, *flags, env=None):
    return CliRunner().invoke(app, ["move", url, "--data", str(data), *flags], env=env)


def test_a_move_that_is_cut_short_goes_on_and_loses_nothing(
    object_store, open_store, start_service, tmp_path, monkeypatch
):
    expected, url, data = unpack(1, tmp_path), object_store.new_url(), tmp_path / "data"
    (data / "digest.secret").write_text("the old secret\n")
    originals = {path.relative_to(data).as_posix(): path.read_bytes() for path in data.glob("graphs/*/*/*")}
    upload, uploads = requests.upload, []

    def lost_after_two_folders(s3, path, folder, names):
        uploads.append(path)
        if len(uploads) > 5:
            raise ConnectionError("reset")
        upload(s3, path, folder, names)

    with monkeypatch.context() as patch:
        patch.setattr(client, "PATIENCE_IN_TIMEOUTS", 0)
        patch.setattr(client, "PAUSE_SECONDS", 0)
        patch.setattr(requests, "upload", lost_after_two_folders)
        cut_short = move(url, data, "--delete")
    assert (cut_short.exit_code, "Run this again" in cut_short.output) == (1, True)
    with pytest.raises(InputError, match="`honestone move` has not finished"):
        open_store(store_url=url).set_up()
    with_the_folder = open_store()
    with_the_folder.check()

    finished = move(url, data)
    assert (finished.exit_code, finished.output.count("was there")) == (0, 2)
    assert "--delete removes those" in finished.output
    assert {key: object_store.get(f"{url}/{key}") for key in originals} == originals
    with pytest.raises(InputError, match=f"were moved to the object store {url}"):
        with_the_folder.set_up()
    assert (move(url, data, "--delete").exit_code, list(data.glob("graphs/*/*"))) == (0, [])

    service = start_service(store_url=url, worker=False)
    assert_holds({path: service.api.call("GET", path) for path in expected["replies"]}, expected["replies"])
    assert_holds(json.loads(json.dumps(tables_of(service.api), default=str)), expected["tables"])
    assert (service.store.digest_secret, service.store.leftovers.unknown()) == ("the old secret", [])


def test_a_move_is_refused_before_it_sends_anything(object_store, open_store, tmp_path):
    url, data = object_store.new_url(), tmp_path / "data"
    assert "has no graphs" in move(url, tmp_path).output
    unpack(1, tmp_path)
    wrong = {"HONESTONE_DATABASE_URL": f"sqlite:///{tmp_path}/other.sqlite"}
    assert "knows none of the graphs" in move(url, data, env=wrong).output
    store = open_store()
    migrate(store.engine)
    store.workers.report("worker", 1)
    assert "Stop the service" in move(url, data).output
    store.workers.retire("worker")

    object_store.put(f"{url}/theirs/graphs/paired.store_1", b"")
    assert "belongs to another catalogue" in move(f"{url}/theirs", data).output
    next(data.glob("graphs/*/job_*/manifest.json")).unlink()
    assert "lacks 1 of the catalogue's graphs and results" in move(url, data).output
    assert list(object_store.sizes(url)) == ["theirs/graphs/paired.store_1"]
