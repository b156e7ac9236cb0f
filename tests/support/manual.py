"""The manual's pages, their blocks of code, and whether a command printed what a page shows."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path
    for path in (ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/**/*.md")))
}

# A model's figures differ a little between processors, so those of an `approximate` block may be this far out.
RELATIVE_TOLERANCE, FRACTION_TOLERANCE = 0.05, 0.05

_BLOCK = re.compile(
    r"^(?:<!-- (?P<note>[^\n]*) -->\n+)?"
    r" *```(?P<info>[^\n]*)\n(?P<code>.*?)^ *```\n"
    r"(?:\n```(?P<output_info>text[^\n]*)\n(?P<output>.*?)^```\n)?",
    re.DOTALL | re.MULTILINE,
)
_NUMBER = r"(?<![\w.-])(-?\d+(?:,\d{3})*(?:\.\d+)?)(?!\w)"


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    code: str
    output: str  # the `text` block that follows
    is_approximate: bool
    note: str  # the comment before it

    @property
    def is_run(self):
        return self.language in ("sh", "pycon") and not self.note


def blocks(text):
    return [
        Block(
            line=text.count("\n", 0, found.start("code")),
            language=found["info"].partition(" ")[0],
            code=found["code"],
            output=found["output"] or "",
            is_approximate="approximate" in found["info"] + (found["output_info"] or ""),
            note=found["note"] or "",
        )
        for found in _BLOCK.finditer(text)
    ]


def prose(text):
    return _BLOCK.sub("", text)


def anchors(text):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def matches(shown, printed, is_approximate=False):
    """Spacing does not count, and `...` stands for any text."""
    start, end = "\N{START OF TEXT}", "\N{END OF TEXT}"
    shown, printed = (start + " ".join(text.split()) + end for text in (shown, printed))
    position = 0
    for piece in re.split(r" ?\.\.\. ?", shown):
        parts = re.split(_NUMBER, piece) if is_approximate else [piece]
        candidates = re.compile(_NUMBER.join(map(re.escape, parts[::2]))).finditer(printed, position)
        found = next((found for found in candidates if all(map(_is_close, parts[1::2], found.groups()))), None)
        if found is None:
            return False
        position = found.end()
    return True


def _is_close(shown, printed):
    margin = FRACTION_TOLERANCE if "." in shown else 0
    shown, printed = (float(number.replace(",", "")) for number in (shown, printed))
    return math.isclose(shown, printed, rel_tol=RELATIVE_TOLERANCE, abs_tol=margin)
