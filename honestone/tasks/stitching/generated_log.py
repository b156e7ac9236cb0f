"""A generated web log to try stitching on. Its people share homes and offices, and lose their cookies."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import combine, hexadecimal
from honestone.numerics.arrays import Ints

START = np.datetime64("2025-03-01T00:00:00")
HOME, OFFICE, PHONE = range(3)  # both the places and the three devices that each person has
MEAN_SESSIONS_PER_PERSON = 5
MEAN_EVENTS_PER_SESSION = 5
SECONDS_PER_EVENT = 45
PEOPLE_PER_OFFICE = 40
PEOPLE_PER_CARRIER_ADDRESS = 100
BROWSERS = 150
FAVOURITE_PAGES = 5  # of each person
FAVOURITE_SHARE = 0.4  # of events
ACCOUNT_SHARE = 0.5  # of people
COOKIE_LOSS_SHARE = 0.25  # of sessions, which start with a new cookie
COOKIE_SENT_SHARE = 0.85  # of sessions


def example_log(people: int = 1500, seed: int = 0, days: int = 30, logins: float = 0.6) -> tuple[pa.Table, pa.Table]:
    """Returns the events, and each session's true person. People with accounts log in to `logins` of their sessions."""
    rng = np.random.default_rng(seed)
    person = np.arange(people).repeat(rng.geometric(1 / MEAN_SESSIONS_PER_PERSON, people))  # of each session
    session_count = len(person)
    start = _start_seconds(person, people, days, rng)
    place = rng.choice([HOME, OFFICE, PHONE], session_count, p=[0.55, 0.25, 0.2])
    address = _addresses(person, place, people, rng)
    device_at_home = rng.choice([HOME, PHONE], session_count, p=[0.6, 0.4])
    device = 3 * person + np.where(place == HOME, device_at_home, place)
    browser = (rng.zipf(1.4, 3 * people) % BROWSERS)[device]
    cookie = _cookies(device, rng)

    session = np.arange(session_count).repeat(
        rng.geometric(1 / MEAN_EVENTS_PER_SESSION, session_count)
    )  # of each event
    page = _pages(person[session], people, rng)
    step_in_session = np.arange(len(session)) - np.searchsorted(session, session)
    time = START + start[session] + SECONDS_PER_EVENT * step_in_session

    session_ids, user_names = _tokens("s", np.arange(session_count), seed), _prefixed("user-", person)
    has_account = rng.random(people) < ACCOUNT_SHARE
    logged_in = has_account[person] & (rng.random(session_count) < logins)
    sends_cookie = rng.random(session_count) < COOKIE_SENT_SHARE
    octets = [_prefixed("", address >> shift & 255) for shift in (16, 8, 0)]
    session_columns = {
        "session": session_ids,
        "user": pc.if_else(logged_in, user_names, ""),
        "ip": pc.binary_join_element_wise("10", *octets, "."),
        "user_agent": _prefixed("Browser/", browser),
        "cookie": pc.if_else(sends_cookie, _tokens("c", cookie, seed), "-"),
    }
    events = pa.table(session_columns).take(session).add_column(0, "time", pa.array(time))
    events = events.append_column("page", _prefixed("/products/", page)).take(np.argsort(time, kind="stable"))
    return events, pa.table({"session": session_ids, "person": user_names})


def _start_seconds(person: Ints, people: int, days: int, rng: np.random.Generator) -> Ints:
    """Each person has a usual hour, and their sessions are in order of time."""
    usual_hour = rng.uniform(7, 23, people)
    hour = (usual_hour[person] + rng.normal(0, 3, len(person))) % 24
    start: Ints = rng.integers(days, size=len(person)) * 86400 + (hour * 3600).astype(int)
    return start[np.lexsort((start, person))]


def _addresses(person: Ints, place: Ints, people: int, rng: np.random.Generator) -> Ints:
    """As 24-bit numbers, whose top two bits are the place. A phone gets a random address each time."""
    homes = rng.integers(2 * people, size=people)
    offices = rng.integers(people // PEOPLE_PER_OFFICE + 1, size=people)
    carriers = rng.integers(people // PEOPLE_PER_CARRIER_ADDRESS + 1, size=len(person))
    addresses: Ints = np.choose(place, [homes[person], offices[person], carriers]) + (place << 22)
    return addresses


def _cookies(device: Ints, rng: np.random.Generator) -> Ints:
    by_device = np.argsort(device, kind="stable")
    is_first_on_device = np.diff(device[by_device], prepend=-1) > 0
    cookies = np.empty(len(device), np.int64)
    cookies[by_device] = np.cumsum((rng.random(len(device)) < COOKIE_LOSS_SHARE) | is_first_on_device)
    return cookies


def _pages(person_of_event: Ints, people: int, rng: np.random.Generator) -> Ints:
    page_count, event_count = 3 * people, len(person_of_event)
    favourites = rng.zipf(1.15, (people, FAVOURITE_PAGES)) % page_count
    favourite = favourites[person_of_event, rng.integers(FAVOURITE_PAGES, size=event_count)]
    return np.where(rng.random(event_count) < FAVOURITE_SHARE, favourite, rng.zipf(1.15, event_count) % page_count)


def _prefixed(prefix: str, numbers: Ints) -> pa.ChunkedArray:
    return pc.utf8_replace_slice(pa.chunked_array([numbers]).cast(pa.string()), 0, 0, prefix)


def _tokens(prefix: str, numbers: Ints, seed: int) -> pa.ChunkedArray:
    """Ids that look random: the prefix and twelve hexadecimal digits."""
    digests = combine(np.full(len(numbers), 256 * seed + ord(prefix)), numbers)
    return pc.utf8_replace_slice(hexadecimal(digests), 0, 4, prefix)
