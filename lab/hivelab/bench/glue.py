"""Copies a warehouse of 500 tables and 20,000 partitions from a real metastore into Glue, and compares the reports."""

import time
from random import Random

from .. import glue, hivetune
from ..iceberg import RELEASE
from . import store
from .measure import print_table

DATABASE, TABLES, PARTITIONS = "wide", 499, 20_000


def commands(rng: Random) -> dict[str, list[list[str]]]:
    def day() -> str:
        return f"'{rng.choice([2010, 2011, 2012])}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}'"

    filters = [f"dt = {day()}", f"dt >= {day()} and hr < 6", f"dt in ({day()}, {day()}) or hr = 23", f"dt < {day()}"]
    tables = [f"{DATABASE}.t{rng.randrange(TABLES):06}" for _ in range(10)]
    return {
        "audit": [["audit", DATABASE]],
        "describe": [["describe", f"{DATABASE}.events", "--partitions"], ["describe", *tables]],
        "advise": [["advise", it] for it in tables]
        + [["advise", f"{DATABASE}.events", f"--where={it}"] for it in filters],
    }


def uncounted(report: object) -> object:
    """Glue does not count the partitions that a filter leaves out of a large table."""
    if isinstance(report, dict):
        return {key: uncounted(it) for key, it in report.items() if key not in ("all_partitions", "work")}
    return [uncounted(it) for it in report] if isinstance(report, list) else report


def main(seed: int) -> bool:
    """Whether all reports agree."""
    rows: list[list[object]] = []
    with store.running(RELEASE) as warehouse, glue.running() as server:
        store.fill_plainly(warehouse, DATABASE, TABLES, PARTITIONS)
        server.copy(warehouse, DATABASE)
        for name, each in commands(Random(seed)).items():
            server.calls.clear()
            agreeing, start = 0, time.perf_counter()
            ours = [glue.comparable(server.run(*it, "--format=json")) for it in each]
            seconds = time.perf_counter() - start
            for command, own in zip(each, ours, strict=True):
                theirs = glue.comparable(hivetune.run(*command, "--format=json", "--metastore", warehouse.uri))
                agreeing += own == theirs or (name == "advise" and uncounted(own) == uncounted(theirs))
            rows.append([name, len(each), agreeing, len(server.calls), f"{seconds:.1f}"])
    print_table(["Command", "Reports", "The same as from the metastore", "Calls to Glue", "Seconds"], rows)
    return all(row[1] == row[2] for row in rows)
