"""`scripts/install.py` must send uv where pip would go."""

import os
import re
import subprocess
import sys

from scripts.install import variables_for_uv


def test_pips_own_listing_is_translated(tmp_path):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = https://global.example/simple\nfind-links =\n  /one\n  /two\n"
        "[install]\nindex-url = https://install.example/simple?key=a\n[download]\nproxy = https://unused.example\n"
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    environment |= {"PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "PIP_EXTRA_INDEX_URL": "file:///a file:///b"}
    listing = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], env=environment, text=True)
    ours = "\n".join(re.findall(r".*(?:\.example|/one|///a).*", listing))  # the machine may have settings too
    assert variables_for_uv(ours) == {
        "UV_DEFAULT_INDEX": "https://install.example/simple?key=a",
        "UV_FIND_LINKS": "/one,/two",
        "UV_INDEX": "file:///a file:///b",
        "UV_INDEX_STRATEGY": "unsafe-best-match",
    }


def test_the_environment_overrides_the_files():
    listing = ":env:.index-url='https://env.example'\ninstall.index-url='https://file.example'\n"
    assert variables_for_uv(listing)["UV_DEFAULT_INDEX"] == "https://env.example"


def test_a_setting_that_uv_would_ignore_leaves_the_work_to_pip():
    assert variables_for_uv("global.no-index='true'\n") is None
    assert variables_for_uv("global.disable-pip-version-check='true'\n") is not None
