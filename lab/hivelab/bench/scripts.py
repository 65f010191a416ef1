"""Long scripts and many scripts, over Thrift: against Hive's compiler, and against shorter work of our own."""

import json
import re
import sys
import tempfile
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import mean, stdev

from .. import hivetune, tpc
from ..fuzz.joins import TARGETS
from ..session import HiveError, Json, Session
from ..warehouse import Warehouse
from . import repository, store, tpcds
from .costs import Cost, compared, headings, of_compiles, of_run, print_with_load, usual
from .measure import Run, peak_megabytes, timed

TEZ = {"hive.execution.engine": "tez"}
# Rounds to warm up with, and rounds that count.
TPCDS_ROUNDS, DAYS_ROUNDS = (4, 3), (10, 11)
# A run of ours is far shorter than a round of Hive's, so several follow each.
RUNS_IN_ROUND = 5
SCRIPTS, SAMPLED_SCRIPTS, CHECK_ROUNDS = 1000, 99, 3
PARTITIONS, DAYS = 100_000, 20


def reported(*args: object) -> Run:
    return timed(*args, "--format=json", "--verbose")


def require_plans(run: Run, count: int) -> None:
    planned = sum(bool(it["stages"]) for it in json.loads(run.stdout)["statements"])
    if planned != count:
        sys.exit(f"only {planned} of {count} queries have a plan")


def calls(run: Run) -> str:
    return next(iter(re.findall(r"metastore: ([\d,]+) call", run.stderr)), "")


def source(warehouse: Warehouse, database: str) -> list[str]:
    return [f"--metastore={warehouse.uri}", f"--database={database}", "--engine=tez"]


def both_sources(warehouse: Warehouse, database: str, folder: Path) -> dict[str, list[str]]:
    snapshot, live = folder / f"{database}.snapshot", source(warehouse, database)
    hivetune.output("snapshot", database, "--metastore", warehouse.uri, "-o", snapshot)
    return {"Thrift": live, "A snapshot": [f"--snapshot={snapshot}", *live[1:]]}


def whole_tpcds(warehouse: Warehouse, seed: int, folder: Path) -> None:
    database, queries = f"tpcds_{seed}", tpc.queries("tpcds").values()
    settings = TEZ | tpc.SETTINGS
    script = folder / "tpcds.hql"
    script.write_text("".join(f"{sql};\n" for sql in queries))
    with Session(warehouse) as session:
        store.fill_with(warehouse, session, database, tpcds.tables(seed))
        sources, theirs = both_sources(warehouse, database, folder), []
        ours: dict[str, list[Run]] = {name: [] for name in sources}
        for _ in range(sum(TPCDS_ROUNDS)):
            theirs.append(of_compiles(session.plan(sql, database, settings) for sql in queries))
            for name, flags in sources.items():
                ours[name] += [reported("advise", "-f", script, *flags) for _ in range(RUNS_IN_ROUND)]
    hive, rows = usual(theirs[TPCDS_ROUNDS[0] :]), []
    for name, runs in ours.items():
        require_plans(runs[-1], len(queries))
        own = usual(map(of_run, runs[TPCDS_ROUNDS[0] * RUNS_IN_ROUND :]))
        rows.append([name, *compared(hive, own), calls(runs[-1])])
    print(f"{len(queries)} queries, seconds")
    print_with_load(["Source", *headings("Hive", "hivetune"), "Metastore calls"], rows)


def compile_cost(session: Session, script: repository.Script, database: str) -> Cost:
    """A statement that Hive refuses counts as no time."""
    plans = []
    for sql in script.statements:
        with suppress(HiveError):
            plans.append(session.plan(sql, database, TEZ | repository.SETTINGS))
    return of_compiles(plans)


def whole_repository(warehouse: Warehouse, seed: int, folder: Path) -> None:
    database, rng, tables = f"repository_{seed}", Random(seed), repository.tables(seed)
    scripts = [repository.random_script(rng, tables) for _ in range(SCRIPTS * 10)]
    commands = {
        count: ["check", repository.write(folder / str(count), scripts[:count]), *source(warehouse, database)]
        for count in (SCRIPTS // 10, SCRIPTS, SCRIPTS * 10)
    }
    drawn, sample = rng.sample(scripts[:SCRIPTS], SAMPLED_SCRIPTS * 2), []
    ours: dict[int, list[Run]] = {count: [] for count in commands}
    with Session(warehouse) as session:
        store.fill_with(warehouse, session, database, tables, TARGETS)
        # As many other scripts warm Hive up first, and one run of ours the metastore.
        for script in drawn[SAMPLED_SCRIPTS:]:
            compile_cost(session, script, database)
        reported(*commands[SCRIPTS])
        for turn in range(CHECK_ROUNDS):
            sample += [compile_cost(session, it, database) for it in drawn[turn:SAMPLED_SCRIPTS:CHECK_ROUNDS]]
            for count, command in commands.items():
                ours[count].append(reported(*command))
    each, error = Cost(*map(mean, zip(*sample, strict=True))), stdev(it.wall for it in sample) / len(sample) ** 0.5
    print(
        f"Hive compiles a script in {each.wall:.3f} s, with a standard error of {error:.3f}, on {len(sample)} of them"
    )
    rows = []
    for count, runs in ours.items():
        statements = sum(len(script.statements) for script in scripts[:count])
        if json.loads(runs[-1].stdout)["plans"]["statements"] != statements:
            sys.exit(f"check did not see {statements} statements")
        figures = [*compared(each.scaled(count), usual(map(of_run, runs))), calls(runs[-1])]
        rows.append([f"{count:,}", f"{statements:,}", *figures, f"{peak_megabytes(*commands[count]):.0f}"])
    print_with_load(["Scripts", "Statements", *headings("Hive", "hivetune"), "Metastore calls", "Peak MB"], rows)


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
    sources, rows = both_sources(warehouse, "long", folder), []
    for has_columns, chosen in (("no", Random(seed).sample(days[: -DAYS - 1], DAYS)), ("yes", measured)):
        queries = [f"select column_1, count(*) from events where dt = '{day}' group by column_1;\n" for day in chosen]
        for name, flags in sources.items():
            scripts = ["".join(queries[:count]) for count in (DAYS, 1)]
            rounds = [[reported("advise", "-e", it, *flags) for it in scripts] for _ in range(sum(DAYS_ROUNDS))]
            require_plans(rounds[-1][0], DAYS)
            many, one = (usual(map(of_run, runs)).scaled(1e3) for runs in zip(*rounds[DAYS_ROUNDS[0] :], strict=True))
            rows.append([name, has_columns, *compared(many, one)])
    print("Milliseconds")
    print_with_load(["Source", "Column statistics", *headings(f"{DAYS} queries", "One")], rows)


BENCHMARKS = {"tpcds": whole_tpcds, "check": whole_repository, "days": single_days}


def main(benchmark: str, line: str, seed: int) -> None:
    with store.running(line) as warehouse, tempfile.TemporaryDirectory() as folder:
        print(f"Hive {warehouse.release.hive}, seed {seed}")
        BENCHMARKS[benchmark](warehouse, seed, Path(folder))
