"""Run scripts in one bash, with their `honestone` commands in this process, where they import nothing again."""

import os
import socket
import subprocess
import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path

from typer.testing import CliRunner

from honestone_app.cli import app

# `honestone` sends its folder and arguments, and is sent the exit status. Its output comes in files, so pipes work as
# usual. An empty line asks for the next script to be run, and another says that it has ended.
RELAY = r"""
honestone() {
    local IFS=$'\x1f' status
    printf '%s\n' "$PWD$IFS$*" >&$RELAY_SOCKET
    read -r status <&$RELAY_SOCKET
    if [ /dev/stdout -ef /dev/stderr ]; then
        cat "$RELAY_FOLDER/both"
    else
        cat "$RELAY_FOLDER/stdout"
        cat "$RELAY_FOLDER/stderr" >&2
    fi
    return "$status"
}
while read -r <&$RELAY_SOCKET; do
    source "$RELAY_FOLDER/script" > "$RELAY_FOLDER/printed" 2>&1
    echo >&$RELAY_SOCKET
done
"""


class Shell:
    """Variables and functions last from one script to the next, as in a terminal."""

    def __enter__(self):
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            self._socket, theirs = socket.socketpair()
            relay = {"RELAY_SOCKET": str(theirs.fileno()), "RELAY_FOLDER": str(self._folder), "no_proxy": "127.0.0.1"}
            with theirs:
                command = ["bash", "-euo", "pipefail", "-c", RELAY]
                stack.enter_context(subprocess.Popen(command, env=os.environ | relay, pass_fds=[theirs.fileno()]))
            stack.enter_context(self._socket)
            self._requests = stack.enter_context(self._socket.makefile())
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    def run(self, script):
        """What the script prints. It fails at the first command that does."""
        (self._folder / "script").write_text(script)
        self._socket.sendall(b"\n")
        while (request := self._requests.readline()).strip():
            self._socket.sendall(b"%d\n" % self._run_command(request))
        printed = (self._folder / "printed").read_text()
        assert request, f"A command failed in:\n{script}\nIt printed:\n{printed}"
        return printed

    def _run_command(self, request):
        working_folder, *arguments = request.removesuffix("\n").split("\x1f")
        with chdir(working_folder):
            ended = CliRunner().invoke(app, arguments, env={"COLUMNS": "100"}, catch_exceptions=False)
        outputs = {"stdout": ended.stdout_bytes, "stderr": ended.stderr_bytes, "both": ended.output_bytes}
        for name, content in outputs.items():
            (self._folder / name).write_bytes(content)
        return ended.exit_code
