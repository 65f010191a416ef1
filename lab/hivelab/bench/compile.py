"""hivetune against the compiler of a warm Hive session."""

import json
import re
import sys
import tempfile
from pathlib import Path
from statistics import median

from .. import corpus, hivetune
from ..paths import CORPUS
from ..session import Session, reducer_counts
from ..warehouse import Warehouse
from .measure import print_table, timed

TEZ = {"hive.execution.engine": "tez"}
WARM_UPS, ROUNDS = 100, 50
# The corpus is planned this many times over in one process, so that its start does not count.
REPEATS = 20


def one_table(warehouse: Warehouse, session: Session, table: str) -> list[str]:
    """The whole `advise` process over Thrift."""
    theirs, ours, outside = [], [], []
    for _ in range(WARM_UPS + ROUNDS):
        plan = session.plan(f"select * from {table} distribute by rand()", "shop", TEZ)
        done = timed("advise", f"shop.{table}", "--metastore", warehouse.uri, "--format=json", "--verbose")
        if hivetune.reducer_counts(json.loads(done.stdout)["statements"][0]) != reducer_counts(plan):
            sys.exit(f"the counts for {table} differ")
        theirs.append(plan["compile_ms"])
        ours.append(done.seconds * 1e3)
        outside.append(ours[-1] - float(re.findall(r"in ([\d.]+) ms", done.stderr)[0]))
    hive, whole, own = (median(times[WARM_UPS:]) for times in (theirs, ours, outside))
    return [table, f"{hive:.1f}", f"{whole:.1f}", f"{own:.1f}", f"{hive / whole:.1f}"]


def queries(session: Session, snapshot: Path, file: str) -> list[str]:
    """Parsing, planning, advising and printing, from a snapshot."""
    cases = corpus.read_cases(CORPUS / "shop" / file)
    rounds = [
        sum(session.plan(case.sql, "shop", TEZ | case.settings)["compile_ms"] for case in cases) for _ in range(10)
    ]
    script = "".join(f"{case.text}reset;\n" for case in cases) * REPEATS
    command = ["advise", "-f-", "--database=shop", "--snapshot", snapshot, "--format=json"]
    hive = median(rounds[5:]) / len(cases)
    ours = median(timed(*command, stdin=script).seconds for _ in range(5)) * 1e3 / len(cases) / REPEATS
    return [f"{file}, {len(cases)} queries", f"{hive:.1f}", f"{ours:.3f}", f"{hive / ours:.0f}"]


def main(line: str) -> None:
    warehouse = Warehouse(line, "compile", optimize=True)
    with warehouse.running(), Session(warehouse) as session, tempfile.TemporaryDirectory() as folder:
        corpus.load("shop", warehouse, session)
        print(f"Hive {warehouse.release.hive}, milliseconds")
        print_table(
            ["Table", "Hive's compile", "Whole advise process", "Of that, outside metastore calls", "Ratio"],
            [one_table(warehouse, session, table) for table in ("orders", "events")],
        )
        snapshot = Path(folder) / "shop.snapshot"
        hivetune.output("snapshot", "shop", "--metastore", warehouse.uri, "-o", snapshot)
        files = [path.name for path in corpus.case_files("shop") if path.stem in ("single", "joins")]
        print_table(
            ["Cases", "Hive's compile, each", "hivetune, each", "Ratio"],
            [queries(session, snapshot, file) for file in files],
        )
