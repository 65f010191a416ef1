"""How an audit grows with the partitions of one table, and its page with the tables, from generated snapshots."""

import json
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from ..session import Json
from .measure import peak_megabytes, print_table, timed
from .snapshots import shop_records, shop_table, write_records

SIZES = (50_000, 125_000, 250_000, 500_000)
TABLE_COUNTS = (2_000, 20_000, 200_000)
ROUNDS = 3


def rows_of(partition: int) -> int:
    return 1_000_000 + partition * 7919 % 9_000_000


def records(count: int) -> Iterator[Json]:
    """The shop corpus's `events` with `count` partitions."""
    table = shop_table("events")
    yield {"table": table | {"partitions": count}}
    for at in range(count):
        name, rows = f"dt={date(1970, 1, 1) + timedelta(at // 24)}-{at % 24:02}", rows_of(at)
        figures = {"numRows": rows, "rawDataSize": rows * 310, "totalSize": rows * 23, "numFiles": 1 + at % 7}
        parameters = {key: str(value) for key, value in figures.items()}
        parameters["COLUMN_STATS_ACCURATE"] = '{"BASIC_STATS":"true"}'
        yield {"partition": {"name": name, "location": f"{table['location']}/{name}", "parameters": parameters}}
    yield {"end": {"tables": 1, "partitions": count}}


def many_tables(count: int) -> Iterator[Json]:
    """The shop's tables without partitions, over and over, in many sizes and with 40 owners."""
    models = [it["table"] for it in shop_records() if "table" in it and not it["table"]["partition_keys"]]
    for at in range(count):
        model, percent = models[at % len(models)], 10 + at * 7919 % 200
        figures = {key: int(model["parameters"].get(key, 0)) for key in ("numRows", "rawDataSize", "totalSize")}
        scaled = {key: str(figure * percent // 100) for key, figure in figures.items() if figure > 0}
        own = {"name": f"{model['name']}_{at}", "owner": f"team{at * 31 % 40}", "listed": None}
        yield {"table": model | own | {"parameters": model["parameters"] | scaled, "column_stats": {}}}
    yield {"end": {"tables": count, "partitions": 0}}


def main() -> None:
    rows = []
    for count in SIZES:
        report, seconds, megabytes = audit(records(count), "json")
        expected = sum(map(rows_of, range(count)))
        if json.loads(report)["tables"][0]["rows"] != expected:
            sys.exit(f"the audit of {count} partitions did not find {expected} rows")
        rows.append([f"{count:,}", f"{seconds:.2f}", f"{seconds / count * 1e6:.1f}", f"{megabytes:.0f}"])
    print_table(["Partitions", "Seconds", "Microseconds each", "Peak MB"], rows)

    rows = []
    for count in TABLE_COUNTS:
        page, seconds, megabytes = audit(many_tables(count), "html")
        if f"{count:,} tables" not in page:
            sys.exit(f"the page does not speak of {count} tables")
        rows.append([f"{count:,}", f"{seconds:.2f}", f"{megabytes:.0f}", f"{len(page) / 1e6:.1f}"])
    print_table(["Tables", "Seconds", "Peak MB", "MB of the page"], rows)


def audit(contents: Iterator[Json], form: str) -> tuple[str, float, float]:
    """What an audit of such a snapshot prints, its median time and its peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.snapshot"
        write_records(path, contents)
        command = ["audit", "shop", "--snapshot", path, f"--format={form}"]
        runs = [timed(*command) for _ in range(ROUNDS)]
        return runs[0].stdout, median(run.seconds for run in runs), peak_megabytes(*command)
