"""Store a little of everything in today's format, for later releases to open: python -m tests.stored.make

The archive has a data folder, saved estimators, and the replies that the service gave from that folder.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import honestone
from honestone.data.storage import FORMAT
from tests.support.client import as_csv
from tests.support.events import club_events
from tests.support.servers import Deployment

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = {"dimensions": 8}
TRAINED = {"topics": 2, "walk_length": 4, "training_steps": 20}
LOG = {"session_column": "session", "user_column": "user"}
EVENTS = as_csv(((*row, row[1] % 5 - 1) for row in club_events(1000, clubs=4)), "source,target,time,rating")


def fill(api, log):
    """Returns the requests whose replies are to last."""
    header, *lines = (EXAMPLES / "edges.csv").read_text().splitlines()
    weighted = "\n".join([f"{header},weight", *(f"{line},{len(line)}" for line in lines)])
    nodes = sorted({node for line in lines for node in line.split(",")})
    tables = {
        "labels": (EXAMPLES / "labels.csv").read_text(),
        "features": "\n".join(["node,length", *(f"{node},{len(node)}" for node in nodes)]),
    }
    graph = api.upload(weighted, tables=tables, directed=True, weight_column="weight")["id"]
    sessions = api.upload(log.to_csv(index=False), **LOG)["id"]
    ratings = api.upload(EVENTS, time_column="time", directed=True, weight_column="rating")["id"]
    purchases = api.upload(EVENTS, time_column="time", source_type="user", target_type="item")["id"]
    jobs = {
        "hone-role": api.finish(graph, **SMALL),
        "hone": api.finish(graph, method="hone", **SMALL),
        "graphstone": api.finish(graph, method="graphstone", **SMALL, **TRAINED),
        **{kind: api.finish(graph, kind=kind) for kind in ("motifs", "roles", "classify", "anomalies")},
        "links": api.finish(graph, kind="links", **SMALL),
        "timed-roles": api.finish(ratings, kind="roles"),
        "like": api.finish(ratings, kind="anomalies", like=[1, 2, 3]),
        "forecast": api.finish(ratings, kind="links", **SMALL),
        "buy-again": api.finish(purchases, kind="links", repeats=True, **SMALL),
        "stitch": api.finish(sessions, kind="stitch", min_precision=0.7, **SMALL),
    }
    for alias, job in jobs.items():
        api.call("PUT", f"/aliases/{alias}", json={"job": job["id"]})
    methods = ("hone-role", "hone", "graphstone")
    return [
        *(f"/graphs/{uploaded}" for uploaded in (graph, sessions, ratings, purchases)),
        *(f"/jobs/{job['id']}" for job in jobs.values()),
        *(f"/{route}/stop-1?job={method}" for route in ("embeddings", "neighbours") for method in methods),
        "/roles/hub-0?job=roles",
        "/jobs/roles/members?role=1",
        "/links/gate-0?job=links",
        "/classes/gate-7?job=classify",
        "/roles/1?job=timed-roles",
        "/anomalies/hub-2?job=anomalies",
        "/anomalies/4?job=like",
        "/links/1?job=forecast",
        "/links/user:1?job=buy-again",
        f"/visitors/{jobs['stitch']['summary']['largest_visitors'][0]['session']}?job=stitch",
    ]


def tables_of(api):
    """The first rows of every table."""
    return {
        f"{alias['name']}/{file}": api.table(alias["job"], file.removesuffix(".parquet"))[:5]
        for alias in api.get("/aliases")["items"]
        for file in api.get(f"/jobs/{alias['job']}")["files"]
        if file.endswith(".parquet")
    }


def save_estimators(folder, log):
    edges, embedding = EXAMPLES / "edges.csv", honestone.HONERole(**SMALL)
    fitted = [
        embedding.fit(edges),
        honestone.HONE(**SMALL).fit(edges),
        honestone.GraphSTONE(**SMALL, **TRAINED).fit(edges),
        honestone.Roles().fit(edges),
        honestone.Classifier().fit(edges, labels=EXAMPLES / "labels.csv"),
        honestone.AnomalyDetector().fit(edges, like=["hub-0", "hub-1"]),
        honestone.LinkPredictor(embedding=embedding).fit(edges),
        honestone.Stitcher(min_precision=0.7, embedding=embedding).fit(log, **LOG),
    ]
    for estimator in fitted:
        estimator.save(folder / type(estimator).__name__)
    return {type(estimator).__name__: first_rows(estimator) for estimator in fitted}


def first_rows(estimator):
    return json.loads(estimator.table().head().to_json(orient="records"))


if __name__ == "__main__":
    archive, events = Path(__file__).with_name(f"format-{FORMAT}"), honestone.example_log(people=120)
    assert not archive.with_suffix(".tar.xz").exists(), "A released format is never stored anew."
    with tempfile.TemporaryDirectory() as name:
        service = Deployment(folder := Path(name)).start()
        try:
            replies = {path: service.api.call("GET", path) for path in fill(service.api, events)}
            expected = {"replies": replies, "tables": tables_of(service.api)}
        finally:
            service.server.terminate()
            service.server.wait(30)
        service.log.unlink()
        with closing(sqlite3.connect(service.data / "catalogue.sqlite")) as catalogue:
            catalogue.executescript("UPDATE jobs SET worker = 'worker'; DELETE FROM workers; VACUUM")  # host names
        expected["estimators"] = save_estimators(folder, events)
        (folder / "expected.json").write_text(json.dumps(expected, default=str))
        shutil.make_archive(archive, "xztar", folder, owner="root", group="root")
