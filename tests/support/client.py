"""The service as a client sees it."""

import io
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote

import httpx
import numpy as np
import pyarrow.parquet as pq


def as_csv(rows, header="source,target"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def refusal(reply, status, code=None):
    """The `detail` of a problem document with this status, and with this code if one is given."""
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json"), reply.text
    assert reply.json()["status"] == status
    assert reply.json()["code"] == code if code else reply.json()["code"]
    return reply.json()["detail"]


class Api:
    def __init__(self, address):
        self.address = address
        # The address is plain HTTP, and loading the certificates would take longer than most tests do.
        self.http = httpx.Client(base_url=address, timeout=300, trust_env=False, verify=False)

    def call(self, method, path, **options):
        reply = self.http.request(method, path, **options)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def get(self, path, **params):
        return self.call("GET", path, params=params)

    def post(self, path, **body):
        return self.call("POST", path, json=body)

    def about(self, route, node, **params):
        return self.get(f"/{route}/{quote(str(node), safe='')}", **params)

    def try_upload(self, content, filename="edges.csv", tables=None, **fields):
        files = {"file": (filename, content)} | {part: (f"{part}.csv", text) for part, text in (tables or {}).items()}
        return self.http.post("/graphs", files=files, data=fields)

    def upload(self, content, filename="edges.csv", tables=None, **fields):
        reply = self.try_upload(content, filename, tables, **fields)
        assert reply.status_code == 201, reply.text
        return reply.json()

    def status_of_unsent_body(self, path, size):
        """Announce an upload, and send none of it."""
        with closing(HTTPConnection(self.address.removeprefix("http://"), timeout=10)) as connection:
            headers = {"Content-Length": str(size), "Content-Type": "multipart/form-data; boundary=x"}
            connection.request("POST", path, headers={**self.http.headers, **headers})
            return connection.getresponse().status

    def unread(self, path, unsent_bytes=0):
        """An open connection that has asked for this, and reads nothing. With `unsent_bytes`, it posts no JSON yet."""
        connection = HTTPConnection(self.address.removeprefix("http://"), timeout=10)
        headers = {"Content-Length": str(unsent_bytes), "Content-Type": "application/json"}
        connection.request("POST" if unsent_bytes else "GET", path, headers=headers)
        return closing(connection)

    def get_verbatim(self, path):
        """httpx would resolve a `..` in the path before sending it."""
        return self.http.get("/", extensions={"target": path.encode()})

    def graph(self, edges, **options):
        """The id of a graph given as pairs, or as text like `a-b b-c`."""
        pairs = (
            [edge.split("-") for edge in edges.split()]
            if isinstance(edges, str)
            else [list(map(str, e)) for e in edges]
        )
        return self.post("/graphs", edges=pairs, **options)["id"]

    def try_job(self, graph, **params):
        return self.http.post("/jobs", json={"graph": graph, **params})

    def submit(self, graph, **params):
        return self.post("/jobs", graph=graph, **params)["id"]

    def wait(self, job):
        return self.get(f"/jobs/{job}", wait=240)

    def finish(self, graph, **params):
        """The job, once it has succeeded."""
        job = self.wait(self.submit(graph, **params))
        assert job["status"] == "succeeded", job
        return job

    def run(self, graph, **params):
        return self.finish(graph, **params)["id"]

    def failure(self, graph, **params):
        job = self.wait(self.submit(graph, **params))
        assert job["status"] == "failed", job
        return job["error"]

    def table(self, job, name):
        content = self.http.get(f"/jobs/{job}/files/{name}.parquet").raise_for_status().content
        return pq.read_table(io.BytesIO(content)).to_pylist()

    def vectors(self, job):
        return {row["node"]: np.array(row["vector"]) for row in self.table(job, "embeddings")}

    def scores(self, job, *pairs):
        return self.post("/links/score", job=job, pairs=pairs)["scores"]
