"""How the time and memory of an audit grow with the partitions of one table, from generated snapshots."""

import json
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from ..paths import PROJECT
from .measure import peak_megabytes, print_table, timed

SIZES = (50_000, 125_000, 250_000, 500_000)
ROUNDS = 3


def write_snapshot(path: Path, count: int) -> int:
    """The demo's `events` with `count` partitions. Gives the rows in all."""
    header, *records = map(json.loads, (PROJECT / "data/demo.snapshot").read_text().splitlines())
    table = next(it["table"] for it in records if it.get("table", {}).get("name") == "events")
    total = 0
    with path.open("w") as out:

        def write(record: object) -> None:
            print(json.dumps(record, separators=(",", ":")), file=out)

        for record in (header, {"database": "shop"}, {"table": table | {"partitions": count}}):
            write(record)
        for at in range(count):
            name, rows = f"dt={date(1970, 1, 1) + timedelta(at // 24)}-{at % 24:02}", 1_000_000 + at * 7919 % 9_000_000
            figures = {"numRows": rows, "rawDataSize": rows * 310, "totalSize": rows * 23, "numFiles": 1 + at % 7}
            parameters = {key: str(value) for key, value in figures.items()}
            parameters["COLUMN_STATS_ACCURATE"] = '{"BASIC_STATS":"true"}'
            write({"partition": {"name": name, "location": f"{table['location']}/{name}", "parameters": parameters}})
            total += rows
        write({"end": {"tables": 1, "partitions": count}})
    return total


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.snapshot"
        command = ["audit", "shop", "--snapshot", path, "--format=json"]
        for count in SIZES:
            expected = write_snapshot(path, count)
            runs = [timed(*command) for _ in range(ROUNDS)]
            if json.loads(runs[0].stdout)["tables"][0]["rows"] != expected:
                sys.exit(f"the audit of {count} partitions did not find {expected} rows")
            seconds = median(run.seconds for run in runs)
            rows.append(
                [f"{count:,}", f"{seconds:.2f}", f"{seconds / count * 1e6:.1f}", f"{peak_megabytes(*command):.0f}"]
            )
    print_table(["Partitions", "Seconds", "Microseconds each", "Peak MB"], rows)
