"""The cache of compiled kernels, tried on a tiny package that has a copy of the real `jit.py`."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from honestone.kernels import jit

CALLEE = """
from tiny.jit import intrinsic, serial
from numba.core import types

@serial
def ones():
    return 1

@intrinsic
def tens(typing_context):
    return types.int64(), lambda context, builder, signature, arguments: context.get_constant(types.int64, 10)
"""
CALLER = """
from tiny.callee import ones, tens
from tiny.jit import serial

@serial
def total():
    return tens() + ones()
"""
USER_PROGRAM = """
import json, numba
from tiny.caller import total

@numba.njit(cache=True)
def users_function():
    return 0

users_function()
print(json.dumps({
    "total": total(),
    "kernel_was_cached": bool(total.stats.cache_hits),
    "users_function_was_cached": bool(users_function.stats.cache_hits),
}))
"""
# Permissions would not stop root, who runs the tests in CI.
PROGRAM_THAT_CANNOT_WRITE = """
import errno, json, os, sys

def refuse_writing(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        raise OSError(errno.EROFS, "Read-only file system")

sys.addaudithook(refuse_writing)
from tiny.caller import total
from tiny.uncompiled import ones

print(json.dumps({"total": total() + ones(), "kernel_was_cached": bool(total.stats.cache_hits)}))
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "tiny"
    folder.mkdir()
    shutil.copy(jit.__file__, folder)
    (folder / "callee.py").write_text(CALLEE)
    (folder / "caller.py").write_text(CALLER)
    (tmp_path / "program.py").write_text(USER_PROGRAM)
    return folder


def run_program(package, **settings):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | settings
    # -B, because Python's own cache misses an edit that keeps a file's size and is made within the same second.
    command = [sys.executable, "-B", package.parent / "program.py"]
    process = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def edit(source, old, new):
    source.write_text(source.read_text().replace(old, new))


def cache_files(folder):
    return set(folder.rglob("*.nb[ic]"))


def test_an_edit_recompiles_the_kernels_that_import_the_file_and_nothing_else(package):
    assert run_program(package) == {"total": 11, "kernel_was_cached": False, "users_function_was_cached": False}
    first_files = cache_files(package)

    for source in package.glob("*.py"):
        os.utime(source, (1e9, 1e9))  # a checkout changes the times, and not the contents
    (package / "unrelated.py").write_text(CALLEE)
    assert run_program(package) == {"total": 11, "kernel_was_cached": True, "users_function_was_cached": True}

    edit(package / "callee.py", "return 1", "return 2")
    assert run_program(package) == {"total": 12, "kernel_was_cached": False, "users_function_was_cached": True}

    edit(package / "callee.py", "int64, 10", "int64, 30")
    edit(package / "callee.py", "@serial", "\n\n@serial")  # numba puts a function's line number in its files' names
    assert run_program(package)["total"] == 32
    assert len(cache_files(package)) == len(first_files)
    assert cache_files(package).isdisjoint(first_files)


def test_each_signature_has_a_file_of_its_own_and_there_is_no_index_to_race_for(package, tmp_path):
    (package / "callee.py").write_text(CALLEE + "\n@serial\ndef twice(value):\n    return 2 * value\n")
    program = "from tiny.callee import twice\nprint([twice({}), twice({}), len(twice.stats.cache_hits)])"
    (tmp_path / "program.py").write_text(program.format(1, 0.25))
    assert run_program(package) == [2, 0.5, 0]
    (tmp_path / "program.py").write_text(program.format(0.25, 1))
    assert run_program(package) == [0.5, 2, 2]
    assert [file.suffix for file in cache_files(package)] == [".nbc", ".nbc"]


def test_the_cache_goes_where_numba_is_told_to_put_it(package, tmp_path):
    chosen = tmp_path / "chosen"
    run_program(package, NUMBA_CACHE_DIR=str(chosen))
    first_files = cache_files(chosen)
    assert run_program(package, NUMBA_CACHE_DIR=str(chosen))["kernel_was_cached"]

    edit(package / "callee.py", "return 1", "return 2")
    after_the_edit = run_program(package, NUMBA_CACHE_DIR=str(chosen))
    assert after_the_edit == {"total": 12, "kernel_was_cached": False, "users_function_was_cached": True}
    assert cache_files(tmp_path) == cache_files(chosen)
    assert len(cache_files(chosen)) == len(first_files)


def test_a_cache_that_cannot_be_written_is_still_read(package, tmp_path):
    chosen = {"NUMBA_CACHE_DIR": str(tmp_path / "chosen")}
    run_program(package, **chosen)
    first_files = cache_files(tmp_path)
    (package / "uncompiled.py").write_text(CALLEE)
    (tmp_path / "program.py").write_text(PROGRAM_THAT_CANNOT_WRITE)
    assert run_program(package, **chosen) == {"total": 12, "kernel_was_cached": True}
    assert cache_files(tmp_path) == first_files
