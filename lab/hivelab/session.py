"""A warm Hive session that runs scripts and compiles queries on request."""

import json
import subprocess
from collections.abc import Mapping
from typing import Any, Self

from .warehouse import Warehouse

Json = dict[str, Any]
TRANSACTIONS = {
    "hive.support.concurrency": "true",
    "hive.txn.manager": "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
}


class HiveError(Exception):
    """Hive refused a statement."""


class Session:
    """Settings made in one request are gone in the next."""

    def __init__(self, warehouse: Warehouse, settings: Mapping[str, str] | None = None) -> None:
        self.release = warehouse.release
        self.log = warehouse.dir / "session.out"
        command = warehouse.client("Session", settings=settings)
        with self.log.open("w") as log:
            self._jvm = subprocess.Popen(
                **command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._jvm.communicate(timeout=60)

    def script(self, text: str, database: str = "default") -> str:
        """Runs a script as Hive's command line does, and returns what it printed."""
        return str(self.ask({"script": text, "database": database})["printed"])

    def new_database(self, name: str) -> None:
        """Only a session with transactions can drop a transactional table."""
        self.ask(
            {"script": f"drop database if exists {name} cascade; create database {name};", "settings": TRANSACTIONS}
        )

    def plan(
        self, sql: str, database: str, settings: Mapping[str, str], *, script: str = "", run: bool = False
    ) -> Json:
        """Compiles `sql` after `settings` and `script`, and gives each stage's reducers and operators."""
        return self.ask({"sql": sql, "database": database, "settings": dict(settings), "script": script, "run": run})

    def trace(self, text: str, database: str, settings: Mapping[str, str], *, beeline: bool) -> Json:
        """Gives the `commands` that a client sends for a script, each with the `values` that have changed before it,
        and the `values` at the end. There is an `error` if Hive refused a command."""
        request = {"script": text, "database": database, "settings": dict(settings)}
        return self._exchange(request | {"trace": True, "beeline": beeline})

    def ask(self, request: Json) -> Json:
        answer = self._exchange(request)
        if "error" in answer:
            raise HiveError(answer["error"])
        return answer

    def _exchange(self, request: Json) -> Json:
        assert self._jvm.stdin is not None and self._jvm.stdout is not None
        print(json.dumps(request), file=self._jvm.stdin, flush=True)
        line = self._jvm.stdout.readline()
        if not line:
            raise RuntimeError(f"Hive stopped; see {self.log}")
        answer: Json = json.loads(line)
        return answer


def reducer_counts(plan: Json) -> list[int | None]:
    """The starting count of each reduce stage, largest first. None is a count that Hive picks at run time."""
    counts = [None if "conditional" in stage else stage.get("reducers", 0) for stage in plan["stages"]]
    return sorted((count for count in counts if count != 0), key=lambda count: -(count or 0))


def is_near(ours: list[int | None], theirs: list[int | None]) -> bool:
    """Whether the widest stages of two plans' `reducer_counts` are within 25 % of each other."""
    widest = [next(iter(counts), 0) or 0 for counts in (ours, theirs)]
    return max(widest) <= 1.25 * min(widest)
