"""Records the job that docs/first-job.md tunes: its tables, its settings, and a run before and after the advice."""

from .. import hivetune
from ..bench import trials
from ..paths import PROJECT
from ..warehouse import Warehouse, site_file
from .cluster import LIMITS
from .failures import anonymous, printed_by_client
from .runner import Runner
from .trial import TARGET

FOLDER = PROJECT / "examples/first-job"
# The name that the example gives the lab's database.
DATABASE = "web"
SITE = {
    "hive.execution.engine": "tez",
    "hive.exec.reducers.bytes.per.reducer": str(TARGET),
    "hive.tez.container.size": "1024",
    "hive.tez.exec.print.summary": "true",
}


def record(warehouse: Warehouse, database: str, runner: Runner) -> None:
    source = ["--metastore", warehouse.uri, "--no-config", "--include=events", "--include=visitors"]
    snapshot = trials.anonymous(hivetune.output("snapshot", database, *source, "-o", "-"), warehouse)
    (FOLDER / f"{DATABASE}.snapshot").write_text(snapshot.replace(database, DATABASE))
    (FOLDER / "site.xml").write_text(site_file(SITE | LIMITS))
    job = FOLDER / "job.hql"
    tuned = hivetune.output("advise", "-f", job, "--format=hql")
    for name, script in (("before.log", job.read_text()), ("after.log", tuned)):
        log = printed_by_client(script, warehouse, database, runner, SITE)
        (FOLDER / name).write_text(anonymous(log).replace(database, DATABASE))
