"""A real nginx, with the configuration that the manual shows."""

import re
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.servers import eventually, free_port, kill, program

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
NEW_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout honestone.key -out honestone.crt"
)
TEMPORARY_PATHS = " ".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


@contextmanager
def nginx_before(service_address):
    """Gives the service's address through the proxy, and a TLS context that trusts it."""
    nginx, openssl, port = program("nginx"), program("openssl"), free_port()
    folder = Path(tempfile.mkdtemp(prefix="honestone-nginx-"))
    folder.chmod(0o755)  # started by root, its workers run as another user
    subprocess.run([openssl, *NEW_CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
    (server,) = re.findall(r"^```nginx\n(.*?)^```", MANUAL.read_text(), re.DOTALL | re.MULTILINE)
    ours = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl": str(folder), "http://127.0.0.1:8000": service_address}
    for shown, used in ours.items():
        assert shown in server
        server = server.replace(shown, used)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {TEMPORARY_PATHS} {server} }}"
    )
    process = psutil.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])

    def is_listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(is_listening)
        yield f"https://127.0.0.1:{port}/honestone", ssl.create_default_context(cafile=folder / "honestone.crt")
    finally:
        kill(process)
        shutil.rmtree(folder)
