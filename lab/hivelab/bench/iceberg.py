"""Plans scans of an Iceberg table of 100,000 files, against pyiceberg."""

import json
import sys
from statistics import median

from .. import peers
from ..iceberg import RELEASE
from ..session import Json, Session
from ..warehouse import Warehouse
from .measure import peak_megabytes, print_table, timed
from .store import once

TABLE, FILES, ROUNDS = "lake.large", 100_000, 5
# In HiveQL and for pyiceberg.
FILTERS = {
    "None": ("true", "true"),
    "A range of a column that does not partition": ("id < 30000000000", "id < 30000000000"),
    "A week of partitions": (
        "sold_at >= '2025-03-01' and sold_at < '2025-03-08'",
        "sold_at >= '2025-03-01T00:00:00' and sold_at < '2025-03-08T00:00:00'",
    ),
}


def fill(warehouse: Warehouse) -> Json:
    with Session(warehouse) as session:
        session.new_database("lake")
    answer: Json = peers.ask("iceberg_large.py", "fill", warehouse.uri, TABLE, f"file://{warehouse.dir}/large", FILES)
    return answer


def row(warehouse: Warehouse, title: str) -> list[object]:
    sql, expression = FILTERS[title]
    query = f"select column_1, sum(column_2) from {TABLE} where {sql} group by column_1"
    command = ["advise", "-e", query, "--metastore", warehouse.uri, "--format=json"]
    theirs, ours = [], []
    for _ in range(1 + ROUNDS):
        expected = peers.ask("iceberg_large.py", "plan", warehouse.uri, TABLE, expression)
        theirs.append(expected.pop("seconds"))
        ours.append(timed(*command).seconds)
    table = json.loads(timed("describe", TABLE, "--where", sql, *command[3:]).stdout)["tables"][0]
    if (found := {figure: table[figure] for figure in expected}) != expected:
        sys.exit(f"hivetune found {found}, not {expected}")
    peer, own = median(theirs[1:]), median(ours[1:])
    return [
        title,
        expected["files"],
        f"{peer:.2f}",
        f"{own:.3f}",
        f"{peer / own:.1f}",
        f"{peak_megabytes(*command):.0f}",
    ]


def main() -> None:
    warehouse = Warehouse(RELEASE, "iceberg", optimize=True)
    with warehouse.running():
        once(warehouse, "lake", lambda: fill(warehouse))
        header = ["Filter", "Files left", "pyiceberg: s", "hivetune: s", "Times as fast", "hivetune: MB"]
        print_table(header, [row(warehouse, title) for title in FILTERS])
