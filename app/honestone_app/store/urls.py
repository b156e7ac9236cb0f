"""Open an `s3://` URL with the usual `AWS_*` variables, or a local path, as a pyarrow file system."""

import os
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote, urlencode, urlsplit

from pyarrow import fs

from honestone.errors import InputError

S3 = "s3://"
TIMEOUT_SECONDS = 5.0
REQUEST_ATTEMPTS = 2


def open_url(url: str, timeout: float = TIMEOUT_SECONDS) -> tuple[fs.FileSystem, str]:
    """Takes `s3://bucket/key`, `file:///path` or an absolute path, and makes no request.

    A key is taken as it is written, as the AWS command does. So no URL can choose an endpoint or credentials.
    `timeout` is the longest that the store may be silent during a request.
    """
    if url.startswith(S3):
        return _client(os.getpid(), timeout, *_endpoint_and_region()), url.removeprefix(S3).rstrip("/")
    path = unquote(url.removeprefix("file://")) if url.startswith("file://") else url
    if not Path(path).is_absolute():
        raise InputError(f"{url!r} must begin with s3:// or file:///, or be an absolute path.")
    return fs.LocalFileSystem(), path


def portable_url(url: str) -> str:
    """The same place in S3, for `FileSystem.from_uri` on a machine that has only the credentials."""
    (client, path), (endpoint, _) = open_url(url), _endpoint_and_region()
    query = {"region": client.region}
    if endpoint:
        parts = urlsplit(endpoint if "://" in endpoint else f"https://{endpoint}")
        query |= {"scheme": parts.scheme, "endpoint_override": parts.netloc + parts.path.rstrip("/")}
    return f"{S3}{quote(path)}?{urlencode(query)}"


def _endpoint_and_region() -> tuple[str | None, str | None]:
    variable = os.environ.get
    endpoint = variable("AWS_ENDPOINT_URL_S3") or variable("AWS_ENDPOINT_URL")
    return endpoint or None, variable("AWS_REGION") or variable("AWS_DEFAULT_REGION") or None


@cache
def _client(process_id: int, timeout: float, endpoint: str | None, region: str | None) -> fs.S3FileSystem:
    """One for each process. A forked child must neither use nor close its parent's connections, so none is dropped."""
    return fs.S3FileSystem(
        endpoint_override=endpoint and endpoint.rstrip("/"),
        region=region,
        connect_timeout=timeout,
        request_timeout=max(timeout, 1),  # the client counts this one in whole seconds
        retry_strategy=fs.AwsStandardS3RetryStrategy(REQUEST_ATTEMPTS),
        allow_delayed_open=True,  # a small object then takes one request, and not three
        background_writes=False,  # which would queue a whole file in memory if the network were slower than the disk
    )
