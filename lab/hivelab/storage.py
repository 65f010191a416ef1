"""A real HDFS and a real S3 server, on loopback."""

import json
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from .downloads import from_conda_forge
from .paths import HOME
from .warehouse import Warehouse, await_port, free_port

ACCESS_KEY, SECRET_KEY = "lab-access-key", "FAKE-VALUE-of-the-lab"
HDFS = "org.apache.hadoop.hdfs.server"


def serve(cleanup: ExitStack, command: dict[str, Any], port: int, log: Path) -> None:
    out = cleanup.enter_context(log.open("w"))
    server = cleanup.enter_context(subprocess.Popen(**command, stdin=subprocess.DEVNULL, stdout=out, stderr=out))
    cleanup.callback(server.kill)
    await_port(port, server, log)


@contextmanager
def hdfs(warehouse: Warehouse) -> Iterator[tuple[str, Callable[[Path, str], None]]]:
    """Yields its URI, and a function that copies a local folder into it."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        port, data_port = free_port(), free_port()
        site = {
            "fs.defaultFS": f"hdfs://127.0.0.1:{port}",
            "hadoop.tmp.dir": folder,
            "dfs.replication": "1",
            "dfs.namenode.file.close.num-committed-allowed": "1",  # or else closing a file may sleep for 400 ms
            "dfs.datanode.scan.period.hours": "-1",  # the scanner needs a newer Jackson than Hive brings
            "dfs.datanode.hostname": "127.0.0.1",
            "dfs.datanode.address": f"127.0.0.1:{data_port}",
            **{
                f"dfs.{key}": "127.0.0.1:0"
                for key in ("namenode.http-address", "datanode.http.address", "datanode.ipc.address")
            },
        }

        def java(main: str, *args: object) -> dict[str, Any]:
            return warehouse.java("hdfs", site, main, *args)

        def put(source: Path, target: str) -> None:
            subprocess.run(**java("org.apache.hadoop.fs.FsShell", "-put", source, target), check=True)

        for app in ("hdfs", "datanode", "static"):  # the servers refuse to start without their web folders
            (warehouse.dir / "conf-hdfs/webapps" / app).mkdir(parents=True, exist_ok=True)
        subprocess.run(**java(f"{HDFS}.namenode.NameNode", "-format", "-force"), check=True, capture_output=True)
        serve(cleanup, java(f"{HDFS}.namenode.NameNode"), port, warehouse.dir / "namenode.out")
        serve(cleanup, java(f"{HDFS}.datanode.DataNode"), data_port, warehouse.dir / "datanode.out")
        report = java("org.apache.hadoop.hdfs.tools.DFSAdmin", "-report", "-live")
        retry(lambda: b"Live datanodes (1)" in subprocess.run(**report, capture_output=True).stdout)
        yield site["fs.defaultFS"], put


@contextmanager
def s3() -> Iterator[tuple[str, Callable[[str, bytes], None]]]:
    """Yields its endpoint, and a function that stores an object at `bucket/key`."""
    weed = from_conda_forge("seaweedfs", "seaweedfs=4.18", "weed")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        keys = [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}]
        identities = Path(folder, "s3.json")
        identities.write_text(
            json.dumps({"identities": [{"name": "lab", "credentials": keys, "actions": ["Read", "List"]}]})
        )
        ports = {
            f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
        }
        flags = [f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", f"-s3.config={identities}"]
        command = [
            weed,
            "server",
            *flags,
            "-master.volumeSizeLimitMB=16",
            "-s3.port.iceberg=0",  # or else it takes the fixed port 8181
            *(f"-{key}={it}" for key, it in ports.items()),
        ]
        serve(cleanup, {"args": command, "cwd": folder}, ports["s3.port"], HOME / "seaweedfs.out")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def put(path: str, content: bytes) -> None:
            request = urllib.request.Request(
                f"http://127.0.0.1:{ports['filer.port']}/buckets/{path}", content, method="PUT"
            )
            retry(lambda: opener.open(request, timeout=30).status < 300)

        yield f"http://127.0.0.1:{ports['s3.port']}", put


def retry(attempt: Callable[[], bool]) -> None:
    for _ in range(60):
        try:
            if attempt():
                return
        except urllib.error.URLError:
            pass
        time.sleep(0.5)
    raise TimeoutError("a server did not get ready")
