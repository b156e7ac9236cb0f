"""The manual's examples, run as they are printed. "Writing the manual" in docs/README.md has the rules."""

import doctest
import re
import shutil

import pytest

import honestone
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneOptions
from honestone.readers.options import ReadOptions
from honestone.tasks.stitching.options import StitchOptions
from honestone_app.settings import Settings
from tests.support.manual import PAGES, ROOT, anchors, blocks, matches, prose
from tests.support.servers import program
from tests.support.shell import Shell

ADDRESS = "http://127.0.0.1:8000"
TEXTS = {page: path.read_text() for page, path in PAGES.items()}


class Checker(doctest.OutputChecker):
    def __init__(self, block):
        self._block = block

    def check_output(self, want, got, optionflags):
        return matches(want, got, self._block.is_approximate)


def run_python(block, code, names, page):
    session = doctest.DocTestParser().get_doctest(code, names, page, page, block.line)
    assert session.examples, f"{page}:{block.line} has no >>> prompt"
    outcome = doctest.DocTestRunner(Checker(block), verbose=False).run(session, clear_globs=False)
    assert outcome.failed == 0, f"{page}:{block.line}"
    return session.globs


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("page", [page for page in PAGES if any(block.is_run for block in blocks(TEXTS[page]))])
def test_a_pages_examples_print_what_it_shows(page, request, tmp_path, monkeypatch):
    examples = [block for block in blocks(TEXTS[page]) if block.is_run]
    all_code = "".join(block.code for block in examples)
    if re.search(r"\b(curl|jq)\b", all_code):
        program("curl"), program("jq")
    address = request.getfixturevalue("api").address if ADDRESS in all_code else ADDRESS
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    names = {}
    with Shell() as shell:
        for block in examples:
            code = block.code.replace(ADDRESS, address)
            if block.language == "pycon":
                names = run_python(block, code, names, page)
            else:
                printed = shell.run(code)
                is_shown = matches(block.output, printed, block.is_approximate)
                assert is_shown, f"The `text` block after {page}:{block.line} must show this:\n{printed}"


@pytest.mark.parametrize("page", PAGES)
def test_a_block_that_is_not_run_here_says_why(page):
    for block in blocks(TEXTS[page]):
        if runner := re.fullmatch(r"run by (\S+)", block.note):
            assert PAGES[page].name in (ROOT / runner[1]).read_text(), f"{runner[1]} does not read {page}"
        else:
            assert block.is_run or re.fullmatch(r"not run: \w+ .+", block.note), (
                f"Put <!-- not run: REASON --> or <!-- run by tests/FILE --> before {page}:{block.line}"
            )


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    def exists(file, anchor):
        target = PAGES[page].parent / file if file else PAGES[page]
        return target.exists() and (not anchor or anchor in anchors(target.read_text()))

    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(TEXTS[page]))
    assert [link for link in links if not exists(*link)] == []


def test_the_benchmarks_that_are_cited_exist():
    cited = set(re.findall(r"python -m\s+benchmarks\.(\w+)", "".join(TEXTS.values())))
    assert cited
    assert cited - {path.stem for path in (ROOT / "benchmarks").iterdir()} == set()


def test_every_setting_and_option_is_described():
    manual = "".join(TEXTS.values())
    options = [
        name for model in (ReadOptions, HoneOptions, GraphstoneOptions, StitchOptions) for name in model.model_fields
    ]
    names = [*options, *(f"HONESTONE_{name.upper()}" for name in Settings.model_fields)]
    assert [name for name in names if f"`{name}" not in manual] == []


def test_a_shell_keeps_its_variables_and_fails_with_a_command():
    with Shell() as shell:
        assert shell.run("VERSION=$(honestone --version)") == ""
        assert shell.run("echo $VERSION") == f"{honestone.__version__}\n"
        with pytest.raises(AssertionError, match="'no such file' does not exist"):
            shell.run("honestone roles 'no such file' | cat; echo carried on")


@pytest.mark.parametrize(
    ("shown", "printed", "exactly", "approximately"),
    [
        ("a  b\n", "a\nb", True, True),
        ("a ... d", "a b c d", True, True),
        ("", "a warning", False, False),
        ("a ...", "b a", False, False),
        ("recall 0.61 ...", "recall 0.598 of 1,000", False, True),
        ("recall 0.61", "recall 0.50", False, False),
        ("1,000 visitors", "1,020 visitors", False, True),
        ("12 nodes", "13 nodes", False, False),
        ("hub-100 and u100", "hub-101 and u100", False, False),
    ],
)
def test_output_is_compared_with_what_is_shown(shown, printed, exactly, approximately):
    assert (matches(shown, printed), matches(shown, printed, is_approximate=True)) == (exactly, approximately)
