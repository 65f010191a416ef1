"""Generated snapshots, whose tables are modelled on the shop corpus's."""

import json
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path

from ..paths import RECORDED
from ..session import Json


@cache
def shop_records() -> list[Json]:
    return [json.loads(line) for line in (RECORDED / "shop/3.1.snapshot").read_text().splitlines()]


def shop_table(name: str) -> Json:
    table: Json = next(it["table"] for it in shop_records() if it.get("table", {}).get("name") == name)
    return table


def write_records(path: Path, records: Iterable[Json]) -> None:
    """They follow the shop corpus's header and its database, `shop`."""
    with path.open("w") as out:
        for record in chain(shop_records()[:2], records):
            print(json.dumps(record, separators=(",", ":")), file=out)
