"""Run the main job on the copy in FOLDER/venv: python -m tests.support.installed FOLDER"""

import os
import sys
from pathlib import Path
from unittest.mock import patch

from tests.support.servers import Deployment

if __name__ == "__main__":
    os.chdir(folder := Path(sys.argv[1]).resolve())
    with patch("tests.support.servers.BIN", folder / "venv/bin"):
        service = Deployment(folder).start()
    try:
        api = service.api
        job = api.run(api.graph("hub-a hub-b hub-c c-d"))
        assert api.about("neighbours", "a", job=job, k=1)["neighbours"][0]["node"] == "b"
        for page in ("/", "/docs", "/explorer/vendor/d3.js"):
            api.http.get(page).raise_for_status()
    finally:
        service.close()
    print("The installed copy works.")
