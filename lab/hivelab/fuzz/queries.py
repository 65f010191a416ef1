"""Random queries on one table, and random settings."""

from dataclasses import dataclass, replace
from random import Random

from .expressions import NUMBERS, aggregate, condition, plain, test, value
from .tables import Column, Table

Items = list[tuple[str, Column]]
# The share of cases that set a key, the key, and its values.
Choices = list[tuple[float, str, list[str]]]
SETTINGS = [
    (0.3, "hive.exec.reducers.bytes.per.reducer", ["16000000", "67108864", "1000000000"]),
    (0.25, "hive.exec.reducers.max", ["99", "4999", "20000"]),
    (0.3, "hive.tez.auto.reducer.parallelism", ["true"]),
    (0.1, "hive.tez.max.partition.factor", ["1.0", "3.5"]),
    (0.1, "hive.tez.min.partition.factor", ["0.01", "0.5"]),
    (0.7, "hive.stats.fetch.column.stats", ["true", "true", "true", "false"]),
    (0.08, "hive.stats.deserialization.factor", ["1.0", "3.5"]),
    (0.06, "hive.map.aggr", ["false"]),
    (0.06, "hive.groupby.skewindata", ["true"]),
    (0.05, "hive.cbo.enable", ["false"]),
    (0.08, "hive.tez.container.size", ["4096", "12288"]),
    (0.02, "mapred.reduce.tasks", ["24"]),
]


@dataclass(frozen=True)
class Relation:
    """What can follow FROM, or with `sql` alone a whole query."""

    sql: str
    columns: list[Column]


def random_settings(rng: Random, engines: tuple[str, ...], more: Choices) -> dict[str, str]:
    engine = rng.choice([*engines, *["tez"] * 4])
    settings = {key: rng.choice(values) for share, key, values in SETTINGS + more if rng.random() < share}
    dynamic = {"spark.dynamicAllocation.enabled": "true"} if engine == "spark" else {}
    return {"hive.execution.engine": engine, **dynamic, **settings}


def random_query(rng: Random, table: Table) -> str:
    source = Relation(table.name, table.columns)
    arrays = [column.name for column in table.columns if column.type == "array<string>"]
    if arrays and rng.random() < 0.5:
        lateral = f"{table.name} lateral view explode({arrays[0]}) l as item"
        source = Relation(lateral, [*table.columns, Column("item", "string")])
    prefix = ""
    if rng.random() < 0.3:
        inner = block(rng, source, "a", is_inner=True)
        prefix, name = (f"with c as ({inner.sql}) ", "c") if rng.random() < 0.3 else ("", f"({inner.sql}) s")
        source = Relation(name, inner.columns)
    return prefix + block(rng, source, "b", is_inner=False).sql


def block(rng: Random, source: Relation, prefix: str, *, is_inner: bool, term: str = "") -> Relation:
    """One SELECT. Its columns are named with `prefix`, and `term` is part of its filter."""
    shape = rng.choices([grouped, distinct, windowed, projected], [9, 2, 3, 6])[0]
    head, items, clauses = shape(rng, source.columns)
    columns = [replace(column, name=f"{prefix}{at}") for at, (_, column) in enumerate(items)]
    listed = ", ".join(f"{text} as {column.name}" for (text, _), column in zip(items, columns, strict=True))
    if shape is projected and rng.random() < 0.3 and "." not in source.columns[0].name:
        listed, columns = "*", source.columns
    terms = [condition(rng, source.columns)] if rng.random() < 0.55 else []
    where = " where " * bool(terms or term) + " and ".join(terms + [term] * bool(term))
    wants_tail = rng.random() < (0.12 if is_inner else 0.95 if shape is projected else 0.25)
    sql = f"{head} {listed} from {source.sql}{where}{clauses}{tail(rng, columns) if wants_tail else ''}"
    return Relation(sql, columns)


def some_values(rng: Random, columns: list[Column], most: int, computed_share: float) -> Items:
    chosen = rng.sample(columns, min(len(columns), rng.randint(1, most)))
    return [value(rng, column, computed_share) for column in chosen]


def projected(rng: Random, columns: list[Column]) -> tuple[str, Items, str]:
    return "select", some_values(rng, columns, 6, 0.25), ""


def distinct(rng: Random, columns: list[Column]) -> tuple[str, Items, str]:
    return "select distinct", some_values(rng, columns, 3, 0.15), ""


def grouped(rng: Random, columns: list[Column]) -> tuple[str, Items, str]:
    keys = some_values(rng, columns, 3, 0.15) if rng.random() < 0.9 else []
    calls = list(dict(aggregate(rng, columns) for _ in range(rng.randint(1, 3))).items())
    texts = [text for text, _ in keys]
    clauses = f" group by {', '.join(texts)}" if keys else ""
    if len(keys) > 1 and rng.random() < 0.2:
        sets = f" grouping sets (({texts[0]}), ({', '.join(texts)}), ())"
        clauses += rng.choice([" with rollup", " with cube", sets])
    counts = [(text, column) for text, column in calls if column.type in NUMBERS]
    if keys and counts and rng.random() < 0.15:
        text, column = rng.choice(counts)
        clauses += f" having {test(rng, replace(column, name=text))}"
    return "select", keys + calls, clauses


def windowed(rng: Random, columns: list[Column]) -> tuple[str, Items, str]:
    items = some_values(rng, columns, 4, 0.1)
    for _ in range(rng.choice([1, 1, 2])):
        by, order, argument = (rng.choice(plain(columns)) for _ in range(3))
        functions = [("row_number()", "int"), ("rank()", "int"), (f"lag({argument.name})", argument.type)]
        functions += [(f"max({argument.name})", argument.type), ("count(*)", "bigint")]
        function, kind = rng.choice(functions)
        over = [f"partition by {by.name}"] * (rng.random() < 0.9) + [f"order by {order.name}"]
        items.append((f"{function} over ({' '.join(over)})", Column("", kind, 1, 10)))
    return "select", items, ""


def tail(rng: Random, columns: list[Column]) -> str:
    first, second = (rng.choice(plain(columns)).name for _ in range(2))
    forms = [f" distribute by {first}"] * 3 + [f" cluster by {first}", f" distribute by {first} sort by {second}"]
    forms += [f" sort by {first}", f" order by {first}", f" order by {first} desc limit 100"] * 2
    return rng.choice([*forms, " limit 1000", f" sort by {first} limit 10"])
