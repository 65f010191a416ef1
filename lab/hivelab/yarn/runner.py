"""Runs a script on YARN as applications of its own, and measures what it cost."""

import re
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..session import HiveError, Json, Session
from ..warehouse import Warehouse
from .cluster import Cluster

DEADLINE_SECONDS = 150


@dataclass(frozen=True)
class Run:
    # Of Tez's DAGs, or of MapReduce's jobs. The start of Tez's master is not in it.
    seconds: float
    # What YARN charged, the master included.
    mb_seconds: int
    tasks: int
    # The rows of a query, and what Hive printed of a failure.
    printed: str
    error: str | None


class Runner:
    def __init__(self, cluster: Cluster, session: Session) -> None:
        self.cluster, self.session = cluster, session

    def run(self, script: str, database: str, deadline: float = DEADLINE_SECONDS) -> Run:
        earlier, printed, error = len(self.cluster.applications()), "", None
        with self.killing_after(deadline):
            try:
                printed = self.session.ask({"script": script, "database": database, "ends_tez": True})["printed"]
            except HiveError as failure:
                error = str(failure)
            while not self.cluster.is_idle():
                time.sleep(0.2)
        applications = self.cluster.applications()[earlier:]
        work = [work_of(it, self.cluster.logs / it["id"]) for it in applications]
        seconds, tasks = sum(it[0] for it in work), sum(it[1] for it in work)
        return Run(seconds, sum(it["memorySeconds"] for it in applications), tasks, printed, error)

    @contextmanager
    def killing_after(self, seconds: float) -> Iterator[None]:
        """Hive starts a killed query again, so this goes on killing until the block ends."""
        has_ended = threading.Event()

        def watch() -> None:
            pause = seconds
            while not has_ended.wait(pause):
                pause = 1
                for application in self.cluster.applications():
                    if not application["finishedTime"]:
                        self.cluster.kill(application)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            has_ended.set()
            watcher.join()


def work_of(application: Json, logs: Path) -> tuple[float, int]:
    """Its seconds and its tasks, from the log of its master."""
    log = "".join(it.read_text(errors="replace") for it in logs.glob("container_*_000001/syslog*"))
    dags = re.findall(r"\[Event:DAG_FINISHED\].*? timeTaken=(\d+)", log)
    seconds = (sum(map(int, dags)) if dags else application["elapsedTime"]) / 1000
    return seconds, len(set(re.findall(r"(?:TASK_FINISHED\].*? taskId=|Task succeeded with attempt )(\w+)", log)))


@contextmanager
def running(warehouse: Warehouse, settings: Mapping[str, str]) -> Iterator[Runner]:
    """A metastore, YARN, and a session of Hive that has `settings` in its site file."""
    with (
        warehouse.running(),
        Cluster(warehouse) as cluster,
        Session(warehouse, cluster.settings | dict(settings)) as session,
    ):
        yield Runner(cluster, session)
