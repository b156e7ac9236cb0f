"""A generated web log to try stitching on. Its people share homes and offices, and lose their cookies."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import combine, hexadecimal
from honestone.numerics.arrays import Ints

START = np.datetime64("2025-03-01T00:00:00")
HOME, OFFICE, PHONE = range(3)


def example_log(people: int = 1500, seed: int = 0, days: int = 30, logins: float = 0.6) -> tuple[pa.Table, pa.Table]:
    """The events, and each session's true person. Half of the people have accounts, and log in this often."""
    rng = np.random.default_rng(seed)
    person = np.arange(people).repeat(rng.geometric(0.2, people))
    count = len(person)
    hour = (rng.uniform(7, 23, people)[person] + rng.normal(0, 3, count)) % 24
    start = rng.integers(days, size=count) * 86400 + (hour * 3600).astype(int)
    start = start[np.lexsort((start, person))]

    place = rng.choice(3, count, p=[0.55, 0.25, 0.2])
    homes, offices = rng.integers(2 * people, size=people), rng.integers(people // 40 + 1, size=people)
    carriers = rng.integers(people // 100 + 1, size=count)
    address = np.choose(place, [homes[person], offices[person], carriers]) + (place << 22)
    device = 3 * person + np.where(place == HOME, rng.choice([HOME, PHONE], count, p=[0.6, 0.4]), place)
    browser = (rng.zipf(1.4, 3 * people) % 150)[device]
    by_device = np.argsort(device, kind="stable")
    cookie = np.empty(count, np.int64)
    cookie[by_device] = np.cumsum((rng.random(count) < 0.25) | (np.diff(device[by_device], prepend=-1) > 0))

    session = np.arange(count).repeat(rng.geometric(0.2, count))
    pages = 3 * people
    habits = (rng.zipf(1.15, (people, 5)) % pages)[person[session], rng.integers(5, size=len(session))]
    page = np.where(rng.random(len(session)) < 0.4, habits, rng.zipf(1.15, len(session)) % pages)
    step = np.arange(len(session)) - np.searchsorted(session, session)
    time = START + start[session] + 45 * step

    ids, names = _token("s", np.arange(count), seed), _text("user-", person)
    logged_in = (rng.random(people) < 0.5)[person] & (rng.random(count) < logins)
    octets = [_text("", address >> shift & 255) for shift in (16, 8, 0)]
    of_sessions = {
        "session": ids,
        "user": pc.if_else(logged_in, names, ""),
        "ip": pc.binary_join_element_wise("10", *octets, "."),
        "user_agent": _text("Browser/", browser),
        "cookie": pc.if_else(rng.random(count) < 0.85, _token("c", cookie, seed), "-"),
    }
    events = pa.table(of_sessions).take(session).add_column(0, "time", pa.array(time))
    events = events.append_column("page", _text("/products/", page)).take(np.argsort(time, kind="stable"))
    return events, pa.table({"session": ids, "person": names})


def _text(prefix: str, numbers: Ints) -> pa.ChunkedArray:
    return pc.utf8_replace_slice(pa.chunked_array([numbers]).cast(pa.string()), 0, 0, prefix)


def _token(prefix: str, numbers: Ints, seed: int) -> pa.ChunkedArray:
    digests = combine(np.full(len(numbers), 256 * seed + ord(prefix)), numbers)
    return pc.utf8_replace_slice(hexadecimal(digests), 0, 4, prefix)
