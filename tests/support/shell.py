"""Run a script in bash, with its `honestone` commands in this process, where they need not import anything again."""

import os
import socket
import subprocess
import tempfile
from contextlib import chdir
from pathlib import Path

from typer.testing import CliRunner

from honestone_app.cli import app

# It sends its folder and arguments, and is sent the exit status. The output comes in files, so pipes work as usual.
RELAY = r"""
honestone() {
    local IFS=$'\x1f' status
    printf '%s\n' "$PWD$IFS$*" >&$RELAY_SOCKET
    read -r status <&$RELAY_SOCKET
    cat "$RELAY_FOLDER/stdout"
    cat "$RELAY_FOLDER/stderr" >&2
    return "$status"
}
"""


def check_script(script):
    """Fail at the first command that does."""
    ours, theirs = socket.socketpair()
    with ours, tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        environment = os.environ | {
            "RELAY_SOCKET": str(theirs.fileno()),
            "RELAY_FOLDER": folder,
            "no_proxy": "127.0.0.1",
        }
        with theirs:
            command = ["bash", "-euo", "pipefail", "-c", RELAY + script]
            shell = subprocess.Popen(command, env=environment, pass_fds=[theirs.fileno()], stderr=errors)
        with ours.makefile() as requests:
            for request in requests:
                ours.sendall(b"%d\n" % _run_command(request, Path(folder)))
        status = shell.wait()
        errors.seek(0)
        assert status == 0, errors.read()


def _run_command(request, output_folder):
    working_folder, *arguments = request.removesuffix("\n").split("\x1f")
    with chdir(working_folder):
        ended = CliRunner().invoke(app, arguments, catch_exceptions=False)
    (output_folder / "stdout").write_bytes(ended.stdout_bytes)
    (output_folder / "stderr").write_bytes(ended.stderr_bytes)
    return ended.exit_code
