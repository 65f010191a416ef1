"""Runs queries on real Tez, and holds our likely sizes and our advice against its counters."""

import sys
from dataclasses import dataclass
from statistics import median

from .. import hivetune
from ..session import Json, Session
from ..warehouse import Warehouse
from . import workload
from .measure import print_table

# Hive's default of 256,000,000, scaled down to the size of the tables.
TARGET = 4_000_000
SETTINGS = {
    "hive.execution.engine": "tez",
    "hive.exec.reducers.bytes.per.reducer": str(TARGET),
    "hive.stats.fetch.column.stats": "true",
    "hive.auto.convert.join": "false",
    "tez.counters.max": "20000",
    "tez.grouping.min-size": "1000000",
    "tez.grouping.max-size": "1000000",
    "tez.runtime.io.sort.mb": "32",
    "tez.runtime.unordered.output.buffer.size-mb": "16",
}
BLANKET = {
    "hive.tez.auto.reducer.parallelism": "true",
    "hive.tez.min.partition.factor": "0.01",
    "hive.tez.max.partition.factor": "1.0",
}
BROKEN_MEMORY = {
    "hive.tez.container.size": "1024",
    "hive.tez.java.opts": "-Xmx1020m",
    "tez.runtime.io.sort.mb": "2000",
    "tez.runtime.unordered.output.buffer.size-mb": "400",
}
VARIANTS = ["As they are", "Max factor 1, min factor 0.01", "Advice for the table", "Advice for the query"]


@dataclass(frozen=True)
class Trial:
    query: workload.Query
    # One statement of our report, and Hive's answer under each variant of the settings.
    ours: Json
    runs: dict[str, Json]


def shuffled_bytes(run: Json) -> dict[str, int]:
    """What each reducer stage got, leaving out broadcasts."""
    kinds = {stage["name"]: stage["inputs"] for stage in run["stages"] if "reducers" in stage}
    sums = dict.fromkeys(kinds, 0)
    for edge, count in run["output_bytes"].items():
        source, target = edge.split(" -> ")
        if target in kinds and kinds[target].get(source) != "BROADCAST_EDGE":
            sums[target] += count
    return sums


def loads(run: Json) -> dict[str, str]:
    """Whether each stage's reducers were `fine`, `starved` or `idle`."""
    verdicts = {}
    for name, count in shuffled_bytes(run).items():
        tasks = run["vertex_tasks"][name]
        each = count / tasks
        verdicts[name] = "starved" if each > 2 * TARGET else "idle" if each < TARGET / 4 and tasks > 1 else "fine"
    return verdicts


def try_query(query: workload.Query, database: str, warehouse: Warehouse, session: Session) -> Trial:
    flags = [f"--hiveconf={key}={value}" for key, value in SETTINGS.items()]
    flags += ["--metastore", warehouse.uri, "--database", database, f"--target={TARGET}"]
    ours, for_table = (
        hivetune.report("advise", *it, *flags)["statements"][0] for it in (["-e", query.sql], [query.table])
    )
    changes = [{}, BLANKET, *({it["key"]: it["value"] for it in each["recommended"]} for each in (for_table, ours))]
    runs: dict[str, Json] = {}
    for name, change in zip(VARIANTS, changes, strict=True):
        runs[name] = (
            session.plan(query.sql, database, SETTINGS | change, run=True) if change or not runs else runs[VARIANTS[0]]
        )
    print(
        query.sql, [f"{run['run_ms'] / 1e3:.0f} s {[*loads(run).values()]}" for run in runs.values()], file=sys.stderr
    )
    return Trial(query, ours, runs)


def size_row(name: str, trials: list[Trial]) -> list[object]:
    ours, hives, inside, widths = [], [], [], []
    for trial in trials:
        truth = shuffled_bytes(trial.runs[VARIANTS[0]])
        for stage in (it for it in trial.ours["stages"] if it["reducers"]):
            real, likely = max(1, truth[stage["name"]]), stage["likely_bytes"]
            ours.append(max(likely["mid"] / real, real / max(1, likely["mid"])))
            hives.append(max(stage["believed_bytes"] / real, real / max(1, stage["believed_bytes"])))
            inside.append(likely["low"] <= real <= likely["high"])
            widths.append(likely["high"] / max(1, likely["low"]))
    return [name, len(ours), f"{median(ours):.2f}", f"{median(hives):.1f}", sum(inside), f"{median(widths):.1f}"]


def advice_row(variant: str, trials: list[Trial]) -> list[object]:
    runs = [trial.runs[variant] for trial in trials]
    pairs = [
        (loads(it.runs[VARIANTS[0]]).get(name), load) for it in trials for name, load in loads(it.runs[variant]).items()
    ]
    in_band = f"{sum(load == 'fine' for _, load in pairs)} of {len(pairs)}"
    seconds = f"{sum(run['run_ms'] for run in runs) / 1e3:.0f}"
    return [variant, in_band, pairs.count(("fine", "starved")), sum(run["tasks"] for run in runs), seconds]


def report(trials: list[Trial]) -> None:
    groups = {"With column statistics": True, "Without, or with wrong ones": False}
    print_table(
        ["Tables", "Shuffles", "Our median error", "Hive's", "Inside our range", "Median high / low"],
        [size_row(name, [it for it in trials if it.query.has_column_stats == kind]) for name, kind in groups.items()],
    )
    print_table(
        ["Settings", "Shuffles in the band", "Fine before, now starved", "Tasks", "Seconds"],
        [advice_row(variant, trials) for variant in VARIANTS],
    )


def try_memory(query: workload.Query, database: str, warehouse: Warehouse, session: Session) -> None:
    """Runs a query with the memory that is advised in place of a broken set."""
    broken = SETTINGS | BROKEN_MEMORY
    flags = [f"--hiveconf={key}={value}" for key, value in broken.items()]
    report = hivetune.report("advise", "-e", query.sql, "--metastore", warehouse.uri, "--database", database, *flags)
    advised = {it["key"]: it["recommended"] for it in report["statements"][0]["other_settings"]}
    run = session.plan(query.sql, database, broken | advised, run=True)
    print(f"With {advised}, a query ran {run['tasks']} tasks in {run['run_ms'] / 1e3:.0f} s")


def main(line: str, seed: int) -> None:
    warehouse = Warehouse(line, "runs", optimize=True)
    with warehouse.running(), Session(warehouse, SETTINGS | {"hive.execution.engine": "mr"}) as session:
        database = workload.load(warehouse, session, seed)
        queries = workload.queries(seed)
        session.plan(queries[0].sql, database, SETTINGS, run=True)  # starts Tez
        trials = [try_query(query, database, warehouse, session) for query in queries]
        print(f"Hive {warehouse.release.hive}, seed {seed}, {len(trials)} queries")
        report(trials)
        try_memory(queries[3], database, warehouse, session)
