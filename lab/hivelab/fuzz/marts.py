"""Random data marts: facts and dimensions that refer to each other, with or without declared keys."""

from dataclasses import dataclass, replace
from random import Random

from .tables import TRANSACTIONAL, TYPES, Column, Table, column_stats, magnitude, random_part

DIMENSIONS, FACTS, DAYS = 9, 3, 6


@dataclass(frozen=True)
class Habits:
    """The share of a mart's tables or keys that have each trait."""

    measured: float
    declared: float
    trusted: float
    transactional: float


@dataclass(frozen=True)
class Entity:
    table: Table
    rows: int
    # Each column that holds another table's `id`, and that table's name.
    references: dict[str, str]

    @property
    def is_fact(self) -> bool:
        return not self.table.columns[0].is_unique


def random_mart(rng: Random, number: int) -> list[Entity]:
    """Successive numbers give each mixture of habits in turn."""
    habits = Habits(
        measured=[1.0, 1.0, 0.75, 1.0, 0.0][number % 5],
        declared=[0.0, 0.9, 0.6][number % 3],
        trusted=[0.6, 1.0][number % 2],
        transactional=[0.0, 0.0, 0.7, 0.0][number % 4],
    )
    dimensions: list[Entity] = []
    for at in range(DIMENSIONS):
        parents = rng.sample(dimensions, min(at, rng.choice([0, 1, 1, 2])))
        rows = max([magnitude(rng, 1.5, 7.5), *(2 * it.rows for it in parents)])
        dimensions.append(entity(rng, f"m{number}_d{at}", rows, parents, habits, is_fact=False))
    facts = []
    for at in range(FACTS):
        parents = [dimensions[0], *rng.sample(dimensions[1:], rng.randint(3, DIMENSIONS - 1))]
        facts.append(entity(rng, f"m{number}_f{at}", magnitude(rng, 7.5, 9.5), parents, habits, is_fact=True))
    return dimensions + facts


def entity(rng: Random, name: str, rows: int, parents: list[Entity], habits: Habits, *, is_fact: bool) -> Entity:
    """A dimension has a unique `id`. A fact has a `ticket`, and may be partitioned by its first reference."""
    first = Column("ticket", "bigint", 1, rows // 8) if is_fact else Column("id", "bigint", 1, rows, is_unique=True)
    links = [Column(f"{it.table.name.split('_')[1]}_id", "bigint", 1, it.rows) for it in parents]
    kinds = ["string", *rng.choices(TYPES, k=rng.randint(2, 4))]
    others = [Column(f"{kind[:2]}{at}", kind, 1, 100) for at, kind in enumerate(kinds)]
    references = {link.name: it.table.name for link, it in zip(links, parents, strict=True)}
    keys = [replace(links.pop(0), high=DAYS)] if is_fact and rng.random() < 0.5 else []
    columns = [first, *links, *others]

    distinct = {it.name: magnitude(rng, 0.3, 5) for it in others}
    distinct |= {it.name: int(it.high * rng.choice([1, 1, rng.uniform(0.02, 1)])) + 1 for it in links}
    distinct[first.name] = int(first.high * rng.uniform(0.95, 1))
    is_measured = rng.random() < habits.measured
    parts = []
    for values in [[str(day + 1)] for day in range(DAYS)] if keys else [[]]:
        count = int(rows * rng.uniform(0.5, 1.5) / DAYS) if keys else rows
        stats = {it.name: column_stats(rng, it, count, distinct[it.name]) for it in columns}
        stats[first.name] |= {"nulls": 0, "distinct": min(distinct[first.name], count)}
        parts.append(random_part(rng, count, "counted") | {"values": values, "columns": stats if is_measured else {}})

    is_transactional = rng.random() < habits.transactional
    items = declarations(rng, columns, links, habits)
    # Hive refuses a foreign key to a table without a primary key.
    for link, parent in zip(links, parents[len(keys) :], strict=True):
        if "primary key (id)" in parent.table.ddl and rng.random() < habits.declared:
            items.append(f"foreign key ({link.name}) references {parent.table.name} (id) {trust(rng, habits)}")
    ddl = f"create {'table' if is_transactional else 'external table'} {name} ({', '.join(items)})"
    ddl += "".join(f" partitioned by ({it.name} {it.type})" for it in keys) + " stored as orc"
    ddl += TRANSACTIONAL * is_transactional + ";"
    return Entity(Table(name, columns + keys, ddl, parts), rows, references)


def trust(rng: Random, habits: Habits) -> str:
    return f"disable novalidate {'rely' if rng.random() < habits.trusted else 'norely'}"


def declarations(rng: Random, columns: list[Column], links: list[Column], habits: Habits) -> list[str]:
    """The columns, some of them NOT NULL, and then the table's keys."""
    items = []
    for column in columns:
        is_required = rng.random() < habits.declared * (0.5 if column in links else 0.15)
        items.append(f"{column.name} {column.type}" + f" not null {trust(rng, habits)}" * is_required)
    key = columns[:1] if columns[0].is_unique else columns[:2]
    if rng.random() < habits.declared:
        items.append(f"primary key ({', '.join(it.name for it in key)}) {trust(rng, habits)}")
    if columns[0].is_unique and rng.random() < habits.declared / 4:
        items.append(f"unique (st0) {trust(rng, habits)}")
    return items
