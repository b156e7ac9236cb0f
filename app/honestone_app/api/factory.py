"""What uvicorn calls in each API process."""

from typing import TYPE_CHECKING

from honestone.runtime.start_up import starting_up

if TYPE_CHECKING:
    from fastapi import FastAPI


def start_app() -> "FastAPI":
    with starting_up():
        from honestone_app.api.app import create_app

        app = create_app()
    app.state.stop.listen_for_signals()
    return app
