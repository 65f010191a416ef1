"""Has real Hive plan random cases, and compares hivetune's counts with its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from .. import hivetune
from ..session import HiveError, Json, Session, reducer_counts
from ..warehouse import Warehouse
from .queries import random_query, random_settings
from .tables import random_table

DATABASE = "fuzz"
CASES_FOR_EACH_TABLE = 16


@dataclass(frozen=True)
class Case:
    sql: str
    settings: dict[str, str]
    plan: Json

    @property
    def script(self) -> str:
        return "".join(f"set {key}={value};\n" for key, value in self.settings.items()) + f"{self.sql};\n"


def ask_hive(warehouse: Warehouse, session: Session, seed: int, count: int) -> Iterator[Case]:
    """Makes the tables, and yields `count` cases that Hive accepts."""
    rng = Random(seed)
    session.script(f"drop database if exists {DATABASE} cascade; create database {DATABASE};")
    warehouse.drop_files(DATABASE)
    tables = [random_table(rng, f"t{at}") for at in range(count // CASES_FOR_EACH_TABLE + 1)]
    for table in tables:
        table.create(session, DATABASE)
    while count > 0:
        sql, settings = random_query(rng, rng.choice(tables)), random_settings(rng, warehouse.release.engines)
        try:
            plan = session.plan(sql, DATABASE, settings | {"lab.details": "true"})
        except HiveError:
            continue
        count -= 1
        yield Case(sql, settings, plan)


def ask_hivetune(cases: list[Case], *source: str) -> list[Json]:
    """One statement of an `advise` report for each case. A case that hivetune refuses stops the run."""
    script = "".join(f"{case.script}reset;\n" for case in cases)
    statements: list[Json] = hivetune.report("advise", "-f-", "--database", DATABASE, *source, stdin=script)[
        "statements"
    ]
    return statements


def misses(cases: list[Case], statements: list[Json]) -> list[tuple[Case, Json]]:
    pairs = zip(cases, statements, strict=True)
    return [(case, ours) for case, ours in pairs if reducer_counts(case.plan) != hivetune.reducer_counts(ours)]


def describe_miss(case: Case, statement: Json) -> str:
    """Both plans, operator by operator."""
    theirs = [f"[{it.get('reducers', 'map')}] {', '.join(it.get('operators', []))}" for it in case.plan["stages"]]
    ours = [
        f"[{stage['reducers']['start'] if stage['reducers'] else 'map'}] "
        + ", ".join(f"{it['name']} {it['rows']} {it['bytes']}" for it in stage["operators"])
        for stage in statement["stages"]
    ]
    return f"{case.script}  Hive:     {' | '.join(theirs)}\n  hivetune: {' | '.join(ours)}\n"
