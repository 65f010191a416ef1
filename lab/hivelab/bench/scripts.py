"""Long scripts and many scripts, over Thrift: against Hive's compiler, and against shorter work of our own."""

import json
import re
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import mean, median, stdev

from .. import hivetune, tpc
from ..fuzz.joins import TARGETS
from ..session import HiveError, Json, Session
from ..warehouse import Warehouse
from . import repository, store, tpcds
from .measure import Run, peak_megabytes, print_table, timed

TEZ = {"hive.execution.engine": "tez"}
# Rounds to warm up with, and rounds that count. One of ours is far shorter than one of Hive's.
HIVE_ROUNDS, OWN_ROUNDS = (4, 3), (20, 15)
SCRIPTS, SAMPLED_SCRIPTS = 1000, 100
PARTITIONS, DAYS = 100_000, 20


def usual_run(*args: object, rounds: tuple[int, int] = OWN_ROUNDS) -> Run:
    """The run with the median time."""
    runs = [timed(*args, "--format=json", "--verbose") for _ in range(sum(rounds))][rounds[0] :]
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def calls(run: Run) -> str:
    return next(iter(re.findall(r"metastore: ([\d,]+) call", run.stderr)), "")


def source(warehouse: Warehouse, database: str) -> list[str]:
    return [f"--metastore={warehouse.uri}", f"--database={database}", "--engine=tez"]


def whole_tpcds(warehouse: Warehouse, seed: int, folder: Path) -> None:
    database, queries = f"tpcds_{seed}", tpc.queries("tpcds").values()
    settings = TEZ | {"hive.strict.checks.cartesian.product": "false"}
    with Session(warehouse) as session:
        store.fill_with(warehouse, session, database, tpcds.tables(seed))
        rounds = [
            sum(session.plan(sql, database, settings)["compile_ms"] for sql in queries) for _ in range(sum(HIVE_ROUNDS))
        ]
    script = folder / "tpcds.hql"
    script.write_text("".join(f"{sql};\n" for sql in queries))
    hive, ours = median(rounds[HIVE_ROUNDS[0] :]) / 1e3, usual_run("advise", "-f", script, *source(warehouse, database))
    planned = sum(bool(it["stages"]) for it in json.loads(ours.stdout)["statements"])
    if planned != len(queries):
        sys.exit(f"only {planned} of {len(queries)} queries have a plan")
    print_table(
        ["Queries", "Hive's compile, s", "hivetune advise, s", "Ratio", "Metastore calls"],
        [[len(queries), f"{hive:.2f}", f"{ours.seconds:.3f}", f"{hive / ours.seconds:.0f}", calls(ours)]],
    )


def compile_seconds(session: Session, script: repository.Script, database: str) -> float:
    """A statement that Hive refuses counts as no time."""
    total = 0.0
    for sql in script.statements:
        try:
            total += session.plan(sql, database, TEZ | repository.SETTINGS)["compile_ms"] / 1e3
        except HiveError:
            continue
    return total


def whole_repository(warehouse: Warehouse, seed: int, folder: Path) -> None:
    database, rng, tables = f"repository_{seed}", Random(seed), repository.tables(seed)
    scripts = [repository.random_script(rng, tables) for _ in range(SCRIPTS * 10)]
    with Session(warehouse) as session:
        store.fill_with(warehouse, session, database, tables, TARGETS)
        # As many other scripts warm Hive up first.
        drawn = rng.sample(scripts[:SCRIPTS], SAMPLED_SCRIPTS * 2)
        sample = [compile_seconds(session, script, database) for script in drawn][SAMPLED_SCRIPTS:]
    print(f"Hive compiles a script in {mean(sample):.3f} s, with a standard error of", end=" ")
    print(f"{stdev(sample) / len(sample) ** 0.5:.3f}, on a random {len(sample)} of them")
    rows = []
    for count in (SCRIPTS // 10, SCRIPTS, SCRIPTS * 10):
        command = ["check", repository.write(folder / str(count), scripts[:count]), *source(warehouse, database)]
        ours, hive = usual_run(*command, rounds=(2, 5) if count <= SCRIPTS else (0, 3)), mean(sample) * count
        statements = sum(len(script.statements) for script in scripts[:count])
        if json.loads(ours.stdout)["plans"]["statements"] != statements:
            sys.exit(f"check did not see {statements} statements")
        figures = [f"{hive:.0f}", f"{ours.seconds:.2f}", f"{hive / ours.seconds:.0f}", calls(ours)]
        rows.append([f"{count:,}", f"{statements:,}", *figures, f"{peak_megabytes(*command):.0f}"])
    header = ["Scripts", "Statements", "Hive's compile, s", "hivetune check, s", "Ratio", "Metastore calls", "Peak MB"]
    print_table(header, rows)


def measure_days(warehouse: Warehouse, days: list[date]) -> Json:
    """Gives each hour of these days statistics for the column that the queries read."""
    figures = "'numDVs'='{}', 'numNulls'='0', 'avgColLen'='12.5', 'maxColLen'='40'"
    alter = "alter table events partition (dt='{}', hr={}) update statistics for column column_1 set ({});\n"
    with Session(warehouse) as session:
        session.script(
            "".join(alter.format(day, hr, figures.format(9000 + hr)) for day in days for hr in range(24)), "long"
        )
    return {}


def single_days(warehouse: Warehouse, seed: int, folder: Path) -> None:
    store.fill_plainly(warehouse, "long", 0, PARTITIONS)
    days = [date(2010, 1, 1) + timedelta(at) for at in range(PARTITIONS // 24)]
    measured = days[-DAYS - 1 : -1]
    store.once(warehouse, "long-columns", lambda: measure_days(warehouse, measured))
    snapshot = folder / "long.snapshot"
    hivetune.output("snapshot", "long", "--metastore", warehouse.uri, "-o", snapshot)
    sources = {"Thrift": source(warehouse, "long"), "A snapshot": [f"--snapshot={snapshot}", "--database=long"]}
    rows = []
    for has_columns, chosen in (("no", Random(seed).sample(days[: -DAYS - 1], DAYS)), ("yes", measured)):
        queries = [f"select column_1, count(*) from events where dt = '{day}' group by column_1;\n" for day in chosen]
        for name, flags in sources.items():
            one, many = (usual_run("advise", "-e", "".join(queries[:count]), *flags) for count in (1, DAYS))
            if sum(bool(it["stages"]) for it in json.loads(many.stdout)["statements"]) != DAYS:
                sys.exit("a query has no plan")
            times = [f"{run.seconds * 1e3:.0f}" for run in (one, many)]
            rows.append([name, has_columns, *times, f"{many.seconds / one.seconds:.2f}"])
    print_table(["Source", "Column statistics", "One query, ms", f"{DAYS} queries, ms", "Ratio"], rows)


BENCHMARKS = {"tpcds": whole_tpcds, "check": whole_repository, "days": single_days}


def main(benchmark: str, line: str, seed: int) -> None:
    with store.running(line) as warehouse, tempfile.TemporaryDirectory() as folder:
        print(f"Hive {warehouse.release.hive}, seed {seed}")
        BENCHMARKS[benchmark](warehouse, seed, Path(folder))
