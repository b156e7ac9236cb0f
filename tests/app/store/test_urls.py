"""Opening a URL as a file system."""

import pytest
from pyarrow import fs

from honestone.errors import InputError
from honestone_app.store.urls import open_url, portable_url


def test_a_key_is_taken_as_it_is_written(object_store, monkeypatch):
    url = f"{object_store.new_url()}/a b%20?region=x"
    object_store.put(url, b"edges")
    filesystem, path = open_url(url)
    assert filesystem.open_input_stream(path).read() == b"edges"

    portable = portable_url(url)
    monkeypatch.delenv("AWS_ENDPOINT_URL")
    filesystem, path = fs.FileSystem.from_uri(portable)
    assert filesystem.__reduce__()[1][0]["endpoint_override"] == object_store.endpoint.removeprefix("http://")
    assert filesystem.open_input_stream(path).read() == b"edges"
    assert "dummy" not in portable


def test_a_local_path_must_be_absolute(tmp_path):
    assert [open_url(url)[1] for url in (str(tmp_path / "a b"), (tmp_path / "a b").as_uri())] == [f"{tmp_path}/a b"] * 2
    with pytest.raises(InputError, match="must begin with s3://"):
        open_url("edges.csv")
