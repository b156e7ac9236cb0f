"""Node-link JSON, as NetworkX, D3, Cytoscape, graphology and vis.js write it."""

import json
from collections.abc import Hashable

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, starts_with
from honestone.readers.formats.network import Attributes, Edge, Network, network_reader
from honestone.readers.tables.vocabulary import find_ends

_KEY_ATTRIBUTES = ("id", "key", "name", "label")  # what links may refer to nodes by, in order of preference
_NOT_NODE_LINK = (
    "Node-link JSON is an object with a list of `nodes`, and a list of `links` or `edges`. This JSON is laid out in "
    "another way. Write it with NetworkX's `node_link_data` or pandas' `to_json(orient='records')`, or as CSV."
)


class _Number(str):
    """A JSON number, kept as it was written so that no digit of an id is lost."""


def parse_node_link(content: str) -> Network:
    document = _parse_json(content)
    if isinstance(document, list):
        document = {"edges": document}
    if not isinstance(document, dict):
        raise InputError(_NOT_NODE_LINK)
    body = document.get("elements", document)  # Cytoscape puts the graph under `elements`
    if not isinstance(body, dict):
        raise InputError(_NOT_NODE_LINK)
    node_items, link_items = body.get("nodes", []), body.get("links", body.get("edges"))
    if not isinstance(node_items, list) or not isinstance(link_items, list):
        raise InputError(_NOT_NODE_LINK)

    listed = [_flattened(item) if isinstance(item, dict) else {"id": item} for item in node_items]
    edges = [_edge(link, number) for number, link in enumerate(link_items, 1)]
    key = _key_attribute(listed, [str(end) for source, target, _ in edges for end in (source, target)])
    nodes = _nodes_by_position(listed) if key is None else _nodes_by_key(listed, key)
    directed = document.get("directed") is True or _graphology_type(document) in ("directed", "mixed")
    is_arc = [_is_arc(attributes, directed) for _, _, attributes in edges]
    return Network(nodes, edges, directed).with_directions(is_arc)


def _graphology_type(document: Attributes) -> object:
    return options.get("type") if isinstance(options := document.get("options"), dict) else None


def _is_arc(attributes: Attributes, by_default: bool) -> bool:
    """A link's own `directed` or `undirected` overrules the graph's, and is taken out of its attributes."""
    for name in ("directed", "undirected"):
        if isinstance(attributes.get(name), bool):
            return attributes.pop(name) == (name == "directed")
    return by_default


def _parse_json(content: str) -> object:
    try:
        return json.loads(content, parse_int=_Number, parse_float=_Number)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON ({error.msg}). The file may be cut off.") from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply to be a graph.") from None


def _key_attribute(listed: list[Attributes], ends: list[str]) -> str | None:
    """The attribute by which links refer to nodes, or None if they give positions in the list of nodes."""
    if not listed:
        return "id"
    distinct_ends = set(ends)
    for key in _KEY_ATTRIBUTES:
        if all(key in node for node in listed) and distinct_ends <= {str(node[key]) for node in listed}:
            return key
    # If the ids are numbers, then a link to an unknown number is a mistake and not a position.
    has_numeric_ids = any(isinstance(node.get("id"), _Number) for node in listed)
    if distinct_ends <= {str(position) for position in range(len(listed))} and not has_numeric_ids:
        return None
    known = {str(value) for node in listed for value in node.values()}
    unknown = next((end for end in ends if end not in known), ends[0])
    raise InputError(f"A link names the node {unknown!r}, which is not among the `nodes`. Add it, or remove the link.")


def _nodes_by_key(listed: list[Attributes], key: str) -> dict[Hashable, Attributes]:
    nodes: dict[Hashable, Attributes] = {_as_id(node[key], "node"): node for node in listed}
    if len(nodes) < len(listed):
        raise InputError(f"Two of the `nodes` have the same `{key}`, so links to them are ambiguous.")
    return nodes


def _nodes_by_position(listed: list[Attributes]) -> dict[Hashable, Attributes]:
    if any("id" in node for node in listed):  # no link uses these ids, so they serve as labels
        listed = [{"label": node.get("id")} | node for node in listed]
    return {str(position): node for position, node in enumerate(listed)}


def _edge(link: object, number: int) -> Edge:
    if isinstance(link, list) and len(link) in (2, 3):
        link = dict(zip(("source", "target", "weight"), link, strict=False))
    if isinstance(link, list):
        raise InputError(
            f"Link {number} is a list of {len(link)} items. If this is an `edge_index`, save its transpose."
        )
    attributes = _flattened(link) if isinstance(link, dict) else {}
    names = list(attributes)
    if "source" in attributes and "target" in attributes:
        end_names = ["source", "target"]
    elif positions := find_ends(names):
        end_names = [names[position] for position in positions]
    else:
        raise InputError(f"Link {number} has no `source` and `target`.")
    source, target = (_as_id(attributes.pop(name), f"end of link {number}") for name in end_names)
    return source, target, attributes


def _as_id(value: object, noun: str) -> str:
    if isinstance(value, dict):  # D3 puts the nodes themselves into the links
        value = value.get("id")
    if not isinstance(value, str | list):  # NetworkX writes a tuple node as a list
        raise InputError(f"One {noun} is {json.dumps(value)}, and an id is a string or a number.")
    return str(value)


def _flattened(item: Attributes) -> Attributes:
    """Lift the attributes that Cytoscape nests under `data`, and graphology under `attributes`."""
    nested = [value for name in ("data", "attributes") if isinstance(value := item.get(name), dict)]
    outer = {name: value for name, value in item.items() if value not in nested}
    return nested[0] | outer if nested else outer


NODE_LINK = FileFormat(
    "node-link",
    read_edges=network_reader("node-link", parse_node_link),
    has_signature=starts_with(r'\s*(\{\s*["}]|\[\s*[\[{])'),  # an object, or a list of objects or of lists
)
