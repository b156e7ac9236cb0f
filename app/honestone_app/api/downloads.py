"""What a download says of itself: where its table came from, and what to call the file."""

import re
from urllib.parse import quote

from honestone.exports import Origin

MAX_STEM_CHARACTERS = 50  # of up to four bytes each, and a file's name has at most 255

ORIGIN_HEADERS = {
    name: {"description": description, "schema": {"type": "string"}}
    for name, description in (
        ("Honestone-Job", "The job's id, even if it was asked for by an alias."),
        ("Honestone-Graph", "The graph's id."),
        ("Honestone-Space", "If the result rests on vectors. Two vectors are comparable when this is equal."),
    )
}

_FILE_ENDINGS = re.compile(r"(\.[a-zA-Z][a-zA-Z0-9]{1,7}){1,2}$")  # such as `.csv.gz`


def download_headers(origin: Origin, file: str, graph_name: str | None) -> dict[str, str]:
    """With `graph_name`, the file is named after its graph. That is a user's text, so only its words are kept."""
    disposition = f'attachment; filename="{file}"'
    if graph_name and (stem := _stem(graph_name)):
        disposition += f"; filename*=UTF-8''{quote(f'{stem}-{file}')}"
    return {"Content-Disposition": disposition} | {f"Honestone-{key.title()}": value for key, value in origin.items()}


def _stem(graph_name: str) -> str:
    """Letters and digits of any script, with hyphens between."""
    return "-".join(re.findall(r"\w+", _FILE_ENDINGS.sub("", graph_name)))[:MAX_STEM_CHARACTERS].rstrip("-")
