"""What a user agent says of its browser, and whether it is a robot's. ua-parser reads each distinct agent once."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from honestone.numerics.arrays import Flags, Ints
from honestone.readers.logs.attributes import Attribute
from honestone.readers.logs.cells import Cells

UNKNOWN = "Other"  # what ua-parser calls a browser, system or device that it does not know

# ua-parser knows the crawlers of search engines. These add the programs that anyone may run, and the feed readers.
_SCRIPT = re.compile(
    r"^(curl|wget|python|java/|go-http-client|libwww|lwp|ruby|php|guzzle|node|undici|axios|scrapy|postman|"
    r"apache-httpclient|http_request|fetch libfetch)|headless|phantomjs|lighthouse|selenium|puppeteer|playwright",
    re.IGNORECASE,
)
_FEED_READER = re.compile(r"feed ?(fetcher|burner|parser|bin|ly)|\brss\b|\d+ (subscribers|readers)", re.IGNORECASE)
_CONTACT = re.compile(r"\+https?://|\(compatible; (?!MSIE|Konqueror)\w")  # how a polite crawler introduces itself
# `Googlebot` of `Googlebot-Image`. A bare `robot` names nobody, and nor does the end of a URL.
_CRAWLER_NAME = re.compile(r"(?!robot)[^/]{2,}?(bot|spider|crawler|slurp)", re.IGNORECASE)


class Agent(NamedTuple):
    family: str  # such as `Chrome / Android / Samsung SM-G991B`; empty if nothing is known
    is_robot: bool = False
    crawler: str = ""  # its name, if one operator runs it


def parse_agent(text: str) -> Agent:
    """
    >>> parse_agent("Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0").family
    'Firefox / Linux'
    >>> parse_agent("Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)").crawler
    'bingbot'
    """
    import ua_parser  # slow to import, and only logs need it

    parsed = ua_parser.parse(text).with_defaults()
    browser, system, device = parsed.user_agent.family, parsed.os.family, parsed.device.family
    family = " / ".join(part for part in (browser, system, device) if part != UNKNOWN)
    if _SCRIPT.search(text) and not _CONTACT.search(text):
        return Agent(family, is_robot=True)
    links_to_its_owner = system == UNKNOWN and re.search("https?://", text)
    if device == "Spider" or links_to_its_owner or _CONTACT.search(text) or _FEED_READER.search(text):
        name = _CRAWLER_NAME.match(browser)
        return Agent(family, is_robot=True, crawler=name[0] if name else re.sub(r"\d+", "", text))
    return Agent(family)


@dataclass(frozen=True)
class Agents:
    """A column of user agents. `families`, `is_robot` and `crawlers` have an item for each of its distinct values."""

    position: int
    attribute: Attribute
    families: Cells
    is_robot: Flags
    crawlers: Ints  # the digest of the crawler's name, or 0

    @classmethod
    def parse(cls, position: int, attribute: Attribute) -> Self:
        agents = [parse_agent(text) for text in attribute.values.to_arrow().to_pylist()]
        families = Cells.read(pa.chunked_array([[agent.family for agent in agents]], pa.string()), [])
        crawlers = Cells.read(pa.chunked_array([[agent.crawler for agent in agents]], pa.string()), [])
        is_robot = np.array([agent.is_robot for agent in agents], bool)
        return cls(position, attribute, families, is_robot, crawlers.digests)
