"""Where the tables and the cases of each corpus come from."""

import json
from collections.abc import Callable, Iterable
from random import Random

from .. import corpus, tpc
from ..bench import tpcds
from ..corpus import Case
from ..fuzz import joins, judge
from ..fuzz.queries import random_settings
from ..fuzz.tables import Table
from ..paths import CORPUS
from . import keyed, suite, transactional, warehouses

# The kind that the generator draws for each. Its output is kept, since the generator changes.
DRAWN = {"random_single": "single", "random_joins": "joins", "random_wide": "wide"}
# Derby drops the statistics of partitioned columns with many values.
ON_POSTGRES = {"random_wide", "keys", "tpcds_by_day"}
SEED, DRAWN_CASES = 4100, 150
FETCHED: dict[str, Callable[[], dict[str, str]]] = {
    "tpch": tpc.queries,
    "suite": suite.queries,
    "tpcds": lambda: tpc.queries("tpcds"),
    "tpcds_by_day": lambda: tpc.queries("tpcds"),
}
NAMES = ["shop", "nightly", "daily", "keys", "transactional", *DRAWN, *FETCHED]


def tables(name: str) -> list[Table]:
    """None for a corpus that has a script to make them."""
    if name in DRAWN:
        lines = (CORPUS / name / "tables.jsonl").read_text().splitlines()
        return [Table(columns=[], **json.loads(line)) for line in lines]
    if name == "tpcds":
        return tpcds.tables(SEED)
    if name == "tpcds_by_day":
        return tpcds.tables(SEED + 1, by_day=True)
    if name == "transactional":
        return transactional.TABLES
    return {"nightly": warehouses.NIGHTLY, "suite": warehouses.SUITE, "keys": keyed.TABLES}.get(name, [])


def fetch_texts(names: Iterable[str]) -> None:
    for name in (it for it in names if it in FETCHED):
        cases = (Case.of(title, sql, tpc.SETTINGS) for title, sql in FETCHED[name]().items())
        corpus.write_cases(
            CORPUS / name / "fetched.hql", "From `lab/record texts`. Not ours, so Git ignores it.", cases
        )


def draw_cases(names: Iterable[str]) -> None:
    for name in (it for it in names if it in DRAWN):
        rng = Random(SEED)
        drawn, random_sql, more_settings = judge.draw_tables(rng, DRAWN_CASES, DRAWN[name])
        cases = []
        for number in range(1, DRAWN_CASES + 1):
            settings = random_settings(rng, ("tez",), more_settings)
            del settings["hive.execution.engine"]  # the profile chooses it
            cases.append(Case.of(f"r{number}", random_sql(), settings))
        corpus.write_cases(CORPUS / name / "cases.hql", f"From `lab/record random`, with seed {SEED}.", cases)
        records = [{"name": it.name, "ddl": it.ddl, "parts": it.parts} for it in drawn]
        if DRAWN[name] == "joins":
            records += [{"name": ddl.split()[3], "ddl": ddl, "parts": []} for ddl in joins.TARGETS.strip().splitlines()]
        (CORPUS / name / "tables.jsonl").write_text("".join(f"{json.dumps(it)}\n" for it in records))
