"""The explorer page and its files."""

from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles

FOLDER = Path(__file__).parents[1] / "explorer"
# The page holds an API key and shows users' text, so it may load and run nothing but its own files.
HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'", "Cache-Control": "no-cache"}


class _FreshFiles(StaticFiles):
    """A browser must ask whether each module has changed, or after an upgrade it would mix old ones with new."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(HEADERS)
        return response


def add_explorer(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    def explorer_page() -> FileResponse:
        return FileResponse(FOLDER / "index.html", headers=HEADERS)

    app.mount("/explorer", _FreshFiles(directory=FOLDER))
