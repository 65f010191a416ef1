"""How the time of `advise` grows with a generated statement. It needs no Java."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from ..session import Json
from .measure import print_table, timed
from .snapshots import shop_table, write_records

FACTOR, MOST_GROWTH, ROUNDS = 4, 8, 5
COLUMNS = ["id", "k", "v"]


def table(name: str, columns: list[str], rows: int) -> Json:
    """All columns are numbers with statistics, and the first is unique."""
    marks = {"BASIC_STATS": "true", "COLUMN_STATS": dict.fromkeys(columns, "true")}
    figures = {"numRows": rows, "rawDataSize": rows * 8 * len(columns), "totalSize": rows * 2 * len(columns)}
    distinct = [rows, *[rows // 10] * (len(columns) - 1)]
    return shop_table("orders") | {
        "name": name,
        "columns": [{"name": column, "type": "bigint"} for column in columns],
        "parameters": {key: str(value) for key, value in figures.items()}
        | {"COLUMN_STATS_ACCURATE": json.dumps(marks)},
        "listed": {"bytes": figures["totalSize"], "files": 2},
        "column_stats": {
            column: {"nulls": 0, "distinct": count, "low": 1, "high": count}
            for column, count in zip(columns, distinct, strict=True)
        },
    }


def tables(count: int) -> list[Json]:
    """Every other one is small enough for a map join."""
    return [table(f"t{at}", COLUMNS, (1000 if at % 2 else 100_000_000) + at) for at in range(count + 1)]


def joins(kind: str, count: int, shown: str = "t0.v") -> tuple[list[Json], str]:
    each = "".join(f" {kind} join t{at + 1} on t{at}.k = t{at + 1}.id" for at in range(count))
    return tables(count), f"select {shown} from t0{each}"


def star(count: int) -> tuple[list[Json], str]:
    each = "".join(f" left join t{at + 1} on t0.k = t{at + 1}.id" for at in range(count))
    return tables(count), f"select t0.v from t0{each}"


def layer(at: int) -> str:
    """It reads the layer before it. Every tenth one shuffles."""
    source = f"v{at - 1}" if at else "t0"
    if at % 10:
        return f"select id, k, v + 1 as v from {source} where k > {at}"
    return f"select k as id, id as k, sum(v) as v from {source} group by id, k"


def views(count: int) -> tuple[list[Json], str]:
    view = shop_table("big_orders") | {"columns": tables(0)[0]["columns"]}
    each = [view | {"name": f"v{at}", "view_text": layer(at)} for at in range(count)]
    return [*tables(0), *each], f"select * from v{count - 1}"


def ctes(count: int) -> tuple[list[Json], str]:
    return tables(0), f"with {', '.join(f'v{at} as ({layer(at)})' for at in range(count))} select * from v{count - 1}"


def union(count: int, table_count: int, branch: str) -> tuple[list[Json], str]:
    each = " union all ".join(branch.format(table=f"t{at % table_count}", at=at) for at in range(count))
    return tables(table_count), f"select k, sum(v) from ({each}) u group by k"


def inserts(count: int) -> tuple[list[Json], str]:
    insert = " insert overwrite table t{0} select k, max(id), sum(v) where v > {0} group by k"
    return tables(count), f"from t0{''.join(insert.format(at + 1) for at in range(count))}"


def columns(count: int, item: str, tail: str) -> tuple[list[Json], str]:
    names = [f"c{at}" for at in range(count)]
    return [table("wide", names, 10_000_000)], f"select {', '.join(map(item.format, names))} from wide {tail}"


PLAIN, GROUPED = "select k, v from {table} where v > {at}", "select k, sum(v) v from {table} where v > {at} group by k"
# The larger size of each, and what gives its tables and its statement.
SHAPES: dict[str, tuple[int, Callable[[int], tuple[list[Json], str]]]] = {
    "Left joins in a chain": (400, lambda n: joins("left", n)),
    "Left joins on one key": (400, star),
    "Left joins, showing a column of each": (400, lambda n: joins("left", n, ", ".join(f"t{i}.v" for i in range(n)))),
    "Inner joins": (400, lambda n: joins("inner", n)),
    "Nested views": (800, views),
    "Nested CTEs": (800, ctes),
    "UNION ALL branches over one table": (2000, lambda n: union(n, 1, PLAIN)),
    "UNION ALL branches over as many tables": (2000, lambda n: union(n, n, PLAIN)),
    "UNION ALL branches that each group": (2000, lambda n: union(n, 1, GROUPED)),
    "Multi-insert branches": (1000, inserts),
    "Columns, shuffled": (20_000, lambda n: columns(n, "{}", "distribute by c1")),
    "Columns, summed": (20_000, lambda n: columns(n, "sum({})", "group by c1")),
}


def command(folder: Path, made: list[Json], statement: str) -> list[object]:
    folder.mkdir(parents=True)
    records = [{"table": it} for it in sorted(made, key=lambda it: it["name"])]
    write_records(folder / "snapshot", [*records, {"end": {"tables": len(made), "partitions": 0}}])
    (folder / "query.hql").write_text(statement)
    return ["advise", "-f", folder / "query.hql", "--snapshot", folder / "snapshot", "--database=shop", "--format=json"]


def seconds(advise: list[object]) -> float:
    run = timed(*advise)
    if not json.loads(run.stdout)["statements"][0]["stages"]:
        raise RuntimeError(f"{advise[2]} has no plan")
    return run.own_processor


def main(line: str) -> bool:
    """Whether every shape stays within the mark."""
    rows, ratios = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, (most, shape) in SHAPES.items():
            sizes = (most // FACTOR, most)
            commands = [[*command(Path(folder, name, str(it)), *shape(it)), f"--hive-version={line}"] for it in sizes]
            rounds = [[seconds(it) for it in commands] for _ in range(ROUNDS)]
            small, large = map(min, zip(*rounds, strict=True))
            ratios.append(large / small)
            rows.append(
                [name, f"{sizes[0]:,}", f"{small * 1e3:.0f}", f"{most:,}", f"{large * 1e3:.0f}", f"{ratios[-1]:.1f}"]
            )
    print_table(["Shape", "Count", "Processor ms", "Count", "Processor ms", "Ratio"], rows)
    return all(ratio < MOST_GROWTH for ratio in ratios)
