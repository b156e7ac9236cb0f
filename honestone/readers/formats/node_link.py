"""Node-link JSON, as NetworkX, D3, Cytoscape, graphology and vis.js write it."""

import json
from typing import Any

from honestone.errors import InputError
from honestone.readers.formats.network import Attributes, Network
from honestone.readers.tables.vocabulary import find_ends


class _Number(str):
    """A JSON number, which keeps its digits."""


def read_node_link(content: str) -> Network:
    try:
        document = json.loads(content, parse_int=_Number, parse_float=_Number)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON ({error.msg}). The file may be cut off.") from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply to be a graph.") from None
    body = {"edges": document} if isinstance(document, list) else document
    directed = isinstance(body, dict) and body.get("directed") is True
    body = body.get("elements", body) if isinstance(body, dict) else None
    links = body.get("links", body.get("edges")) if isinstance(body, dict) else None
    if body is None or not isinstance(links, list) or not isinstance(body.get("nodes", []), list):
        raise InputError("Node-link JSON is an object with a list of `nodes`, and a list of `links` or `edges`.")

    listed = [_flat(node) if isinstance(node, dict) else {"id": node} for node in body.get("nodes", [])]
    edges = [_edge(link, number) for number, link in enumerate(links, 1)]
    key = _key(listed, [end for edge in edges for end in edge[:2]])
    nodes = {_id(node[key], "node") if key else str(position): node for position, node in enumerate(listed)}
    if len(nodes) < len(listed):
        raise InputError(f"Two of the `nodes` have the same `{key}`, so links to them are ambiguous.")
    if key is None and any("id" in node for node in listed):  # links give positions, and the ids are the names
        nodes = {position: {"label": node.get("id")} | node for position, node in nodes.items()}
    return Network(nodes, edges, directed)


def _key(listed: list[Attributes], ends: list[str]) -> str | None:
    """The attribute by which links refer to nodes, or None if they give positions."""
    for key in ("id", "key", "name", "label"):
        if all(key in node for node in listed) and (not listed or {str(node[key]) for node in listed} >= set(ends)):
            return key
    positions = set(map(str, range(len(listed))))
    # Numbered nodes with a stray link are not links by position.
    if positions >= set(ends) and not any(isinstance(node.get("id"), _Number) for node in listed):
        return None
    known = {str(value) for node in listed for value in node.values()}
    stray = next((end for end in ends if end not in known), ends[0])
    raise InputError(f"A link names the node {stray!r}, which is not among the `nodes`. Add it, or remove the link.")


def _edge(link: Any, number: int) -> tuple[str, str, Attributes]:
    if isinstance(link, list) and len(link) in (2, 3):
        link = dict(zip(("source", "target", "weight"), link, strict=False))
    own = _flat(link) if isinstance(link, dict) else {}
    names = list(own)
    ends = (names.index("source"), names.index("target")) if {"source", "target"} <= own.keys() else find_ends(names)
    if ends is None:
        raise InputError(f"Link {number} has no `source` and `target`.")
    source, target = (_id(own.pop(names[position]), f"end of link {number}") for position in ends)
    return source, target, own


def _id(value: Any, what: str) -> str:
    value = value.get("id") if isinstance(value, dict) else value  # D3 puts the nodes themselves into the links
    if not isinstance(value, str | list):
        raise InputError(f"One {what} is {json.dumps(value)}, and an id is a string or a number.")
    return str(value)


def _flat(item: Attributes) -> Attributes:
    """Cytoscape keeps everything under `data`, and graphology the attributes under `attributes`."""
    inner = [item[name] for name in ("data", "attributes") if isinstance(item.get(name), dict)]
    return (inner[0] if inner else {}) | {name: value for name, value in item.items() if value not in inner}
