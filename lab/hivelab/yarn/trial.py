"""One job on the lab's cluster: its script, our advice for it, and the rows that it leaves."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .. import hivetune
from ..bench.outputs import data_files
from ..bench.workload import TEXT
from ..warehouse import Warehouse
from .jobs import Job
from .runner import Run, Runner

# The data is about a sixteenth of what Hive's 256 MB for a reducer is meant for.
TARGET = 16_000_000
SITE = {
    "hive.exec.reducers.bytes.per.reducer": str(TARGET),
    # So that no whitelist stands in the way of a SET.
    "hive.security.authorization.enabled": "false",
    "hive.tez.container.size": "1024",
    "tez.am.resource.memory.mb": "512",
    "mapreduce.map.memory.mb": "1024",
    "mapreduce.reduce.memory.mb": "1024",
    "yarn.app.mapreduce.am.resource.mb": "512",
    "yarn.app.mapreduce.am.command-opts": "-Xmx400m",
    # So that a job fails once, and not four times in each of two runs.
    "hive.query.reexecution.enabled": "false",
    "tez.am.task.max.failed.attempts": "1",
    "tez.am.max.app.attempts": "1",
    "mapreduce.map.maxattempts": "1",
    "mapreduce.reduce.maxattempts": "1",
}


def set_lines(settings: Iterable[str]) -> str:
    return "".join(f"set {it};\n" for it in settings)


@dataclass(frozen=True)
class Trial:
    job: Job
    warehouse: Warehouse
    database: str

    @property
    def output(self) -> Path:
        return self.warehouse.dir / "output"

    def script(self, *more: str) -> str:
        """With `more` settings after the job's own."""
        job = self.job
        settings = set_lines([f"hive.execution.engine={job.engine}", *job.settings, *more])
        if not job.columns:
            return f"{settings}{job.query};\n"
        table = f"create external table made {job.columns} {TEXT} location '{self.output}';\n"
        return f"{settings}drop table if exists made;\n{table}insert overwrite table made {job.query};\n"

    def advise(self, *flags: object) -> str:
        site = self.warehouse.dir / "conf-client/hive-site.xml"
        source = ["--metastore", self.warehouse.uri, "--database", self.database, "--conf", site]
        return hivetune.output("advise", "-f", "-", *source, f"--target={TARGET}", *flags, stdin=self.script())

    def recommended(self, *flags: object) -> list[str]:
        statement = json.loads(self.advise("--format=json", *flags))["statements"][-1]
        return [f"{it['key']}={it['value']}" for it in statement["recommended"]]

    def run(self, runner: Runner, script: str) -> tuple[Run, str]:
        """With a digest of the rows in each folder, whatever their order and their files."""
        shutil.rmtree(self.output, ignore_errors=True)
        run = runner.run(script, self.database)
        rows = run.printed.splitlines()
        for file in data_files(self.output):
            rows += [f"{file.parent}: {row}" for row in file.read_text().splitlines()]
        return run, hashlib.sha256("\n".join(sorted(rows)).encode()).hexdigest() if rows else ""
