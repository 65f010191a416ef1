"""Measures the heap that a map join's hash table keeps live in a real container."""

from dataclasses import dataclass
from itertools import product

from ..bench.outputs import data_files
from ..paths import RECORDED
from ..warehouse import Warehouse
from .runner import Runner

SETTINGS = {
    "hive.execution.engine": "tez",
    "hive.tez.container.size": "1536",
    "hive.auto.convert.join.noconditionaltask.size": "4000000000",
    # What one query leaves in a container would count for the next.
    "tez.am.container.reuse.enabled": "false",
    # Hive 4 sizes the table from the first sender's rows, as if the others had as many. So there is only one.
    "tez.grouping.split-count": "1",
    "tez.grouping.by-count": "true",
    "tez.grouping.by-length": "false",
}
# The last is the only one that MapReduce has.
IMPLEMENTATIONS = {
    "optimized": {},
    "fast": {"hive.vectorized.execution.mapjoin.native.fast.hashtable.enabled": "true"},
    "objects": {"hive.mapjoin.optimized.hashtable": "false", "hive.vectorized.execution.enabled": "false"},
}
MOST_ROWS_AS_OBJECTS = 2_000_000


@dataclass(frozen=True)
class Shape:
    """Expressions over `accounts`, whose `account` counts from 0 and whose `token` has 16 characters."""

    name: str
    rows: int
    keys: tuple[str, ...]
    value: str
    rows_for_key: int = 1


EMPTY = Shape("100 rows", 100, ("account",), "token")
SHAPES = [
    Shape("bigint to int", 1_400_000, ("account",), "cast(account % 1000 as int)"),
    Shape("bigint to 16 characters", 1_700_000, ("account",), "token"),
    Shape("bigint to 96 characters", 1_000_000, ("account",), "repeat(token, 6)"),
    Shape("16 characters to bigint", 1_400_000, ("token",), "account"),
    Shape("two bigints to 16 characters", 2_000_000, ("account div 1000", "account % 1000"), "token"),
    Shape("bigint to 16 characters, 10 rows a key", 2_000_000, ("account div 10",), "token", 10),
    Shape("bigint to 16 characters, 7 million rows", 7_000_000, ("account",), "token"),
]


def live_bytes(
    runner: Runner, warehouse: Warehouse, database: str, shape: Shape, implementation: str
) -> tuple[int, int]:
    """The whole heap of the task that joins, and the bytes that were broadcast to it."""
    keys = ", ".join(f"{key} k{at}" for at, key in enumerate(shape.keys))
    probe = "s.city" if shape.keys == ("token",) else "s.shop"
    matches = " and ".join(f"{probe} = a.k{at}" for at in range(len(shape.keys)))
    folder = warehouse.dir / "output"
    sql = (
        f"insert overwrite directory '{folder}' select live_heap(cast(a.v as string)) from shops s left join "
        f"(select {keys}, {shape.value} v from accounts where account < {shape.rows}) a on {matches}"
    )
    function = "create temporary function live_heap as 'LiveHeap';"
    settings = SETTINGS | IMPLEMENTATIONS[implementation]
    answer = runner.session.plan(sql, database, settings, script=function, run=True)
    return int(data_files(folder)[0].read_text().split()[0]), sum(answer["output_bytes"].values())


def record(runner: Runner, warehouse: Warehouse, database: str) -> None:
    """What a task holds without a hash table is taken off."""
    bare, _ = live_bytes(runner, warehouse, database, EMPTY, "optimized")
    lines = ["shape\timplementation\tkey\trows\tkeys\tshuffled\tlive"]
    for name, shape in product(IMPLEMENTATIONS, SHAPES):
        if name != "objects" or shape.rows <= MOST_ROWS_AS_OBJECTS:
            key = "integer" if len(shape.keys) == 1 and shape.keys != ("token",) else "other"
            live, shuffled = live_bytes(runner, warehouse, database, shape, name)
            figures = [shape.rows, shape.rows // shape.rows_for_key, shuffled, live - bare]
            lines.append("\t".join(map(str, [shape.name, name, key, *figures])))
    (RECORDED / "hash-tables.tsv").write_text("\n".join(lines) + "\n")
