"""hivetune against the compiler of a warm Hive session."""

import json
import sys
import tempfile
from pathlib import Path

from .. import corpus, hivetune
from ..paths import CORPUS
from ..session import Session, reducer_counts
from ..warehouse import Warehouse
from .costs import compared, headings, of_compiles, of_run, print_with_load, usual
from .measure import timed

TEZ = {"hive.execution.engine": "tez"}
WARM_UPS, ROUNDS = 100, 50
# The corpus is planned this many times over in one process, so that its start does not count.
REPEATS = 20
CORPUS_WARM_UPS, CORPUS_ROUNDS = 5, 5


def one_table(warehouse: Warehouse, session: Session, table: str) -> list[str]:
    """The whole `advise` process over Thrift."""
    theirs, ours = [], []
    for _ in range(WARM_UPS + ROUNDS):
        plan = session.plan(f"select * from {table} distribute by rand()", "shop", TEZ)
        done = timed("advise", f"shop.{table}", "--metastore", warehouse.uri, "--format=json")
        if hivetune.reducer_counts(json.loads(done.stdout)["statements"][0]) != reducer_counts(plan):
            sys.exit(f"the counts for {table} differ")
        theirs.append(of_compiles([plan]))
        ours.append(of_run(done))
    return [table, *compared(*(usual(costs[WARM_UPS:]).scaled(1e3) for costs in (theirs, ours)))]


def queries(session: Session, snapshot: Path, file: str) -> list[str]:
    """Parsing, planning, advising and printing, from a snapshot."""
    cases = corpus.read_cases(CORPUS / "shop" / file)
    script = "".join(f"{case.text}reset;\n" for case in cases) * REPEATS
    command = ["advise", "-f-", "--database=shop", "--snapshot", snapshot, "--format=json"]
    theirs, ours = [], []
    for _ in range(CORPUS_WARM_UPS + CORPUS_ROUNDS):
        theirs.append(of_compiles(session.plan(case.sql, "shop", TEZ | case.settings) for case in cases))
        ours.append(of_run(timed(*command, stdin=script)).scaled(1 / REPEATS))
    each = (usual(costs[CORPUS_WARM_UPS:]).scaled(1e3 / len(cases)) for costs in (theirs, ours))
    return [f"{file}, {len(cases)} queries", *compared(*each)]


def main(line: str) -> None:
    warehouse = Warehouse(line, "compile", optimize=True)
    with warehouse.running(), Session(warehouse) as session, tempfile.TemporaryDirectory() as folder:
        corpus.load("shop", warehouse, session)
        print(f"Hive {warehouse.release.hive}, milliseconds")
        print_with_load(
            ["Table", *headings("Hive", "hivetune")],
            [one_table(warehouse, session, table) for table in ("orders", "events")],
        )
        snapshot = Path(folder) / "shop.snapshot"
        hivetune.output("snapshot", "shop", "--metastore", warehouse.uri, "-o", snapshot)
        files = [path.name for path in corpus.case_files("shop") if path.stem in ("single", "joins")]
        print_with_load(
            ["Each query of", *headings("Hive", "hivetune")],
            [queries(session, snapshot, file) for file in files],
        )
