"""Random statements over several tables: joins, subqueries, set operations and writes."""

from dataclasses import replace
from random import Random

from .expressions import NUMBERS, condition, plain, test
from .queries import Relation, block
from .tables import Column, Table

SETTINGS = [
    (0.35, "hive.auto.convert.join.noconditionaltask.size", ["100000000", "1145324612"]),
    (0.08, "hive.auto.convert.join", ["false"]),
    (1.0, "hive.exec.dynamic.partition.mode", ["nonstrict"]),
    (1.0, "hive.strict.checks.cartesian.product", ["false"]),
]
TARGETS = """
create external table flat (id bigint, label string) stored as orc;
create external table bucketed (id bigint, label string) clustered by (id) into 24 buckets stored as orc;
create external table by_day (id bigint, label string) partitioned by (dt string) stored as orc;
create external table by_label (id bigint) partitioned by (label string) stored as orc;
"""
JOINS = {"join": 12, "left join": 5, "right join": 1, "full outer join": 1, "left semi join": 1}


def random_statement(rng: Random, tables: list[Table]) -> str:
    return rng.choices([joined, with_subquery, combined, reused, written], [10, 4, 3, 1, 4])[0](rng, tables)


def aliased(source: Relation | Table, alias: str) -> Relation:
    sql = source.name if isinstance(source, Table) else f"({source.sql})"
    return Relation(f"{sql} {alias}", [replace(it, name=f"{alias}.{it.name}") for it in source.columns])


def equality(rng: Random, left: list[Column], right: list[Column]) -> tuple[str, str] | None:
    """Two columns of one type, most often identifiers."""
    pairs = [(a, b) for a in left for b in right if a.type == b.type and a.type in ("bigint", "int", "string")]
    weights = [30 if b.is_unique or a.is_unique else 6 if a.type == "bigint" else 1 for a, b in pairs]
    return next(((a.name, b.name) for a, b in rng.choices(pairs, weights)), None) if pairs else None


def join_of(rng: Random, tables: list[Table], count: int) -> Relation:
    source = aliased(rng.choice(tables), "x0")
    for at in range(1, count):
        table = rng.choice(tables)
        inner = block(rng, Relation(table.name, table.columns), "a", is_inner=True)
        other = aliased(inner if rng.random() < 0.2 else table, f"x{at}")
        pairs = {equality(rng, source.columns, other.columns) for _ in range(rng.choice([1, 1, 1, 1, 2]))}
        terms = sorted(" = ".join(pair) for pair in pairs if pair)
        if terms:
            kind = rng.choices(list(JOINS), list(JOINS.values()))[0]
            terms += [test(rng, rng.choice(plain(other.columns)))] * (rng.random() < 0.15)
            columns = source.columns + other.columns * ("semi" not in kind)
            source = Relation(f"{source.sql} {kind} {other.sql} on {' and '.join(terms)}", columns)
    return source


def joined(rng: Random, tables: list[Table]) -> str:
    return block(rng, join_of(rng, tables, rng.choice([2, 2, 2, 3, 3, 4])), "b", is_inner=False).sql


def with_subquery(rng: Random, tables: list[Table]) -> str:
    outer, inner = aliased(rng.choice(tables), "x0"), aliased(rng.choice(tables), "y")
    ours, theirs = equality(rng, outer.columns, inner.columns) or ("", "")
    measured, number = (rng.choice([c.name for c in it.columns if c.type in NUMBERS]) for it in (outer, inner))
    own = [condition(rng, inner.columns)] * (rng.random() < 0.6)
    alone, tied = (
        f"from {inner.sql}" + " where " * bool(it) + " and ".join(it) for it in (own, [f"{theirs} = {ours}", *own])
    )
    forms = [f"{ours} in (select {theirs} {alone})", f"exists (select 1 {tied})"] * 3
    forms += [f"{ours} not in (select {theirs} {alone})", f"not exists (select 1 {tied})"]
    forms += [f"{measured} > (select avg({number}) {alone})", f"{measured} < (select max({number}) {tied})"]
    return block(rng, outer, "b", is_inner=False, term=rng.choice(forms)).sql


def pair_from(rng: Random, source: Relation, *, lead: str = "") -> str:
    """A query for a bigint `id` and a string `label`. `lead` stands in place of its FROM clause."""
    number, text = (rng.choice([it.name for it in source.columns if it.type == kind]) for kind in ("bigint", "string"))
    rest = (lead or f" from {source.sql}") + f" where {condition(rng, source.columns)}" * (rng.random() < 0.5)
    forms = [f"select {number} as id, {text} as label{rest}"] * 2
    forms += [f"select count(*) as id, {text} as label{rest} group by {text}"]
    return rng.choice([*forms, f"select {number} as id, max({text}) as label{rest} group by {number}"])


def pairs(sql: str) -> Relation:
    return Relation(sql, [Column("id", "bigint"), Column("label", "string")])


def combined(rng: Random, tables: list[Table]) -> str:
    operator = rng.choice(["union all"] * 4 + ["union"] * 2 + ["intersect", "except"])
    sql = f" {operator} ".join(pair_from(rng, join_of(rng, tables, 1)) for _ in range(rng.choice([2, 2, 3])))
    return sql if rng.random() < 0.3 else block(rng, aliased(pairs(sql), "u"), "b", is_inner=False).sql


def reused(rng: Random, tables: list[Table]) -> str:
    first, second = (aliased(pairs(""), alias).columns for alias in "pq")
    both = Relation(f"c p join c q on p.{(key := rng.choice(['id', 'label']))} = q.{key}", first + second)
    return f"with c as ({pair_from(rng, join_of(rng, tables, 1))}) {block(rng, both, 'b', is_inner=False).sql}"


def written(rng: Random, tables: list[Table]) -> str:
    source = join_of(rng, tables, rng.choice([1, 1, 2]))
    targets = ["flat", "bucketed", "by_day partition (dt = '2024-03-01')", "by_label partition (label)"]
    first, second = (f"insert {rng.choice(['overwrite table', 'into'])} {it}" for it in rng.sample(targets, 2))
    if rng.random() < 0.15:
        return (
            f"from {source.sql} {first} {pair_from(rng, source, lead=' ')} {second} {pair_from(rng, source, lead=' ')}"
        )
    return f"{'create table made stored as orc as' if rng.random() < 0.2 else first} {pair_from(rng, source)}"
