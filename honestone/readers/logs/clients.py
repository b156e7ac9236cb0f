"""The visitor's address, among the addresses that a server logs when proxies stand before it.

A field may hold one address or a list, with or without ports. Each proxy adds to the end of a list, so its first
address is the visitor's.
"""

from dataclasses import dataclass
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

MAX_PROXIES_PER_VISITOR = 10  # a content network passes one visitor's requests through several machines
MIN_AGENTS_BEHIND_A_PROXY = 5  # for each address, before a warning that the addresses are not the visitors'

IPV4 = r"\d{1,3}(?:\.\d{1,3}){3}"
_IPV6 = r"(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4})*)?::(?:[0-9a-f]{1,4}:?)*"
_ADDRESS = f"^(?:{IPV4}|{_IPV6})$"
_FIRST_OF_LIST = r'^[\s"(]*(?:(?:unknown|-),\s*)*(?P<item>[^\s,")]*)'
# An IPv6 address without brackets has a port only if the last number cannot be a part of it.
_SURE_PORT = r"^([^:]*|\[.*\]|::ffff:[\d.]+|(?:\w{1,4}:){7}\w{1,4}):\d+$|^(.*[^:]):\d{5}$"
_WRAPPING = r"^\[?(?:::ffff:)?([\d.]{7,15})\]?$|^\[?([^\]%]*)(?:%\w+)?\]?$"  # brackets, a zone, or IPv4 as IPv6
_PRIVATE = r"^(10\.|127\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|169\.254\.|::1$|f[cd]..:|fe80:)"


@dataclass(frozen=True)
class AddressField:
    """One field of a log, on every line."""

    hosts: pa.ChunkedArray  # the first item of each cell, less any port. It may be a name, or `-`
    addresses: pa.ChunkedArray  # the same, but null unless it is an address
    has_lists: bool
    port_count: int = 0  # of different ports

    @classmethod
    def read(cls, cells: pa.ChunkedArray) -> Self:
        distinct = cells.unique()
        items = pc.struct_field(pc.extract_regex(pc.ascii_lower(distinct), _FIRST_OF_LIST), "item")
        hosts = pc.replace_substring_regex(_without_ports(items), _WRAPPING, r"\1\2")
        is_address = pc.match_substring_regex(hosts, _ADDRESS)
        with_ports = items.filter(pc.and_(is_address, pc.match_substring_regex(items, _SURE_PORT)))
        positions = pc.index_in(cells, distinct)
        return cls(
            hosts=pc.take(hosts, positions),
            addresses=pc.take(pc.if_else(is_address, hosts, None), positions),
            has_lists=pc.match_substring(distinct.filter(is_address), ",").true_count > 0,
            port_count=_count(pc.replace_substring_regex(with_ports, ".*:", "")),
        )

    @property
    def likeness_to_visitors(self) -> tuple[bool, bool, int]:
        """A key to sort by. Only proxies write lists, visitors come from outside, and there are many of them."""
        return self.has_lists, not _are_private(self.addresses), _count(self.addresses)

    def is_forwarded_by(self, peers: Self) -> bool:
        """Whether this holds visitors, and not the server itself or those behind it. `peers` are who connected."""
        visitors, proxies = self.addresses.drop_null(), peers.hosts.filter(self.addresses.is_valid())
        is_mostly_names = 2 * len(visitors) < pc.sum(pc.greater(pc.binary_length(self.hosts), 1)).as_py()
        if len(visitors) == 0 or is_mostly_names or peers.has_lists:
            return False
        if 0 < self.port_count < _count(visitors):  # servers share a port, and each browser picks its own
            return False
        if _are_private(visitors) != _are_private(proxies):
            return _are_private(proxies) or (_count(visitors) >= _count(proxies) and self.port_count == 0)
        is_one_server = _count(visitors) == 1 < _count(proxies)
        return not is_one_server and _count(proxies) <= MAX_PROXIES_PER_VISITOR * _count(visitors)


def hidden_visitor_warnings(addresses: pa.ChunkedArray, agents: pa.ChunkedArray) -> list[str]:
    if not _are_private(addresses) or _count(agents) < MIN_AGENTS_BEHIND_A_PROXY * _count(addresses):
        return []
    return [
        f"Every request came from a private address, such as {addresses[0].as_py()}, with many browsers to each. If "
        "that is a proxy, strangers with the same browser count as one visitor. Have the server log X-Forwarded-For."
    ]


def _without_ports(items: pa.Array) -> pa.Array:
    """`2001:db8::1:8080` could be an address, so its last number goes only if the field always has a port."""
    has_port = pc.match_substring_regex(items, _SURE_PORT)
    if has_port.true_count and pc.all(pc.match_substring_regex(items, r"[^:]:\d+$|^-?$")).as_py():
        return pc.replace_substring_regex(items, r":\d+$", "")
    return pc.replace_substring_regex(items, _SURE_PORT, r"\1\2")


def _count(cells: pa.ChunkedArray) -> int:
    return int(pc.count_distinct(cells).as_py())


def _are_private(addresses: pa.ChunkedArray) -> bool:
    return pc.match_substring_regex(addresses.unique(), _PRIVATE).false_count == 0  # type: ignore[no-any-return]
