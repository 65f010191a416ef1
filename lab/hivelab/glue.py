"""Glue on loopback. `moto` serves it, behind a front that notes each call and can spoil it.

`moto` has no column statistics. The front keeps those as AWS's own client sends them, and gives them back.
"""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from subprocess import CompletedProcess
from typing import Any

from . import hivetune, peers
from .hivetune import ENVIRONMENT
from .paths import HOME
from .session import Json
from .storage import serve
from .warehouse import Warehouse, free_port

REGION = peers.VARIABLES["AWS_DEFAULT_REGION"]


@dataclass
class Reply:
    status: int
    body: bytes
    # The connection closes after half of the body.
    is_cut: bool = False

    @classmethod
    def error(cls, code: str, status: int = 400, message: str = "") -> "Reply":
        return cls(status, json.dumps({"__type": code, "message": message}).encode())


class Glue(ThreadingHTTPServer):
    """`spoil` gets the name of each call, its request and its reply, and gives the reply to send."""

    def __init__(self, moto_port: int) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.moto_port = moto_port
        self.calls: list[tuple[str, Json]] = []
        self.spoil: Callable[[str, Json, Reply], Reply] | None = None
        self.statistics: dict[tuple[str, ...], dict[str, Json]] = {}

    @property
    def endpoint(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def moto(self) -> str:
        """The endpoint behind the front. It serves S3 and IAM too."""
        return f"http://127.0.0.1:{self.moto_port}"

    def copy(self, warehouse: Warehouse, database: str) -> None:
        peers.ask("glue_fill.py", "copy", self.endpoint, warehouse.port, database)

    def run(self, *args: object, **variables: str) -> CompletedProcess[str]:
        """Runs hivetune against it."""
        everything = peers.VARIABLES | {"AWS_ENDPOINT_URL": self.endpoint} | variables
        return hivetune.run(*args, "--metastore", f"glue://{REGION}", variables=everything)

    def post(self, path: str, body: bytes, headers: dict[str, str]) -> Reply:
        connection = HTTPConnection("127.0.0.1", self.moto_port)
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        reply = Reply(response.status, response.read())
        connection.close()
        return reply

    def check_rights(self, *, is_on: bool) -> None:
        """From now on `moto` verifies each signature, and holds each call against the caller's policy."""
        self.post("/moto-api/reset-auth", b"0" if is_on else b"inf", {"Content-Type": "text/plain"})

    def of_statistics(self, action: str, request: Json) -> Reply:
        key = (request["DatabaseName"], request["TableName"], *request.get("PartitionValues", []))
        own = self.statistics.setdefault(key, {})
        if action.startswith("Update"):
            own |= {it["ColumnName"]: it for it in request["ColumnStatisticsList"]}
            return Reply(200, b"{}")
        absent = {"ErrorCode": "EntityNotFoundException"}
        errors = [{"ColumnName": name, "Error": absent} for name in request["ColumnNames"] if name not in own]
        found = [own[name] for name in request["ColumnNames"] if name in own]
        return Reply(200, json.dumps({"ColumnStatisticsList": found, "Errors": errors}).encode())


class Handler(BaseHTTPRequestHandler):
    server: Glue

    def do_POST(self) -> None:
        glue, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        action, request = self.headers["X-Amz-Target"].removeprefix("AWSGlue."), json.loads(body)
        glue.calls.append((action, request))
        is_own = "ColumnStatistics" in action
        reply = glue.of_statistics(action, request) if is_own else glue.post(self.path, body, dict(self.headers))
        reply = glue.spoil(action, request, reply) if glue.spoil else reply
        self.send_response(reply.status)
        self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        self.wfile.write(reply.body[: len(reply.body) // 2] if reply.is_cut else reply.body)

    def log_message(self, *_: object) -> None:
        """The calls are noted already."""


def comparable(done: CompletedProcess[str]) -> Any:
    """A JSON report without what only its source decides: its name and notes, times, and where a setting comes from."""
    own = {"source", "notes", "created", "hive_version", "origin"}
    if done.returncode > 1:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout, object_hook=lambda it: {key: it[key] for key in it.keys() - own})


@contextmanager
def running() -> Iterator[Glue]:
    with ExitStack() as cleanup:
        port = free_port()
        command = [peers.program("moto_server"), "-H", "127.0.0.1", "-p", str(port)]
        serve(cleanup, {"args": command, "env": ENVIRONMENT | peers.VARIABLES}, port, HOME / "moto.out")
        glue = cleanup.enter_context(Glue(port))
        threading.Thread(target=glue.serve_forever, daemon=True).start()
        cleanup.callback(glue.shutdown)
        yield glue
