"""How the time and memory of an audit grow with the partitions of one table, from generated snapshots."""

import json
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from ..session import Json
from .measure import peak_megabytes, print_table, timed
from .snapshots import shop_table, write_records

SIZES = (50_000, 125_000, 250_000, 500_000)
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


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.snapshot"
        command = ["audit", "shop", "--snapshot", path, "--format=json"]
        for count in SIZES:
            write_records(path, records(count))
            expected = sum(map(rows_of, range(count)))
            runs = [timed(*command) for _ in range(ROUNDS)]
            if json.loads(runs[0].stdout)["tables"][0]["rows"] != expected:
                sys.exit(f"the audit of {count} partitions did not find {expected} rows")
            seconds = median(run.seconds for run in runs)
            rows.append(
                [f"{count:,}", f"{seconds:.2f}", f"{seconds / count * 1e6:.1f}", f"{peak_megabytes(*command):.0f}"]
            )
    print_table(["Partitions", "Seconds", "Microseconds each", "Peak MB"], rows)
