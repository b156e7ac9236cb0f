"""A real S3 server, SeaweedFS, on loopback ports. Tests ask for the fixture `object_store`."""

import json
import os
import secrets
from contextlib import contextmanager
from unittest.mock import patch

import psutil
from pyarrow import fs

from tests.support.servers import eventually, free_port, frozen, kill, program

BUCKET = "honestone"
KEY = "dummy"
PORT_FLAGS = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]


class ObjectStore:
    def __init__(self, folder):
        self._weed, self._folder = program("weed"), folder
        self._ports = {}
        while len(set(self._ports.values())) < len(PORT_FLAGS):
            self._ports = {flag: free_port() for flag in PORT_FLAGS}
        self.endpoint = f"http://127.0.0.1:{self._ports['s3.port']}"
        self.environment = {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": KEY,
            "AWS_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        self.filesystem, self.process = None, self._start()

    def close(self):
        kill(self.process)

    @contextmanager
    def in_use(self):
        """Meanwhile this process, and those that it starts, have the server's `AWS_*` variables and no others."""
        others = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
        with patch.dict(os.environ, others | self.environment, clear=True):
            self.filesystem = fs.S3FileSystem(
                endpoint_override=self.endpoint,
                region="us-east-1",
                allow_bucket_creation=True,
                allow_delayed_open=True,
                request_timeout=60,
                retry_strategy=fs.AwsStandardS3RetryStrategy(1),
            )
            eventually(self._takes_objects, 120)
            yield self

    def new_url(self):
        """Of an empty prefix."""
        return f"s3://{BUCKET}/{secrets.token_hex(4)}"

    def put(self, url, content):
        with self.filesystem.open_output_stream(url.removeprefix("s3://"), compression=None) as stream:
            stream.write(content)

    def get(self, url):
        with self.filesystem.open_input_stream(url.removeprefix("s3://"), compression=None) as stream:
            return stream.read()

    def sizes(self, url):
        """The bytes of each object under a prefix, by the rest of its key."""
        prefix = url.removeprefix("s3://")
        found = self.filesystem.get_file_info(fs.FileSelector(prefix, allow_not_found=True, recursive=True))
        return {entry.path.removeprefix(f"{prefix}/"): entry.size for entry in found if entry.is_file}

    def frozen(self):
        return frozen(self.process)

    def _start(self):
        identity = {"name": KEY, "credentials": [{"accessKey": KEY, "secretKey": KEY}], "actions": ["Admin"]}
        (self._folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        flags = self._ports | {
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "dir": ".",
            "master.peers": "none",  # so that it holds no election
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 1024,
            "volume.max": 64,
            "filer.localSocket": "filer.sock",
            "s3": "true",
            "s3.config": "s3.json",
            "s3.localSocket": "s3.sock",
            "s3.port.iceberg": 0,
        }
        command = [self._weed, "server", *(f"-{name}={value}" for name, value in flags.items())]
        environment = os.environ | self.environment | {"WEED_MASTER_VOLUME_GROWTH_COPY_1": "1"}  # and not seven
        with (self._folder / "log").open("ab") as log:
            return psutil.Popen(command, cwd=self._folder, env=environment, stdout=log, stderr=log)

    def _takes_objects(self):
        assert self.process.poll() is None, (self._folder / "log").read_text()
        try:
            self.filesystem.create_dir(BUCKET)
            for _ in range(2):  # SeaweedFS 4.18 takes a first object, and then none until it is 15 s old
                self.put(f"s3://{BUCKET}/ready", b"ready")
        except OSError:
            return False
        return True
