"""Has real Hive plan random cases, and compares hivetune's counts with its own."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from random import Random

from .. import hivetune
from ..session import HiveError, Json, Session, is_near, reducer_counts
from ..warehouse import Warehouse
from . import dates, joins, reports
from .marts import random_mart
from .queries import Choices, random_query, random_settings
from .tables import Table, random_dimension, random_table

DATABASE = "fuzz"
KINDS = ["single", "joins", "dates", "wide"]
CASES_FOR_EACH_TABLE = 16
MARTS = 6


@dataclass(frozen=True)
class Case:
    sql: str
    settings: dict[str, str]
    plan: Json

    @property
    def script(self) -> str:
        return "".join(f"set {key}={value};\n" for key, value in self.settings.items()) + f"{self.sql};\n"


def draw_tables(rng: Random, count: int, kind: str) -> tuple[list[Table], Callable[[], str], Choices]:
    """Tables for `count` cases, a maker of statements on them, and the settings that matter to this kind alone."""
    if kind == "dates":
        daily = dates.daily_tables(rng)
        return [it.table for it in daily], lambda: dates.random_query(rng, rng.choice(daily)), dates.SETTINGS
    if kind == "wide":
        marts = [random_mart(rng, number) for number in range(MARTS)]
        tables = [it.table for mart in marts for it in mart]
        return tables, lambda: reports.random_report(rng, rng.choice(marts)), reports.SETTINGS
    makers = [random_table] if kind == "single" else [random_table, random_dimension]
    tables = [makers[at % len(makers)](rng, f"t{at}") for at in range(count // CASES_FOR_EACH_TABLE + 2)]
    if kind == "single":
        return tables, lambda: random_query(rng, rng.choice(tables)), []
    return tables, lambda: joins.random_statement(rng, tables), joins.SETTINGS


def create(warehouse: Warehouse, session: Session, tables: list[Table], more: str) -> None:
    """The release that the metastore belongs to makes the tables, and then runs the script `more`."""
    host = warehouse.as_host()
    with nullcontext(session) if host.release == session.release else Session(host) as maker:
        maker.new_database(DATABASE)
        warehouse.drop_files(DATABASE)
        for table in tables:
            table.create(maker, DATABASE)
        maker.script(more, DATABASE)


def ask_hive(warehouse: Warehouse, session: Session, seed: int, count: int, kind: str) -> Iterator[Case]:
    """Makes the tables, and yields `count` cases that Hive accepts. `kind` is one of `KINDS`."""
    rng = Random(seed)
    tables, random_sql, more_settings = draw_tables(rng, count, kind)
    create(warehouse, session, tables, joins.TARGETS if kind == "joins" else "")
    engines = ("tez",) if kind == "wide" else warehouse.release.engines
    while count > 0:
        sql = random_sql()
        settings = random_settings(rng, engines, more_settings)
        try:
            plan = session.plan(sql, DATABASE, settings | {"lab.details": "true"})
        except HiveError:
            continue
        # Which jobs of a MapReduce join run is settled only when they do, so there is nothing to judge by.
        if kind != "joins" or None not in reducer_counts(plan):
            count -= 1
            yield Case(sql, settings, plan)


def ask_hivetune(cases: list[Case], *source: str) -> list[Json]:
    """One statement of an `advise` report for each case. A case that hivetune refuses stops the run."""
    script = "".join(f"{case.script}reset; drop table if exists made;\n" for case in cases)
    statements: list[Json] = hivetune.report("advise", "-f-", "--database", DATABASE, *source, stdin=script)[
        "statements"
    ]
    return statements


def misses(cases: list[Case], statements: list[Json]) -> list[tuple[Case, Json]]:
    pairs = zip(cases, statements, strict=True)
    return [(case, ours) for case, ours in pairs if reducer_counts(case.plan) != hivetune.reducer_counts(ours)]


def is_marked(statement: Json) -> bool:
    return any(stage["approximate"] for stage in statement["stages"])


def score(cases: list[Case], statements: list[Json]) -> str:
    wrong = [statement for _, statement in misses(cases, statements)]
    counts = {
        "exact in every stage": len(cases) - len(wrong),
        "with the widest stage within 25 %": sum(
            is_near(hivetune.reducer_counts(ours), reducer_counts(case.plan))
            for case, ours in zip(cases, statements, strict=True)
        ),
        "wrong without a mark": sum(not is_marked(it) for it in wrong),
        "marked approximate": sum(is_marked(it) for it in statements),
        "with a stage of more than 2 reducers": sum(any((n or 0) > 2 for n in reducer_counts(it.plan)) for it in cases),
    }
    return f"{len(cases)} cases; " + "; ".join(f"{n} ({n / len(cases):.1%}) {what}" for what, n in counts.items())


def describe_miss(case: Case, statement: Json) -> str:
    """Both plans, operator by operator."""
    theirs = [f"[{it.get('reducers', 'map')}] {', '.join(it.get('operators', []))}" for it in case.plan["stages"]]
    ours = [
        f"[{stage['reducers']['start'] if stage['reducers'] else 'map'}] "
        + ", ".join(f"{it['name']} {it['rows']} {it['bytes']}" for it in stage["operators"])
        for stage in statement["stages"]
    ]
    return f"{case.script}  Hive:     {' | '.join(theirs)}\n  hivetune: {' | '.join(ours)}\n"
