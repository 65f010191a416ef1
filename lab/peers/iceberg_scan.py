"""Draws filters, and has pyiceberg plan a scan with each.

Usage: iceberg_scan.py CATALOG TABLE SEED COUNT. Prints each filter in HiveQL, with the sums of the files that it
leaves. The first is no filter at all.
"""

import json
import random
import sys
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from iceberg_catalog import catalog_at
from pyiceberg import expressions as ice

COMPARISONS = {
    "=": ice.EqualTo,
    "!=": ice.NotEqualTo,
    "<": ice.LessThan,
    "<=": ice.LessThanOrEqual,
    ">": ice.GreaterThan,
    ">=": ice.GreaterThanOrEqual,
}
Filter = tuple[str, Any]


class Filters:
    """Their values are the table's own, or next to those."""

    def __init__(self, rng: random.Random, table: Any) -> None:
        columns = table.scan().to_arrow().to_pydict()
        own = {name: {it for it in values if it is not None} for name, values in columns.items() if name != "tags"}
        self.rng, self.values = rng, {name: sorted(values) for name, values in own.items() if values}

    def value(self, column: str) -> Filter:
        value, step = self.rng.choice(self.values[column]), self.rng.choice([0, 0, 0, -1, 1])
        if isinstance(value, bool):
            return str(value).lower(), value
        if isinstance(value, str):
            text = [value, value + "x", value[:-1]][step]
            return f"'{text}'", text
        if isinstance(value, datetime):
            time = value + timedelta(microseconds=step)
            return f"{self.rng.choice(['', 'timestamp '])}'{time:%F %T.%f}'", time.isoformat()
        if isinstance(value, date):
            day = value + timedelta(days=step)
            return f"{self.rng.choice(['', 'date '])}'{day}'", str(day)
        number = value + (Decimal(step) / 100 if isinstance(value, Decimal) else step)
        return str(number), number

    def test(self) -> Filter:
        column = self.rng.choice(sorted(self.values))
        (sql, value), (other_sql, other) = self.value(column), self.value(column)
        operator = self.rng.choice(["=", "!="] if isinstance(value, bool) else list(COMPARISONS))
        compared = (f"{column} {operator} {sql}", COMPARISONS[operator](column, value))
        tests = [compared] * 6 + [
            (f"{column} is null", ice.IsNull(column)),
            (f"{column} is not null", ice.NotNull(column)),
        ]
        if not isinstance(value, bool):
            between = ice.And(ice.GreaterThanOrEqual(column, value), ice.LessThanOrEqual(column, other))
            tests += [
                (f"{column} in ({sql}, {other_sql})", ice.In(column, [value, other])),
                (f"{column} not in ({sql}, {other_sql})", ice.NotIn(column, [value, other])),
                (f"{column} between {sql} and {other_sql}", between),
                (f"{sql} < {column}", ice.GreaterThan(column, value)),
            ]
        if isinstance(self.values[column][0], str) and value:
            start = value[: self.rng.randint(1, 20)]
            tests += [(f"{column} like '{start}%'", ice.StartsWith(column, start))] * 2
        return self.rng.choice(tests)

    def draw(self, depth: int, *, is_negated: bool = False) -> Filter:
        """Hive hands Iceberg no NOT LIKE, so none is drawn."""
        form = self.rng.choice(["test", "test", "and", "and", "or", "not"]) if depth else "test"
        if form == "test":
            test = self.test()
            return self.draw(0, is_negated=True) if is_negated and " like " in test[0] else test
        if form == "not":
            sql, inner = self.draw(depth - 1, is_negated=not is_negated)
            return f"not ({sql})", ice.Not(inner)
        (left_sql, left), (right_sql, right) = (self.draw(depth - 1, is_negated=is_negated) for _ in range(2))
        return f"({left_sql}) {form} ({right_sql})", (ice.And if form == "and" else ice.Or)(left, right)


def sums(table: Any, sql: str | None, expression: Any) -> dict[str, Any]:
    files = [task.file for task in table.scan(row_filter=expression).plan_files()]
    partitions = {(it.spec_id, repr(it.partition)) for it in files if len(it.partition)}
    return {
        "filter": sql,
        "files": len(files),
        "rows": sum(it.record_count for it in files),
        "total_bytes": sum(it.file_size_in_bytes for it in files),
        "partitions": len(partitions),
    }


def main(uri: str, name: str, seed: str, count: str) -> None:
    table = catalog_at(uri).load_table(name)
    filters = Filters(random.Random(f"{seed} {name.split('.')[-1]}"), table)
    planned = [sums(table, None, ice.AlwaysTrue())]
    while filters.values and len(planned) <= int(count):
        # pyiceberg fails on some filters that compare a partition's NULL with a value.
        with suppress(TypeError):
            planned.append(sums(table, *filters.draw(2)))
    print(json.dumps(planned))


if __name__ == "__main__":
    main(*sys.argv[1:])
