"""`pip install ARGUMENTS` for this Python, but by way of uv, which takes a fifth of the time.

uv does not read pip's configuration, so that is translated for it. pip does the work itself if one of its settings has
no translation, or if uv cannot be had or fails. Add `--no-compile` to leave the bytecode to the first import.
"""

import ast
import os
import subprocess
import sys

PIP = [sys.executable, "-m", "pip"]
SECTIONS = ("global", "install", ":env:")  # each overrides those before it
VARIABLES = {
    "cert": "SSL_CERT_FILE",
    "constraint": "UV_CONSTRAINT",
    "default-timeout": "UV_HTTP_TIMEOUT",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "index-url": "UV_DEFAULT_INDEX",
    "timeout": "UV_HTTP_TIMEOUT",
    "trusted-host": "UV_INSECURE_HOST",
}
WITH_NO_EFFECT_ON_PACKAGES = {"cache-dir", "disable-pip-version-check", "no-cache-dir", "root-user-action"}


def variables_for_uv(listing: str) -> dict[str, str] | None:
    """From what `pip config list` prints. None if uv cannot be made to do as pip would."""
    listed = dict(line.split("=", 1) for line in listing.splitlines())
    settings = {
        name.removeprefix(f"{section}."): ast.literal_eval(value)
        for section in SECTIONS
        for name, value in listed.items()
        if name.startswith(f"{section}.")
    }
    if settings.keys() - VARIABLES.keys() - WITH_NO_EFFECT_ON_PACKAGES:
        return None
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # the best version on any index, which is pip's rule
    for name, value in settings.items():
        if name in VARIABLES:
            variables[VARIABLES[name]] = ("," if name == "find-links" else " ").join(value.split())
    return variables


def install_with_uv(arguments: list[str]) -> bool:
    variables = variables_for_uv(subprocess.check_output([*PIP, "config", "list"], text=True))
    if variables is None or subprocess.call([*PIP, "install", "--quiet", "--only-binary=uv", "uv"]):
        return False
    uv = [sys.executable, "-m", "uv", "pip", "install", "--no-config", "--python", sys.executable, "--compile-bytecode"]
    return subprocess.call([*uv, *arguments], env=os.environ | variables) == 0


if __name__ == "__main__":
    sys.exit(0 if install_with_uv(sys.argv[1:]) else subprocess.call([*PIP, "install", *sys.argv[1:]]))
