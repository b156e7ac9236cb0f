"""Clients that misbehave for as long as a block lasts, and one that times queries meanwhile. Each is a process."""

import multiprocessing
import random
import time
from collections.abc import Callable, Iterator, MutableSequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.client import HTTPException

import httpx

from tests.support.client import Api

POLLS, DOWNLOADS = 300, 20
HOLD_SECONDS = 5  # before connections are abandoned, and new ones opened
NULLS = b'{"nodes": [%bnull]}' % (b"null, " * 10**6)
QUERY_PAUSE_SECONDS = 0.02


@dataclass(frozen=True)
class Query:
    started: float
    seconds: float
    succeeded: bool


def abandon(address: str, paths: list[str]) -> None:
    """Ask for each in turn, read nothing, and hang up."""
    api = Api(address)
    while True:
        with suppress(OSError, HTTPException), ExitStack() as connections:
            for path in paths:
                connections.enter_context(api.unread(path))
                time.sleep(HOLD_SECONDS / len(paths))
            time.sleep(HOLD_SECONDS)
        time.sleep(0.1)


def send_oversized_batches(address: str) -> None:
    api = Api(address)
    while True:
        with suppress(httpx.TransportError):
            api.http.post("/embeddings/lookup", content=NULLS, headers={"Content-Type": "application/json"})
        time.sleep(1)


def time_neighbours(address: str, job: str, nodes: list[int], timed: MutableSequence[Query]) -> None:
    api = Api(address)
    while True:
        started, succeeded = time.monotonic(), False
        with suppress(httpx.TransportError):
            succeeded = api.http.get(f"/neighbours/{random.choice(nodes)}", params={"job": job}).is_success
        timed.append(Query(started, time.monotonic() - started, succeeded))
        time.sleep(QUERY_PAUSE_SECONDS)


@contextmanager
def running(*clients: Callable[[], None]) -> Iterator[None]:
    with ExitStack() as stack:
        for client in clients:
            (process := multiprocessing.Process(target=client)).start()
            stack.callback(process.join)
            stack.callback(process.kill)
        yield


@contextmanager
def nuisances(address: str, finished_job: str, unfinished_jobs: list[str]) -> Iterator[None]:
    polls = [f"/jobs/{job}?wait=3600" for job in random.choices(unfinished_jobs, k=POLLS)]
    files = [f"/jobs/{finished_job}/files/embeddings.{form}" for form in ("csv", "xlsx") * (DOWNLOADS // 2)]
    abandoning = (partial(abandon, address, paths) for paths in (polls, files))
    with running(*abandoning, partial(send_oversized_batches, address)):
        yield


@contextmanager
def timed_queries(address: str, job: str, nodes: list[int]) -> Iterator[list[Query]]:
    """The list is filled when the block ends."""
    queries: list[Query] = []
    with multiprocessing.Manager() as manager:
        timed = manager.list()
        with running(partial(time_neighbours, address, job, nodes, timed)):
            yield queries
        queries += timed[:]
