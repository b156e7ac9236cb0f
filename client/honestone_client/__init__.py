"""A client for the honestone service. It needs only httpx, and pandas with pyarrow to read tables."""

from honestone_client import errors
from honestone_client.client import Client
from honestone_client.errors import HonestoneError
from honestone_client.records import Graph, Hit, Job

__all__ = ["Client", "Graph", "Hit", "HonestoneError", "Job", "errors"]
