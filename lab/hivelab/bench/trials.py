"""Runs a workload's queries on real Tez, and keeps each answer in the lab's home so that it is asked for once."""

import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from getpass import getuser

from .. import hivetune
from ..net.record import MADE_UP_LOCATION
from ..session import Json, Session
from ..warehouse import Warehouse

Loader = Callable[[Warehouse, Session, int], str]


class Runner(ExitStack):
    """Hive starts only when an answer is missing, and stops when the block ends."""

    def __init__(self, line: str, name: str, load: Loader, seed: int, settings: Mapping[str, str]) -> None:
        super().__init__()
        self.warehouse, self.settings = Warehouse(line, "runs"), dict(settings)
        self._load, self._seed = load, seed
        self._session: Session | None = None
        folder = self.warehouse.dir / "answers"
        folder.mkdir(parents=True, exist_ok=True)
        self.snapshot, self._answers = folder / f"{name}-{seed}.snapshot", folder / f"{name}-{seed}.jsonl"
        self._answers.touch()
        self._known: list[Json] = [json.loads(text) for text in self._answers.read_text().splitlines()]

    @property
    def database(self) -> str:
        if not self.snapshot.exists():
            self._start()
        return str(json.loads(self.snapshot.read_text().splitlines()[1])["database"])

    def advise(self, *subject: str, changes: Mapping[str, str] | None = None) -> Json:
        """Our report on one statement or table."""
        flags = [f"--hiveconf={key}={value}" for key, value in (self.settings | dict(changes or {})).items()]
        report = hivetune.report("advise", *subject, "--database", self.database, "--snapshot", self.snapshot, *flags)
        statement: Json = report["statements"][0]
        return statement

    def run(self, sql: str, changes: Mapping[str, str]) -> Json:
        asked = {"sql": sql, "settings": self.settings | dict(changes)}
        answer = next((it for it in self._known if it["asked"] == asked), None)
        if answer is None:
            answer = self._start().plan(sql, self.database, self.settings | dict(changes), run=True) | {"asked": asked}
            self._known.append(answer)
            with self._answers.open("a") as out:
                print(json.dumps(answer), file=out)
        return answer

    def _start(self) -> Session:
        if self._session is None:
            self.enter_context(self.warehouse.running())
            self._session = self.enter_context(Session(self.warehouse, self.settings | {"hive.execution.engine": "mr"}))
            database = self._load(self.warehouse, self._session, self._seed)
            if not self.snapshot.exists():
                text = hivetune.output("snapshot", database, "--metastore", self.warehouse.uri, "-o", "-")
                self.snapshot.write_text(anonymous(text, self.warehouse))
        return self._session


def anonymous(snapshot: str, warehouse: Warehouse) -> str:
    return snapshot.replace(f"file:{warehouse.dir}", MADE_UP_LOCATION).replace(f'"{getuser()}"', '"etl"')
