"""Has pyiceberg write tables that have been through much.

Usage: iceberg_write.py CATALOG DATABASE FOLDER SEED [TABLE...]. Prints the names of the tables.
"""

import json
import random
import sys
import warnings
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any

import pyarrow as pa
from iceberg_catalog import catalog_at
from pyiceberg import transforms as by
from pyiceberg import types

START = datetime(2024, 2, 26)
REGIONS = ["eu", "us-east", "us-west", "asia/pacific", "süd", None]
WORDS = ["", "apple", "apricot", "berry", "cherry with a name that is long", "cherry with a name that is longer", "été"]
SCHEMA = pa.schema(
    {
        "id": pa.int64(),
        "small": pa.int32(),
        "amount": pa.decimal128(20, 2),
        "score": pa.float64(),
        "ratio": pa.float32(),
        "region": pa.string(),
        "note": pa.string(),
        "sold_on": pa.date32(),
        "sold_at": pa.timestamp("us"),
        "seen_at": pa.timestamp("us", "UTC"),
        "flag": pa.bool_(),
        "tags": pa.list_(pa.string()),
    }
)


def rows(rng: random.Random, table: Any, count: int = 8) -> Any:
    """Each batch has ranges of its own, and some have a column of nothing but NULL, so that bounds tell files apart."""
    base, day, words = rng.randrange(-200, 1000), rng.randrange(70), rng.sample(WORDS, 2)
    regions, flags = rng.sample(REGIONS, 2), rng.choice([[True], [False], [True, False]])

    def time() -> datetime:
        return START + timedelta(days=day, hours=rng.choice([0, 0, 5, 23, 24]), seconds=rng.choice([0, 0, 59.5]))

    makers: dict[str, Callable[[], object]] = {
        "id": lambda: base + rng.randrange(40),
        "small": lambda: base // 4 + rng.randrange(9),
        "amount": lambda: Decimal(base * 10 + rng.randrange(3) * 25) / 100,
        "score": lambda: base / 8 + rng.randrange(16) / 4,
        "ratio": lambda: (base + rng.randrange(20)) / 16,
        "region": lambda: rng.choice(regions),
        "note": lambda: rng.choice(words),
        "sold_on": lambda: time().date() if day else date(1969, 12, 30),
        "sold_at": time,
        "seen_at": lambda: time().replace(tzinfo=UTC),
        "flag": lambda: rng.choice(flags),
        "tags": lambda: ["a"],
    }
    makers |= {"remark": makers["note"], "added": makers["id"]}
    schema = table.schema().as_arrow()
    null_shares = {name: rng.choice([0] * 8 + [0.3, 1]) for name in schema.names}
    columns = {
        name: [None if rng.random() < it else makers[name]() for _ in range(count)] for name, it in null_shares.items()
    }
    return pa.table(columns, schema=schema)


def append(rng: random.Random, table: Any, times: int) -> None:
    for _ in range(times):
        table.append(rows(rng, table))


def evolved(rng: random.Random, table: Any) -> None:
    """Four partition specs and two schemas, with overwrites and deletes."""
    append(rng, table, 3)
    with table.update_spec() as spec:
        spec.add_identity("region").add_field("sold_at", by.DayTransform())
    append(rng, table, 5)
    table.delete("id >= 900 or region = 'eu'")
    with table.update_schema() as schema:
        schema.rename_column("note", "remark").delete_column("flag").add_column("added", types.LongType())
        schema.update_column("small", types.LongType()).update_column("ratio", types.DoubleType())
    with table.update_spec() as spec:
        spec.remove_field("region").add_field("id", by.BucketTransform(3)).add_field("remark", by.TruncateTransform(2))
    append(rng, table, 4)
    table.overwrite(rows(rng, table), overwrite_filter="score < 0")
    with table.update_spec() as spec:
        spec.remove_field("sold_at_day").add_field("seen_at", by.HourTransform())
    append(rng, table, 2)


def first_format(rng: random.Random, table: Any) -> None:
    """A field that is dropped in format 1 stays in the spec, as `void`."""
    with table.update_spec() as spec:
        spec.add_field("sold_on", by.MonthTransform()).add_field("small", by.TruncateTransform(10)).add_identity("flag")
    append(rng, table, 5)
    with table.update_spec() as spec:
        spec.remove_field("flag").add_field("seen_at", by.YearTransform())
    append(rng, table, 4)
    table.delete("small < 0")


def without_bounds(rng: random.Random, table: Any) -> None:
    """Only its partitions can rule a file out."""
    with table.update_spec() as spec:
        spec.add_field("amount", by.BucketTransform(5)).add_field("region", by.BucketTransform(2))
        spec.add_identity("sold_on")
    append(rng, table, 5)


def plain(rng: random.Random, table: Any) -> None:
    append(rng, table, 12)


TABLES: dict[str, tuple[Callable[[random.Random, Any], None], dict[str, str]]] = {
    "evolved": (evolved, {}),
    "first_format": (first_format, {"format-version": "1", "write.avro.compression-codec": "zstd"}),
    "without_bounds": (
        without_bounds,
        {"write.metadata.metrics.default": "none", "write.avro.compression-codec": "snappy"},
    ),
    "plain": (plain, {"commit.manifest-merge.enabled": "true", "commit.manifest.min-count-to-merge": "5"}),
    "unwritten": (lambda rng, table: None, {}),
}


def main(uri: str, database: str, folder: str, seed: str, *names: str) -> None:
    warnings.simplefilter("ignore")  # a delete that finds nothing is no fault here
    catalog = catalog_at(uri)
    for name in names or TABLES:
        fill, properties = TABLES[name]
        table = catalog.create_table((database, name), SCHEMA, f"{folder}/{name}", properties=properties)
        fill(random.Random(f"{seed} {name}"), table)
    print(json.dumps(names or list(TABLES)))


if __name__ == "__main__":
    main(*sys.argv[1:])
