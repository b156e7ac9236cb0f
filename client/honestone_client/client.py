"""Upload graphs, run jobs, and ask about their results."""

import io
import math
import os
import time
import warnings
from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

import httpx

from honestone_client.connection import Connection
from honestone_client.encoding import as_cells, as_json, as_texts, form_of, in_path, is_uri
from honestone_client.errors import ConflictError, JobCancelledError, error_for
from honestone_client.progress import ProgressBar, has_audience
from honestone_client.records import Graph, Hit, Job, Json, hits_in, id_of

if TYPE_CHECKING:
    import pandas as pd

POLL_SECONDS, REDRAW_SECONDS = 20, 0.5  # how long the service is asked to hold a request, without and with a bar
TIMEOUT = httpx.Timeout(300, connect=10)

Where: TypeAlias = str | Iterable[str]  # one condition, or several that must all hold
Nodes: TypeAlias = Iterable[Hashable]


class Client:
    """A connection to a honestone service. Wherever a method takes a job, its id or an alias will do.

    Parameters
    ----------
    url
        The service's address, with any prefix that a proxy adds.
    key
        An API key, if the service has any.
    retries
        How often a request is repeated if the service is unreachable, unavailable or has a full queue.
    **http_options
        For `httpx.Client`, such as `timeout` or `verify`.
    """

    def __init__(
        self, url: str = "http://127.0.0.1:8000", key: str | None = None, *, retries: int = 5, **http_options: Any
    ) -> None:
        http_options.setdefault("timeout", TIMEOUT)
        http = httpx.Client(base_url=url, **http_options)
        if key:
            http.headers["Authorization"] = f"Bearer {key}"
        self._connection = Connection(http, retries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.http.close()

    def request(self, method: str, path: str, body: Json | None = None, **query: Any) -> Any:
        """The JSON of any route, for those that have no method here."""
        params = {name: as_json(value) for name, value in query.items() if value is not None}
        return self._connection.json(method.upper(), path, params=params or None, json=as_json(body))

    # Graphs

    def upload(self, edges: Any = None, /, **options: Any) -> Graph:
        """Send a file, a folder of parts, a data frame, an Arrow table or pairs, and wait until the graph is ready.

        `options` are the upload's, such as `time_column`, a `parent` graph, or tables of `nodes`, `features` and
        `labels`. Whatever the service ignored or doubts raises a `UserWarning`.

        `edges` may also be an `s3://` or `file://` URI, which a worker of the service reads for itself.
        """
        with ExitStack() as open_files:
            form = form_of({"uri" if is_uri(edges) else "file": edges, **options}, open_files)
            graph = Graph.of(self._connection.json("POST", "/graphs", files=form, headers={"Prefer": "respond-async"}))
        while graph.status == "loading":
            graph = Graph.of(self.request("GET", f"/graphs/{graph.id}", wait=POLL_SECONDS))
        if graph.status == "failed":
            self.delete_graph(graph)  # the caller never learns its id
            raise error_for(graph.reply["error_code"], graph.reply["error"])
        _warn(graph.warnings)
        return graph

    def graph(self, graph: Graph | str) -> Graph:
        return Graph.of(self.request("GET", f"/graphs/{in_path(id_of(graph))}"))

    def graphs(self) -> Iterator[Graph]:
        """Newest first."""
        return map(Graph.of, self._pages("/graphs"))

    def delete_graph(self, graph: Graph | str) -> None:
        """Its jobs and their files go with it."""
        self.request("DELETE", f"/graphs/{in_path(id_of(graph))}")

    # Jobs

    def run(
        self,
        graph: Graph | str,
        kind: str = "embed",
        *,
        timeout: float | None = None,
        progress: bool | None = None,
        **params: Any,
    ) -> Job:
        """`submit`, then `wait`."""
        return self._wait(self.submit(graph, kind, **params), timeout, progress)

    def submit(self, graph: Graph | str, kind: str = "embed", **params: Any) -> Job:
        """Start a job. `params` are those of its kind, such as `method`, an earlier job as `model`, or an `alias`."""
        given = {name: value for name, value in params.items() if value is not None}
        return Job.of(self.request("POST", "/jobs", {"graph": graph, "kind": kind, **given}))

    def wait(self, job: Job | str, *, timeout: float | None = None, progress: bool | None = None) -> Job:
        """The job once it has succeeded. If it fails, its error is raised.

        After `timeout` seconds this raises `TimeoutError`, and the job goes on. By default, a bar shows its `progress`
        in a terminal or a notebook. A job whose model should be fitted again raises a `UserWarning`.
        """
        return self._wait(job, timeout, progress)

    def _wait(self, job: Job | str, timeout: float | None, progress: bool | None) -> Job:
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        with ExitStack() as stack:
            shows_bar = has_audience() if progress is None else progress
            bar = stack.enter_context(closing(ProgressBar())) if shows_bar else None
            while True:
                seconds = min(REDRAW_SECONDS if bar else POLL_SECONDS, max(deadline - time.monotonic(), 0))
                job = Job.of(self.request("GET", _path_of(job), wait=seconds))
                if bar:
                    bar.show(job)
                if job.status not in ("queued", "running"):
                    _warn([job.drift["verdict"]] if job.drift and job.drift["refit"] else [], depth=2)
                    return _succeeded(job)
                if time.monotonic() >= deadline:
                    raise TimeoutError(f"Job {job.id} is still {job.status}. Wait for it again, or cancel it.")

    def job(self, job: Job | str) -> Job:
        """As it is now."""
        return Job.of(self.request("GET", _path_of(job)))

    def jobs(self, graph: Graph | str | None = None, kind: str | None = None) -> Iterator[Job]:
        """Newest first."""
        return map(Job.of, self._pages("/jobs", graph=graph, kind=kind))

    def cancel(self, job: Job | str) -> Job:
        return Job.of(self.request("POST", f"{_path_of(job)}/cancel"))

    def set_alias(self, name: str, job: Job | str) -> None:
        self.request("PUT", f"/aliases/{in_path(name)}", {"job": job})

    # Queries. With no `job`, the service takes the newest result of the kind, if only one graph has any.

    def about(
        self,
        route: Literal["embeddings", "neighbours", "links", "roles", "classes", "anomalies", "visitors"],
        node: Hashable,
        job: Job | str | None = None,
        **query: Any,
    ) -> Json:
        """The whole reply of `GET /{route}/{node}`, such as a node's role, or its class with the reasons."""
        reply: Json = self.request("GET", f"/{route}/{in_path(node)}", job=job, **query)
        return reply

    def vector(self, node: Hashable, job: Job | str | None = None) -> list[float]:
        vector: list[float] = self.about("embeddings", node, job)["vector"]
        return vector

    def neighbours(
        self,
        node: Hashable,
        job: Job | str | None = None,
        *,
        k: int = 10,
        where: Where = (),
        exclude: Nodes = (),
        among: Job | str | None = None,
        node_type: str | None = None,
        exact: bool = False,
    ) -> list[Hit]:
        """The `k` nearest nodes by cosine, best first: in this job's result, or `among` another of the same space."""
        options = {"k": k, "where": as_texts(where), "exclude": as_texts(exclude), "type": node_type, "exact": exact}
        if among is None:
            return self._search("neighbours", node, job, options)
        reply = self.about("neighbours", node, job, **options, **{"in": among})
        _warn(reply["warnings"])
        return hits_in(reply["neighbours"])

    def neighbours_of_vector(
        self,
        vector: Iterable[float],
        job: Job | str | None = None,
        *,
        k: int = 10,
        where: Where = (),
        exclude: Nodes = (),
        node_type: str | None = None,
        exact: bool = False,
    ) -> list[Hit]:
        options = {"k": k, "where": as_texts(where), "exclude": as_texts(exclude), "type": node_type, "exact": exact}
        reply = self.request("POST", "/neighbours", {"job": job, "vector": vector, **options})
        _warn(reply["warnings"])
        return hits_in(reply["neighbours"])

    def links(
        self, node: Hashable, job: Job | str | None = None, *, k: int = 10, where: Where = (), exclude: Nodes = ()
    ) -> list[Hit]:
        """The `k` likeliest links of the node, with their probabilities."""
        return self._search("links", node, job, {"k": k, "where": as_texts(where), "exclude": as_texts(exclude)})

    def score_pairs(self, pairs: Iterable[Nodes], job: Job | str, *, skip_unknown: bool = False) -> list[float | None]:
        """Cosines or probabilities, by the kind of job. With `skip_unknown`, a pair with an unknown id gives None."""
        rows = pairs.itertuples(index=False) if hasattr(pairs, "itertuples") else pairs
        body = {"job": job, "pairs": map(as_texts, rows), "skip_unknown": skip_unknown}
        scores: list[float | None] = self.request("POST", "/links/score", body)["scores"]
        return scores

    def infer(
        self, node: Hashable, job: Job | str | None = None, *, edges: Any = (), features: Any = None, **options: Any
    ) -> Json:
        """What the job would say of a node that its graph lacks, or of a known node with more edges.

        An edge is a pair, or a dictionary or a data frame's row with `source`, `target`, and any `weight` and `time`.
        `features` has the node's values by name. `options` are those of `POST /infer`, such as `k` or `where`.
        """
        filters = {name: as_texts(options.pop(name, ())) for name in ("where", "exclude")}
        options["type"] = options.pop("node_type", options.get("type"))
        body = {"job": job, "node": str(node), "edges": as_cells(edges), "features": as_cells(features)}
        reply: Json = self.request("POST", "/infer", body | filters | options)
        _warn(reply["warnings"])
        return reply

    # Tables

    def table(self, job: Job | str, name: str | None = None) -> "pd.DataFrame":
        """One of a job's tables; by default its first. `attrs` has the `job`, the `graph` and any `space`."""
        try:
            import pyarrow.parquet
        except ImportError:
            raise ImportError("Tables need pandas and pyarrow. Install honestone-client[pandas].") from None

        if name is None:
            job = self.job(job)  # which also fixes an alias, lest it move between the two requests
            if not job.tables:
                raise ConflictError(f"Job {job.id} has no tables, since its status is {job.status}.")
            name = job.tables[0]
        content = self._connection.send("GET", f"{_path_of(job)}/files/{in_path(name)}.parquet", httpx.Response.read)
        table = pyarrow.parquet.read_table(io.BytesIO(content or b""))
        frame: pd.DataFrame = table.to_pandas()
        frame.attrs = {key.decode(): value.decode() for key, value in (table.schema.metadata or {}).items()}
        return frame

    def download(self, job: Job | str, name: str, path: str | os.PathLike[str]) -> None:
        """Stream a table to a file, in the format of its extension. A file there is kept until the new one is whole."""
        path = Path(path)
        partial_file = path.with_name(f".{path.name}.{os.getpid()}")
        try:
            address = f"{_path_of(job)}/files/{in_path(name + path.suffix.lower())}"
            self._connection.send("GET", address, partial(_save, partial_file))
            partial_file.replace(path)
        finally:
            partial_file.unlink(missing_ok=True)

    def _search(self, route: str, node: Hashable, job: Job | str | None, options: Json) -> list[Hit]:
        """As a batch of one, since a long `exclude` would not fit in a URL."""
        reply = self.request("POST", f"/{route}/lookup", {"job": job, "nodes": [str(node)], **options})
        if reply["unknown"]:
            raise error_for("not_found", f"Graph {reply['graph']} has no node {str(node)!r}. Ids are case-sensitive.")
        _warn(reply["warnings"], depth=2)
        return hits_in(reply["results"][0][route])

    def _pages(self, path: str, **query: Any) -> Iterator[Json]:
        page = self.request("GET", path, **query)
        yield from page["items"]
        while page["next"]:
            page = self.request("GET", path, cursor=page["next"], **query)
            yield from page["items"]


def _path_of(job: Job | str) -> str:
    return f"/jobs/{in_path(id_of(job))}"


def _succeeded(job: Job) -> Job:
    if job.status == "cancelled":
        raise JobCancelledError(f"Job {job.id} was cancelled.")
    if job.status == "failed":
        raise error_for(job.reply["error_code"] or "unexpected", f"Job {job.id} failed. {job.reply['error']}")
    return job


def _save(path: Path, reply: httpx.Response) -> None:
    with path.open("wb") as file:
        file.writelines(reply.iter_bytes())


def _warn(messages: list[str], depth: int = 1) -> None:
    """`depth` counts the client's own calls above this one, so that a warning points at the user's line."""
    for message in messages:
        warnings.warn(message, stacklevel=2 + depth)
