"""Random tables, with statistics in every state that they are found in."""

import json
import re
from dataclasses import dataclass
from random import Random

from ..session import TRANSACTIONS, Json, Session

TYPES = ["int"] * 3 + ["bigint"] * 3 + ["string"] * 5 + ["double"] * 2
TYPES += ["decimal(12,2)", "date", "boolean", "timestamp", "varchar(20)", "smallint", "float", "tinyint"]
NESTED = ["array<string>", "map<string,string>", "struct<kind:string,size:int>"]
PARTITIONINGS = {
    "dt string": [[f"2024-03-0{day}"] for day in range(1, 7)],
    "yr int, region string": [[year, region] for year in ("2022", "2023", "2024") for region in ("east", "west")],
}
HIGHEST = {"tinyint": 100, "smallint": 20_000, "int": 2_000_000_000}
DAY_OF_2020 = 18_262
TRANSACTIONAL = " tblproperties ('transactional'='true')"
# Hive 2.3 has neither NOT NULL nor UNIQUE, and no transactional table without buckets.
NEW_IN_HIVE_3 = re.compile(
    r"( not null|, unique \(.*?\)) disable novalidate \w+|\nalter table .* unique .*"
    rf"|(?<! buckets stored as orc){re.escape(TRANSACTIONAL)}"
)


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    # The range of its values, for filters to aim at.
    low: int = 0
    high: int = 1000
    is_key: bool = False
    is_unique: bool = False


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[Column]
    ddl: str
    parts: list[Json]

    def create(self, session: Session, database: str) -> None:
        ddl = NEW_IN_HIVE_3.sub("", self.ddl) if session.release.line == "2.3" else self.ddl
        request = {"database": database, "script": ddl, "settings": TRANSACTIONS if TRANSACTIONAL in ddl else {}}
        session.ask(request | {"create": {"table": self.name, "parts": self.parts}})


def magnitude(rng: Random, least: float, most: float) -> int:
    """A number between two powers of ten."""
    return int(10 ** rng.uniform(least, most))


def random_table(rng: Random, name: str) -> Table:
    types = ["bigint", "string", *rng.choices(TYPES, k=rng.randint(3, 7))]
    types += [rng.choice(NESTED)] * (rng.random() < 0.3)
    rng.shuffle(types)
    columns = []
    for at, kind in enumerate(types):
        low = rng.choice([0, 1, 1, 50])
        high = min(low + magnitude(rng, 1, 8), HIGHEST.get(kind, 10**9))
        columns.append(Column(f"{kind[:2]}{at}", kind, low, high))
    partitioning = rng.choice([None, None, None, *PARTITIONINGS])
    storage = rng.choice(["orc", "orc", "parquet", "textfile"])
    ddl = f"create external table {name} ({', '.join(f'{it.name} {it.type}' for it in columns)})"
    ddl += f" partitioned by ({partitioning})" * bool(partitioning) + f" stored as {storage};"

    state = rng.choices(["counted", "some", "unknown", "zero", "rows only", "unsized"], [24, 4, 2, 1, 1, 1])[0]
    measured_share = rng.choices([1.0, 0.6, 0.0], [7, 1, 2])[0]
    measured = [it for it in columns if it.type not in NESTED and rng.random() < measured_share]
    # A metastore on Derby cannot combine distinct counts above 99,999.
    distinct = {it.name: magnitude(rng, 0.3, 4.9 if partitioning else 8.5) for it in measured}
    size = rng.uniform(6, 9)
    parts = []
    for values in PARTITIONINGS[partitioning] if partitioning else [[]]:
        own_state = rng.choice(["counted", "counted", "unknown", "zero"]) if state == "some" else state
        rows = magnitude(rng, size - 0.4, size + 0.4)
        part = random_part(rng, rows, own_state) | {"values": values, "columns": {}}
        if own_state == "counted":
            part["columns"] = {it.name: column_stats(rng, it, rows, distinct[it.name]) for it in measured}
        parts.append(part)
    keys = [Column(key.split()[0], key.split()[1], is_key=True) for key in (partitioning or "").split(", ") if key]
    return Table(name, columns + keys, ddl, parts)


def random_dimension(rng: Random, name: str) -> Table:
    """A smaller table with a unique `id`, whose range holds that of many other columns."""
    rows = magnitude(rng, 2, 8)
    others = ["string", *rng.choices(TYPES, k=rng.randint(1, 4))]
    columns = [Column(f"{kind[:2]}{at}", kind, 1, 100) for at, kind in enumerate(others)]
    stats = {it.name: column_stats(rng, it, rows, magnitude(rng, 0.3, 5)) for it in columns}
    stats["id"] = {"nulls": 0, "distinct": int(rows * rng.uniform(0.95, 1.05)), "low": 0, "high": rows - 1}
    columns.insert(0, Column("id", "bigint", 0, rows - 1, is_unique=True))
    ddl = f"create table {name} ({', '.join(f'{it.name} {it.type}' for it in columns)}) stored as orc;"
    part = random_part(rng, rows, "counted") | {"values": [], "columns": stats if rng.random() < 0.85 else {}}
    return Table(name, columns, ddl, [part])


def random_part(rng: Random, rows: int, state: str) -> Json:
    size = rows * rng.randint(5, 60)
    figures = {"numRows": rows, "rawDataSize": rows * rng.randint(40, 900), "totalSize": size, "numFiles": 1}
    figures |= {"zero": {"numRows": 0, "rawDataSize": 0}, "rows only": {"rawDataSize": 0}}.get(state, {})
    absent = {"unknown": ["numRows", "rawDataSize"], "unsized": list(figures)}.get(state, [])
    parameters = {key: str(value) for key, value in figures.items() if key not in absent}
    if state == "counted":
        parameters["COLUMN_STATS_ACCURATE"] = json.dumps({"BASIC_STATS": "true"})
    return {"bytes": size, "parameters": parameters}


def column_stats(rng: Random, column: Column, rows: int, distinct: int) -> Json:
    nulls = int(rows * rng.choice([0, 0, 0, 0.01, 0.2, 0.7]))
    stats: Json = {"nulls": nulls, "distinct": min(distinct, rows - nulls)}
    kind = column.type.split("(")[0]
    if kind == "boolean":
        trues = int((rows - nulls) * rng.random())
        return stats | {"trues": trues, "falses": rows - nulls - trues}
    if kind in ("string", "varchar", "char"):
        return stats | {"mean_length": round(rng.uniform(1, 120 if kind == "string" else 19), 2), "longest": 200}
    if kind in ("date", "timestamp"):
        each_day = 1 if kind == "date" else 86_400
        return stats | {"low": DAY_OF_2020 * each_day, "high": (DAY_OF_2020 + 1826) * each_day}
    if kind == "decimal":
        return stats | {"low": f"{column.low}.25", "high": f"{min(column.high, 99_000)}.75"}
    if kind not in ("float", "double"):
        stats["distinct"] = min(stats["distinct"], column.high - column.low + 1)
    return stats | {"low": column.low, "high": column.high}
