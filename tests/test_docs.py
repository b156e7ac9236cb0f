"""The manual's examples, as they are printed. Blocks marked `sh` or `pycon` are run; those marked `bash` are not."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

import honestone
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions
from honestone.readers.options import ReadOptions
from honestone.tasks.stitching.options import StitchOptions
from honestone_app.settings import Settings
from tests.support.servers import program
from tests.support.shell import check_script

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
ADDRESS = "http://127.0.0.1:8000"


def blocks(page, language):
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text(), re.DOTALL | re.MULTILINE))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "(?:sh|pycon)")])
def test_a_pages_examples_run(page, api, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(
        blocks(page, "pycon").replace(ADDRESS, api.address), {}, page, None, None
    )
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session).failed == 0

    if ADDRESS in (script := blocks(page, "sh")):
        program("curl"), program("jq")
        script = script.replace(ADDRESS, api.address)
    check_script(script)


def test_a_scripts_commands_give_their_output_and_status():
    check_script(f'[ "$(honestone --version)" = {honestone.__version__} ]')
    with pytest.raises(AssertionError, match="'no such file' does not exist"):
        check_script("honestone roles 'no such file' | cat")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", PAGES[page].read_text())
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_every_setting_and_option_is_described():
    manual = "".join(path.read_text() for path in PAGES.values())
    options = [
        name for model in (ReadOptions, HoneOptions, GraphstoneOptions, StitchOptions) for name in model.model_fields
    ]
    names = [*options, *(f"HONESTONE_{name.upper()}" for name in Settings.model_fields)]
    assert [name for name in names if f"`{name}" not in manual] == []
