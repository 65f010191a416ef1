"""Generated snapshots, whose tables are modelled on the demo's."""

import json
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path

from ..paths import PROJECT
from ..session import Json


@cache
def demo_records() -> list[Json]:
    return [json.loads(line) for line in (PROJECT / "data/demo.snapshot").read_text().splitlines()]


def demo_table(name: str) -> Json:
    table: Json = next(it["table"] for it in demo_records() if it.get("table", {}).get("name") == name)
    return table


def write_records(path: Path, records: Iterable[Json]) -> None:
    """They follow the demo's header and its database, `shop`."""
    with path.open("w") as out:
        for record in chain(demo_records()[:2], records):
            print(json.dumps(record, separators=(",", ":")), file=out)
