"""Everything an operator can set. Each is also `HONESTONE_<NAME>` in the environment."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ByteSize, Field, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from honestone.errors import InputError
from honestone.readers.options import ReadLimits
from honestone_app.auth.keys import ApiKey, is_loopback, parse_keys
from honestone_app.auth.tenants import (
    DEFAULT_TENANT,
    BytesPerTenant,
    JobsPerTenant,
    check_key_names,
    check_tenant_names,
    parse_tenants,
)
from honestone_app.uploads.prefixes import ImportPrefix, Location, check_prefixes, parse_prefixes

MAX_QUEUED_JOBS = 1000
STORE_URL = re.compile(r"s3://[\w.-]+(/(?!\.\.?(/|$))[^/?#\s]+)*")
SQLITE_FILE = re.compile(r"sqlite(?:\+\w+)?:///([^?]+)")


def _split_hosts(text: object) -> object:
    return text.lower().replace(",", " ").split() if isinstance(text, str) else text


def _checked_store_url(url: str) -> str:
    """The error does not quote it, since it may hold a key."""
    url = url.rstrip("/")
    if not STORE_URL.fullmatch(url):
        raise ValueError(
            "must look like s3://bucket/prefix. Give the endpoint, the region and the keys in the AWS_* variables"
        )
    return url


def _with_usual_depth(limit: JobsPerTenant) -> JobsPerTenant:
    return limit if limit.usual else limit.model_copy(update={"usual": MAX_QUEUED_JOBS})


class Settings(BaseSettings, ReadLimits):
    model_config = SettingsConfigDict(
        env_prefix="HONESTONE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    data: Path = Field(Path("honestone-data"), description="The folder of graphs and results.")
    store_url: Annotated[str, AfterValidator(_checked_store_url)] | None = Field(
        None, description="`s3://bucket/prefix`, for the graphs and results. `data` is then a cache."
    )
    store_timeout_seconds: float = Field(5, ge=1, le=3600, description="The longest silence from the object store.")
    max_cache_bytes: ByteSize = Field(ByteSize(20 * 10**9), description="The copies of the bucket's files in `data`.")
    database_url: str | None = Field(None, repr=False, description="The catalogue. By default, SQLite in `data`.")
    database_timeout_seconds: float = Field(5, ge=0.1, le=3600, description="The longest wait for the catalogue.")
    redis_url: str | None = Field(None, repr=False, description="If set, RQ wakes workers, and `serve` starts none.")
    dask_scheduler: str | None = Field(None, description="The address of a Dask scheduler, for `distributed` jobs.")
    dask_timeout_seconds: float = Field(60, gt=0, description="The longest wait for it to answer, or to have a worker.")
    max_parallel_jobs: int = Field(3, ge=1, description="Jobs that a worker runs at once. All but one are small.")
    lost_after_seconds: float = Field(20, gt=0, description="A job silent for this long is given to another worker.")
    shutdown_seconds: int = Field(20, ge=1, description="How long requests have to finish after SIGTERM.")
    log_format: Literal["json", "text"] | None = Field(None, description="By default, text only on a terminal.")
    keep_versions: int | None = Field(
        None, ge=1, le=10**6, description="Delete all but so many of a graph's last versions. By default, all are kept."
    )

    api_keys: Annotated[list[ApiKey], NoDecode, BeforeValidator(parse_keys)] = Field(
        [], description="`NAME:KEY`, `NAME:KEY:read` or `NAME:KEY:metrics`, separated by commas."
    )
    tenants: Annotated[dict[str, str], NoDecode, BeforeValidator(parse_tenants)] = Field(
        {}, repr=False, description="`KEYNAME:TENANT`, separated by commas. Other keys belong to the default tenant."
    )
    import_prefixes: Annotated[list[ImportPrefix], NoDecode, BeforeValidator(parse_prefixes)] = Field(
        [], description="What `uri` may import: `PREFIX` for every tenant, or `TENANT:PREFIX`, separated by commas."
    )
    allow_anonymous: bool = Field(False, description="Listen beyond loopback even with no keys.")
    allowed_hosts: Annotated[list[str], NoDecode, BeforeValidator(_split_hosts)] = Field(
        [], description="With no keys, the host names to answer to, beside `localhost`."
    )

    digest_secret: SecretStr | None = Field(
        None, description="Keys the digests that stitch results keep. By default, `digest.secret` in the data folder."
    )

    max_upload_bytes: ByteSize = Field(ByteSize(4 * 2**30), description="All the files of one upload, as sent.")
    max_json_bytes: ByteSize = Field(ByteSize(16 * 2**20), description="The body of any other request.")
    max_parallel_uploads: int = Field(4, ge=1, description="Uploads that each API process parses at once.")
    max_parallel_downloads: int = Field(8, ge=1, description="Downloads that each API process sends at once.")
    max_dimensions: int = Field(1024, ge=1, description="The longest vector.")
    max_neighbours: int = Field(1000, ge=1, description="The largest `k`.")
    max_batch: int = Field(10_000, ge=1, description="The most pairs or ids in one request.")
    max_queued_jobs: Annotated[JobsPerTenant, NoDecode, AfterValidator(_with_usual_depth)] = Field(
        JobsPerTenant(), description="With this many of a tenant's jobs waiting, its next gets a 429."
    )
    max_stored_bytes: Annotated[BytesPerTenant, NoDecode] = Field(
        BytesPerTenant(), description="A tenant's graphs and results. By default, there is no limit."
    )
    max_job_seconds: float = Field(6 * 3600, gt=0, description="A job that runs for longer fails.")
    max_job_bytes: ByteSize | None = Field(None, description="A job's memory. By default, the largest worker's.")

    @property
    def tenant_names(self) -> list[str]:
        return sorted({DEFAULT_TENANT, *self.tenants.values()})

    def tenant_of(self, key: ApiKey) -> str:
        return self.tenants.get(key.name, DEFAULT_TENANT)

    def check_tenants(self) -> None:
        """For the API alone, since workers need not be given the keys or the tenants."""
        check_key_names(self.tenants, self.api_keys)
        check_tenant_names("HONESTONE_MAX_STORED_BYTES", self.max_stored_bytes.exceptions, self.tenant_names)
        check_tenant_names("HONESTONE_MAX_QUEUED_JOBS", self.max_queued_jobs.exceptions, self.tenant_names)
        check_prefixes(self.import_prefixes, self.tenant_names)

    def own_stores(self) -> list[Location]:
        """Where every tenant's data is."""
        stores = [Location.of_path(self.data)]
        if self.store_url:
            stores.append(Location("s3", tuple(self.store_url.removeprefix("s3://").split("/"))))
        if sqlite := SQLITE_FILE.match(self.database_url or ""):
            stores += [Location.of_path(Path(sqlite[1] + end)) for end in ("", "-wal", "-journal")]
        return stores

    def check_safe_to_listen_on(self, host: str) -> None:
        if not (is_loopback(host) or self.api_keys or self.allow_anonymous):
            raise InputError(
                f"On {host}, anyone who can reach this machine could read and delete everything. "
                "Set HONESTONE_API_KEYS=NAME:KEY, or accept that with HONESTONE_ALLOW_ANONYMOUS=true."
            )
