"""Random reports on a data mart: joins of up to 12 tables, in stars, chains, snowflakes and cycles."""

from dataclasses import dataclass
from random import Random

from ..session import TRANSACTIONS
from .expressions import condition
from .joins import aliased
from .marts import Entity
from .queries import Choices, Relation, block

SETTINGS: Choices = [
    (0.35, "hive.auto.convert.join.noconditionaltask.size", ["100000000", "1145324612"]),
    (0.05, "hive.auto.convert.join", ["false"]),
    (1.0, "hive.strict.checks.cartesian.product", ["false"]),
    *((1.0, key, [value]) for key, value in TRANSACTIONS.items()),
]
SIZES = [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 11, 12]


@dataclass(frozen=True)
class Use:
    """One mention of a table."""

    entity: Entity
    alias: str

    @property
    def relation(self) -> Relation:
        return aliased(self.entity.table, self.alias)


def links(known: Use, new: Use) -> list[str]:
    """The equalities by which one of the two refers to the other. Two facts meet in what both refer to."""
    ours, theirs = known.entity, new.entity
    terms = [f"{known.alias}.{it} = {new.alias}.id" for it, to in ours.references.items() if to == theirs.table.name]
    terms += [f"{new.alias}.{it} = {known.alias}.id" for it, to in theirs.references.items() if to == ours.table.name]
    if ours.is_fact and theirs.is_fact:
        shared = ["ticket", *(it for it in reversed(ours.references) if it in theirs.references)]
        terms += [f"{known.alias}.{it} = {new.alias}.{it}" for it in shared[:2]]
    return terms


def next_use(rng: Random, mart: list[Entity], uses: list[Use], shape: str) -> tuple[Use, list[str]]:
    """A further table and its join terms. Tables that the report has already are seldom taken again."""
    anchor = {"star": uses[0], "chain": uses[-1]}.get(shape) or rng.choice(uses)
    candidates = [it for it in (Use(entity, f"x{len(uses)}") for entity in mart) if links(anchor, it)]
    taken = [it.entity for it in uses]
    weights = [0.05 if it.entity in taken else 0.3 if it.entity.is_fact else 1 for it in candidates]
    new = rng.choices(candidates, weights)[0]
    closing = [term for other in uses if other is not anchor for term in links(other, new)] if shape == "cycle" else []
    return new, links(anchor, new) + rng.sample(closing, min(len(closing), 1))


def random_report(rng: Random, mart: list[Entity]) -> str:
    shape = rng.choice(["star", "star", "chain", "snowflake", "snowflake", "cycle"])
    size, style = rng.choice(SIZES), rng.choice(["commas", "inner", "inner", "mixed", "left"])
    linked = [it for it in mart if it.references]
    uses = [Use(rng.choice([it for it in linked if it.is_fact or shape == "chain" or size < 3]), "x0")]
    source = uses[0].relation.sql
    terms: list[str] = []
    while len(uses) < size:
        new, on = next_use(rng, mart, uses, shape)
        uses.append(new)
        is_outer = style == "left" or (style == "mixed" and rng.random() < 0.3)
        if not new.entity.is_fact and rng.random() < 0.3:
            own = [it for it in new.relation.columns if not it.name.endswith("id")]
            (on if is_outer else terms).append(condition(rng, rng.sample(own, rng.choice([1, 1, 2]))))
        if style == "commas":
            source, terms = f"{source}, {new.relation.sql}", terms + on
        else:
            source += f" {'left join' if is_outer else 'join'} {new.relation.sql} on {' and '.join(on)}"
    shown = [uses[0], *(it for it in uses[1:] if rng.random() < 0.6)]
    columns = [column for it in shown for column in it.relation.columns]
    return block(rng, Relation(source, columns), "b", is_inner=False, term=" and ".join(terms)).sql
