"""Jobs that die or hang on YARN. Records their logs, and runs each again with the cure that we read from its log."""

import re
import socket
import subprocess
from dataclasses import dataclass, replace
from getpass import getuser
from itertools import islice
from pathlib import Path

from .. import hivetune
from ..bench import trials
from ..bench.measure import print_table
from ..paths import HOME, PROJECT
from ..warehouse import Warehouse, site_file
from .cluster import LIMITS
from .jobs import BY_DAY, DYNAMIC, Job, State
from .runner import Runner
from .trial import SITE, Trial

LOGS = PROJECT / "tests/samples/runs"
# Or else Hive 4 shows progress only on a terminal.
PROGRESS = {
    "hive.server2.in.place.progress": "false",
}
KEPT_LINES = 260
RANKS = (
    "select r, count(*) from (select row_number() over (partition by visitor order by code) r from events) s group by r"
)
BY_ITEM = "select item, count(*) from recent group by item"
ACCOUNTS = "select count(*), max(a.token) from readings r join accounts a on r.sensor * 1000 + r.minute = a.account"
DAYS = "partition (day) select id, visitor, item, shop, kind, code, cents, page, day from recent"
UNSORTED = "hive.optimize.sort.dynamic.partition.threshold=-1"


@dataclass(frozen=True)
class Failure:
    name: str
    job: Job
    # After this the job counts as hanging, and is killed.
    deadline: int = 120
    # Where Hive's output does not show the cause: the lines to take from the logs of the containers.
    in_containers: str = ""
    # Whether no setting follows from the log: the query must change, or the log does not name the cause.
    needs_more: bool = False

    @property
    def log(self) -> Path:
        return LOGS / f"yarn-{self.name}.txt"


def failure(name: str, query: str, *settings: str, engine: str = "tez", columns: str = "") -> Failure:
    return Failure(name, Job(name, State.DIES, query, settings, engine, columns))


HOT = failure(
    "tez-hot-reducer",
    "select count(*), max(h) from (select sha2(repeat(max(page) over (partition by referrer), 40), 512) h "
    "from events) s",
)
MASTER = failure("tez-master", "select kind, count(*) from clicks group by kind", "tez.am.launch.cmd-opts=-Xmx17m")
FAILURES = [
    failure(
        "tez-hash-table",
        ACCOUNTS,
        "hive.tez.container.size=768",
        "hive.tez.java.opts=-Xmx350m",
        "hive.auto.convert.join.noconditionaltask.size=2000000000",
    ),
    failure("tez-sorter", BY_ITEM, "tez.runtime.io.sort.mb=700", "tez.task.scale.memory.enabled=false"),
    failure("mr-sorter", BY_ITEM, "mapreduce.task.io.sort.mb=900", engine="mr"),
    failure(
        "tez-reducer",
        "select size(collect_list(concat(agent, code))) from events where kind < 'kind4' group by length(kind)",
        "hive.map.aggr=false",
        "hive.tez.container.size=512",
        # Java then gives up sooner, where it would otherwise collect garbage for minutes.
        "hive.tez.java.opts=-Xmx120m -XX:GCTimeLimit=60 -XX:GCHeapFreeLimit=25",
        "tez.runtime.io.sort.mb=16",
    ),
    replace(MASTER, needs_more=True),
    replace(MASTER, name="tez-master-containers", in_containers="OutOfMemoryError"),
    failure("tez-killed", RANKS, "hive.tez.container.size=512", "hive.tez.java.opts=-Xmx2048m"),
    failure("tez-buffer", BY_ITEM, "tez.runtime.io.sort.mb=1024"),
    failure(
        "tez-partitions-of-task", DAYS, DYNAMIC, UNSORTED, "hive.exec.max.dynamic.partitions.pernode=10", columns=BY_DAY
    ),
    failure("tez-partitions", DAYS, DYNAMIC, "hive.exec.max.dynamic.partitions=10", columns=BY_DAY),
    failure(
        "mr-files",
        DAYS,
        DYNAMIC,
        UNSORTED,
        "hive.exec.max.created.files=30",
        "mapred.max.split.size=20000000",
        engine="mr",
        columns=BY_DAY,
    ),
    replace(
        failure("tez-stall", ACCOUNTS, "hive.auto.convert.join=false"), deadline=70, in_containers="PipelinedSorter"
    ),
    replace(HOT, needs_more=True),
    replace(
        HOT,
        name="tez-hot-reducer-master",
        needs_more=True,
        in_containers=r"Event:TASK_FINISHED\]: vertexName=Reducer 2",
    ),
]


def printed_by_client(script: str, warehouse: Warehouse, database: str, runner: Runner, more: dict[str, str]) -> str:
    """What Hive's command line says while it runs the script, without the rows. `more` are settings of its site."""
    arguments = ["org.apache.hadoop.hive.cli.CliDriver", "--database", database, "-e", script]
    command = warehouse.client(*arguments, settings=runner.cluster.settings | SITE | PROGRESS | more)
    printed: str = subprocess.run(**command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr
    return printed


def log_of(it: Failure, trial: Trial, runner: Runner) -> str:
    """As Hive's command line prints it, or as `grep` finds it in the folders of the containers."""
    with runner.killing_after(it.deadline):
        printed = printed_by_client(trial.script(), trial.warehouse, trial.database, runner, {})
    if not it.in_containers:
        return printed
    folder = runner.cluster.logs / runner.cluster.applications()[-1]["id"]
    largest = sorted(folder.glob("*/syslog_*"), key=lambda file: -file.stat().st_size)
    found = ((file, line) for file in largest for line in file.open(errors="replace"))
    lines = (f"{file.parent.name}:{line}" for file, line in found if re.search(it.in_containers, line))
    return "".join(islice(lines, KEPT_LINES))


def anonymous(log: str) -> str:
    log = re.sub(rf"{Path.home()}/\.m2/[\w./-]*/", "/opt/lib/", log.replace(str(HOME), "/var/hadoop"))
    log = re.sub(rf"\b{socket.gethostname()}\b", "node1", log)
    return re.sub(rf"(?<=[/= ]){getuser()}(?=[/_,])", "etl", log)


def record_all(failures: list[Failure], warehouse: Warehouse, database: str, runner: Runner) -> None:
    """Keeps each log with its script beside it, and the tables and the settings that all share."""
    snapshot = hivetune.output("snapshot", database, "--metastore", warehouse.uri, "-o", "-")
    (LOGS / "yarn.snapshot").write_text(trials.anonymous(snapshot, warehouse))
    (LOGS / "yarn-settings.xml").write_text(site_file(SITE | LIMITS))
    for it in failures:
        trial = Trial(it.job, warehouse, database)
        it.log.write_text(anonymous(log_of(it, trial, runner)))
        it.log.with_suffix(".hql").write_text(anonymous(trial.script()))


def are_cured(failures: list[Failure], warehouse: Warehouse, database: str, runner: Runner) -> bool:
    """Whether each job ends well with the SET lines that its log leads to. Some get only a remedy in words."""
    rows = []
    for it in failures:
        trial = Trial(it.job, warehouse, database)
        if not it.needs_more:
            cure = trial.recommended("--observed", it.log)
            run, _ = trial.run(runner, trial.script(*cure))
            rows.append([it.name, " ".join(cure), "fails" if run.error else f"{run.seconds:.0f}"])
    print_table(["Log", "Cure", "Seconds"], rows)
    return all(row[-1] != "fails" for row in rows)
