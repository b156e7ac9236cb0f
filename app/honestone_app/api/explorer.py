"""The explorer page and its files."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

FOLDER = Path(__file__).parents[1] / "explorer"
# The page holds an API key and shows users' text, so it may load and run nothing but its own files.
HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'", "Cache-Control": "no-cache"}


def add_explorer(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    def explorer_page() -> FileResponse:
        return FileResponse(FOLDER / "index.html", headers=HEADERS)

    app.mount("/explorer", StaticFiles(directory=FOLDER))
