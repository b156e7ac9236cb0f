"""The bounded cache of a bucket's folders, which several processes share."""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from honestone.data.storage import read_folder, write_folder
from honestone_app.errors import UnavailableError
from honestone_app.store.backend import Place
from honestone_app.store.bucket.cache import Cache
from tests.support.servers import small_disk

MB = 10**6
HOLD_UNTIL_KILLED = """
import fcntl, os, sys
fcntl.flock(os.open(sys.argv[1], os.O_RDONLY), fcntl.LOCK_SH)
print(flush=True)
input()
"""


def add(cache, name, size=MB):
    with cache.hold(Place(name, "graph")) as entry:
        cache.fill(entry, partial(write_folder, entry.partial, np.ones(size, np.uint8)))


def mapped(cache, name):
    entry = cache.hold(Place(name, "graph"))
    array = read_folder(entry.files, np.ndarray)
    cache.hold_while(array, entry, entry.version())
    return array


def names(cache):
    return "".join(sorted(place.graph for place in cache.places()))


@pytest.fixture
def cache(tmp_path):
    """With room for three entries."""
    return Cache(tmp_path, int(3.5 * MB))


def test_the_entry_that_was_used_longest_ago_is_evicted(cache):
    for name in "abc":
        add(cache, name)
    mapped(cache, "a")
    add(cache, "d")
    assert names(cache) == "acd"
    add(cache, "e", 2 * MB)
    assert names(cache) == "de"


def test_a_mapped_entry_stays_until_it_is_unmapped(cache):
    add(cache, "a", 4 * MB)
    array = mapped(cache, "a")
    add(cache, "b")
    assert (cache.trim(), names(cache)) == (False, "a")
    del array
    assert (cache.trim(), names(cache)) == (True, "")


def test_a_mapped_entry_can_be_read_after_it_is_discarded(cache):
    add(cache, "a")
    array = mapped(cache, "a")
    assert cache.is_intact(array)
    cache.discard(Place("a"))
    assert (names(cache), cache.is_intact(array), array.sum()) == ("", False, MB)


def test_another_process_holds_its_unfinished_entry_until_it_dies(cache, tmp_path):
    with cache.hold(Place("a", "graph")) as entry:
        cache.reserve(entry, {"0-.npy": 3 * MB})
    command = [sys.executable, "-S", "-c", HOLD_UNTIL_KILLED, tmp_path / "a.graph"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        add(cache, "b")
        assert (cache.trim(), names(cache)) == (True, "a")  # the room is kept for what is arriving
        other.kill()
    assert (cache.trim(), names(cache)) == (True, "")


def test_a_file_that_is_cut_short_is_noticed(cache):
    add(cache, "a")
    array = mapped(cache, "a")
    os.truncate(next(cache.folder(Place("a", "graph")).glob("*.npy")), MB // 2)
    assert not cache.is_intact(array)
    add(cache, "a")
    assert (cache.is_intact(array), cache.is_intact(mapped(cache, "a"))) == (False, True)


def test_a_reader_does_not_wait_long_for_another_writer(cache):
    first, second = (cache.hold(Place("a", "graph")) for _ in range(2))
    with first.sole_writer(0), pytest.raises(UnavailableError, match="still being fetched"), second.sole_writer(0.05):
        pass


def test_a_small_disk_evicts_below_the_bound_but_not_in_vain(tmp_path):
    with small_disk(tmp_path, 5 * MB):
        cache = Cache(tmp_path, 100 * MB)
        for name in "abc":
            add(cache, name)
        with cache.hold(Place("d", "graph")) as entry:
            with pytest.raises(OSError, match="No space"):
                cache.reserve(entry, {"0-.npy": 6 * MB})
            assert names(cache) == "abcd"
            cache.reserve(entry, {"0-.npy": int(1.5 * MB)})
            assert names(cache) == "bcd"
