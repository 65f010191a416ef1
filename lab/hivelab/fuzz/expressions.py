"""Random expressions and filters over typed columns."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from .tables import NESTED, Column

INTEGERS = ("tinyint", "smallint", "int", "bigint")
NUMBERS = (*INTEGERS, "float", "double", "decimal(12,2)")
TEXTS = ("string", "varchar(20)")
KEY_VALUES = {
    "dt": [f"'2024-03-0{day}'" for day in range(1, 7)],
    "yr": ["2022", "2023", "2024"],
    "region": ["'east'", "'west'"],
}


def plain(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.type not in NESTED]


def literal(rng: Random, column: Column) -> str:
    if column.is_key:
        return rng.choice(KEY_VALUES[column.name.split(".")[-1]])
    if column.type in TEXTS:
        return f"'{rng.choice(['a', 'paid', 'north', 'checkout', 'x1'])}'"
    if column.type in ("date", "timestamp"):
        day = f"{rng.randint(2020, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        return f"'{day}'" if column.type == "date" else f"'{day} 12:00:00'"
    if column.type == "boolean":
        return rng.choice(["true", "false"])
    value = rng.randint(column.low, column.high)
    return str(value) if column.type in INTEGERS or rng.random() < 0.6 else f"{value}.5"


def test(rng: Random, column: Column) -> str:
    """One test of a column."""
    name, values = column.name, sorted({literal(rng, column) for _ in range(4)}, key=lambda it: (len(it), it))
    if column.type == "boolean":
        return rng.choice([name, f"not {name}", f"{name} = true", f"{name} is not null"])
    one = rng.choice(values)
    forms = [f"{name} = {one}"] * 3 + [f"{name} <> {one}", f"{name} in ({', '.join(values)})"]
    forms += [f"{name} {operator} {one}" for operator in ("<", "<=", ">", ">=")]
    if not column.is_key:
        forms += [f"{name} is null", f"{name} is not null", f"{name} not in ({', '.join(values)})"]
    if column.type not in TEXTS or column.name.endswith("dt"):
        forms += [f"{name} between {values[0]} and {values[-1]}", f"{name} >= {values[0]} and {name} < {values[-1]}"]
    if column.type in TEXTS and not column.is_key:
        forms += [f"{name} like '%x%'", f"length({name}) > 3", f"lower({name}) = 'a'"]
    if column.type in INTEGERS:
        forms += [f"{name} % 2 = 0"]
    return rng.choice(forms)


def condition(rng: Random, columns: Sequence[Column]) -> str:
    usable = plain(columns)
    usable += [column for column in usable if column.is_key] * 2
    chosen = list(dict.fromkeys(rng.choices(usable, k=rng.choice([1, 1, 2, 2, 3]))))
    terms = [test(rng, column) for column in chosen]
    if len(terms) > 1 and rng.random() < 0.25:
        terms[:2] = [f"({terms[0]} or {terms[1]})"]
    if rng.random() < 0.05:
        terms[0] = f"not ({terms[0]})"
    return " and ".join(terms)


def value(rng: Random, column: Column, computed_share: float) -> tuple[str, Column]:
    """The column or a function of it, and a column that describes the result."""
    name = column.name
    forms = {
        "map<string,string>": [(f"{name}['k']", "string")],
        "array<string>": [(f"size({name})", "int"), (f"{name}[0]", "string")],
        "struct<kind:string,size:int>": [(f"{name}.kind", "string"), (f"{name}.size", "int")],
        "boolean": [(f"if({name}, 'y', 'n')", "string")],
        "date": [(f"year({name})", "int"), (f"month({name})", "int"), (f"date_add({name}, 1)", "date")],
        "timestamp": [(f"to_date({name})", "date"), (f"hour({name})", "int")],
    }.get(column.type, [])
    if column.type in TEXTS:
        forms = [(f"{function}({name})", "string") for function in ("upper", "trim")]
        forms += [(f"substr({name}, 1, 4)", "string"), (f"concat({name}, '-')", "string")]
        forms += [(f"length({name})", "int"), (f"coalesce({name}, 'none')", "string")]
    if column.type in NUMBERS:
        wide = "bigint" if column.type in INTEGERS else column.type
        forms = [(f"{name} + 1", wide), (f"{name} * 2", wide), (f"cast({name} as string)", "string")]
        forms += [(f"case when {name} > 10 then 'high' else 'low' end", "string"), (f"{name} / 3", "double")]
    if column.type not in NESTED and rng.random() >= computed_share:
        return name, replace(column, is_key=False)
    text, kind = rng.choice(forms)
    return text, Column(name, kind, 0, 100)


def aggregate(rng: Random, columns: Sequence[Column]) -> tuple[str, Column]:
    column = rng.choice(plain(columns))
    forms = [("count(*)", "bigint")] * 3 + [(f"count({column.name})", "bigint")]
    forms += [(f"count(distinct {column.name})", "bigint")] * 2
    forms += [(f"{function}({column.name})", column.type) for function in ("min", "max")]
    if column.type in NUMBERS:
        forms += [(f"sum({column.name})", "bigint" if column.type in INTEGERS else "double")] * 5
        forms += [(f"avg({column.name})", "double")] * 2 + [(f"stddev({column.name})", "double")]
    text, kind = rng.choice(forms)
    return text, Column(column.name, kind, column.low, column.high)
