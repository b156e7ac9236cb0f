import pytest
from pydantic import ValidationError

from honestone.errors import OptionError
from honestone.readers.options import ReadLimits
from honestone.runtime.progress import silent
from honestone_app.errors import ForbiddenError
from honestone_app.settings import Settings
from honestone_app.uploads.fetching import OnDisk, fetch
from honestone_app.uploads.prefixes import Location
from tests.support.tenants import SETTINGS


@pytest.mark.parametrize(
    ("uri", "is_held"),
    [
        ("s3://lake/edges", True),
        ("s3://lake/edges/", True),
        ("s3://lake/edges/day=2026-03-14 09%3A00/part-0.csv", True),
        ("s3://lake/edges-private/part-0.csv", False),
        ("s3://lake", False),
        ("s3://lakes/edges", False),
        ("file:///lake/edges", False),
    ],
)
def test_a_prefix_matches_at_a_folders_boundary(uri, is_held):
    assert Location.parse("s3://lake/edges").holds(Location.parse(uri)) == is_held


def test_only_a_file_uri_is_percent_decoded():
    assert Location.parse("s3://lake/a%20b").steps == ("lake", "a%20b")
    assert Location.parse("file:///a%20b/50%25").steps == ("a b", "50%")
    assert str(Location.parse("file:///a%20b/50%25/")) == "file:///a%20b/50%25"


@pytest.mark.parametrize("entry", ["/srv/edges", "gs://lake", "s3://", "s3://key:secret@lake", "North:s3://lake"])
def test_a_malformed_prefix_is_refused_without_being_quoted(entry):
    with pytest.raises(ValidationError, match="entry 2 is not PREFIX or TENANT:PREFIX") as raised:
        Settings(import_prefixes=f"s3://lake,{entry}")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("prefixes", "message"),
    [
        ("nroth:s3://lake/north", "'nroth', which is no tenant"),
        ("s3://lake, north:s3://lake/north", "lets every tenant read s3://lake, which holds it"),
    ],
)
def test_a_tenants_prefix_must_be_its_own(prefixes, message):
    with pytest.raises(OptionError, match=message):
        Settings(import_prefixes=prefixes, **SETTINGS).check_tenants()


def test_the_catalogue_is_refused_under_another_name_too(tmp_path):
    (tmp_path / "lake").mkdir()
    (tmp_path / "catalogue").touch()
    (tmp_path / "lake/edges.csv").hardlink_to(tmp_path / "catalogue")
    own_stores = Settings(data=tmp_path / "data", database_url=f"sqlite:///{tmp_path}/catalogue").own_stores()
    lake = Location.of_path(tmp_path / "lake")
    with pytest.raises(ForbiddenError, match="own data"):
        fetch(OnDisk(lake, [lake], own_stores), tmp_path, ReadLimits(), silent)
