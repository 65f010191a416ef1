"""A table of very many files, for the benchmark. Its manifests are real, and the files that they name are not there.

    iceberg_large.py fill CATALOG TABLE FOLDER FILES
    iceberg_large.py plan CATALOG TABLE FILTER

The latter prints the sums of the files that are left, and the seconds from asking the catalog on.
"""

import json
import random
import sys
import time
from typing import Any

from iceberg_catalog import catalog_at
from pyiceberg import types
from pyiceberg.conversions import to_bytes
from pyiceberg.manifest import DataFile, DataFileContent, FileFormat
from pyiceberg.schema import Schema
from pyiceberg.transforms import DayTransform
from pyiceberg.typedef import Record

FIRST_DAY, MICROS_IN_DAY = 19_723, 86_400_000_000
FILES_IN_DAY, FILES_IN_COMMIT = 100, 2000
OTHER_COLUMNS = {f"column_{at}": types.StringType() if at % 2 else types.LongType() for at in range(18)}
COLUMNS = {"sold_at": types.TimestampType(), "id": types.LongType(), **OTHER_COLUMNS}
SCHEMA = Schema(*(types.NestedField(at + 1, name, kind) for at, (name, kind) in enumerate(COLUMNS.items())))


def data_file(rng: random.Random, table: Any, number: int) -> Any:
    day, rows = FIRST_DAY + number // FILES_IN_DAY, rng.randrange(100_000, 900_000)
    ranges: list[tuple[Any, Any]] = [(day * MICROS_IN_DAY, (day + 1) * MICROS_IN_DAY - 1)]
    ranges.append((number * 10**6, number * 10**6 + rows))
    for kind in OTHER_COLUMNS.values():
        low, high = sorted(rng.randrange(10**9) for _ in range(2))
        ranges.append((f"{low:012}", f"{high:012}") if kind == types.StringType() else (low, high))
    lows, highs = (
        {it.field_id: to_bytes(it.field_type, own[end]) for it, own in zip(SCHEMA.fields, ranges, strict=True)}
        for end in (0, 1)
    )
    file = DataFile.from_args(
        content=DataFileContent.DATA,
        file_path=f"{table.location()}/data/{day}/{number:05}-{rng.getrandbits(128):x}.parquet",
        file_format=FileFormat.PARQUET,
        partition=Record(day),
        record_count=rows,
        file_size_in_bytes=rows * 90,
        column_sizes={it.field_id: rng.randrange(rows * 9) for it in SCHEMA.fields},
        value_counts={it.field_id: rows for it in SCHEMA.fields},
        null_value_counts={it.field_id: 0 for it in SCHEMA.fields},
        lower_bounds=lows,
        upper_bounds=highs,
    )
    file.spec_id = table.spec().spec_id
    return file


def fill(uri: str, name: str, folder: str, count: str) -> dict[str, Any]:
    table, rng = catalog_at(uri).create_table(name, SCHEMA, folder), random.Random(1)
    with table.update_spec() as spec:
        spec.add_field("sold_at", DayTransform())
    for first in range(0, int(count), FILES_IN_COMMIT):
        with table.transaction() as transaction, transaction.update_snapshot().fast_append() as commit:
            for number in range(first, min(first + FILES_IN_COMMIT, int(count))):
                commit.append_data_file(data_file(rng, table, number))
    return {}


def plan(uri: str, name: str, row_filter: str) -> dict[str, Any]:
    catalog = catalog_at(uri)
    start = time.perf_counter()
    files = [task.file for task in catalog.load_table(name).scan(row_filter=row_filter).plan_files()]
    sums = {"rows": sum(it.record_count for it in files), "total_bytes": sum(it.file_size_in_bytes for it in files)}
    return {"files": len(files), **sums, "seconds": time.perf_counter() - start}


if __name__ == "__main__":
    print(json.dumps(fill(*sys.argv[2:]) if sys.argv[1] == "fill" else plan(*sys.argv[2:])))
