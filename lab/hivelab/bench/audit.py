"""A whole `audit` against clients that only add the statistics up, on a metastore backed by PostgreSQL."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from statistics import median

from .. import peers
from ..session import Json
from ..warehouse import Warehouse
from . import store
from .measure import peak_megabytes, print_table, timed

DATABASE, TABLES, PARTITIONS = "big", 2000, 50_000
FIGURES = ("partitions", "rows", "raw_bytes", "total_bytes", "files")
TIMES = ("seconds", "own_processor", "other_processor")
WARM_UPS, ROUNDS = 5, 9


def python_peer(warehouse: Warehouse) -> Json:
    answer: Json = peers.ask("sum_stats.py", warehouse.port, DATABASE)
    return answer


def audit_arguments(warehouse: Warehouse) -> list[str]:
    return ["audit", DATABASE, "--metastore", warehouse.uri, "--format=json"]


def audit(warehouse: Warehouse) -> Json:
    done = timed(*audit_arguments(warehouse))
    tables = json.loads(done.stdout)["tables"]
    totals = {figure: sum(table[figure] for table in tables) for figure in FIGURES}
    return {"tables": len(tables), **totals, **{time: getattr(done, time) for time in TIMES}}


def compare(warehouse: Warehouse, expected: Json) -> None:
    readers: dict[str, Callable[[Warehouse], Json]] = {
        "Hive's Java client": lambda it: store.last_line(it.client("SumStats", DATABASE)),
        "Python client": python_peer,
        "hivetune audit": audit,
    }
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(WARM_UPS + ROUNDS):
        for name, read in readers.items():
            answer = read(warehouse)
            for time in answer.keys() & TIMES:
                samples[name, time].append(answer.pop(time))
            if answer != expected:
                sys.exit(f"{name} found {answer}, not {expected}")
    medians = {key: median(values[WARM_UPS:]) for key, values in samples.items()}
    ours, own, other = (medians["hivetune audit", time] for time in TIMES)
    print(f"Hive {warehouse.release.hive}: every reader found {expected}")
    print_table(
        ["Reader", "Seconds", "Times hivetune's"],
        [[name, f"{medians[name, 'seconds']:.2f}", f"{medians[name, 'seconds'] / ours:.1f}"] for name in readers],
    )
    print(f"Processor seconds in an audit: hivetune {own:.2f}, the metastore and its database {other:.2f}")
    print(f"hivetune's peak memory: {peak_megabytes(*audit_arguments(warehouse)):.0f} MB")


def main(line: str) -> None:
    with store.running(line) as warehouse:
        compare(warehouse, store.fill_plainly(warehouse, DATABASE, TABLES, PARTITIONS))
