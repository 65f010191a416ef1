"""Tables with made-up statistics: those that Hive's own tests read, and those of a warehouse's nightly jobs."""

import json
from collections.abc import Sequence

from ..fuzz.tables import Table
from ..session import Json

# A column's type and statistics. It has none if they are empty.
Declared = tuple[str, Json]
EXTERNAL, MANAGED = "create external table", "create table"


def number(kind: str, distinct: int, low: float = 1, high: float | None = None, nulls: int = 0) -> Declared:
    return kind, {"distinct": distinct, "low": low, "high": distinct if high is None else high, "nulls": nulls}


def text(distinct: int, length: float, nulls: int = 0) -> Declared:
    return "string", {"distinct": distinct, "mean_length": length, "longest": int(3 * length), "nulls": nulls}


def flag(trues: int, falses: int, nulls: int = 0) -> Declared:
    return "boolean", {"trues": trues, "falses": falses, "nulls": nulls}


def table(
    name: str,
    rows: int,
    width: int,
    columns: dict[str, Declared],
    clauses: str = "stored as orc",
    *,
    partitions: Sequence[Sequence[str]] = ((),),
    create: str = EXTERNAL,
) -> Table:
    """The first partition has `rows`, and each further one a tenth of that more."""
    parts = []
    for at, values in enumerate(partitions):
        count = rows + at * rows // 10
        size = count * width // (1 if "textfile" in clauses else 6)
        figures = {"numRows": count, "rawDataSize": count * width, "totalSize": size, "numFiles": 1}
        parameters = {key: str(value) for key, value in figures.items()}
        parameters["COLUMN_STATS_ACCURATE"] = json.dumps({"BASIC_STATS": "true"})
        stats = {column: it for column, (_, it) in columns.items() if it}
        parts.append({"values": list(values), "bytes": size, "parameters": parameters, "columns": stats})
    declared = ", ".join(f"{column} {kind}" for column, (kind, _) in columns.items())
    return Table(name, [], f"{create} {name} ({declared}) {clauses};", parts)


def target(name: str, columns: str, clauses: str = "") -> Table:
    return Table(name, [], f"{EXTERNAL} {name} ({columns}) {clauses} stored as orc;", [])


AS_TEXT = "stored as textfile"
# A metastore on Derby cannot combine distinct counts above 99,999, so partitioned tables stay below.
SUITE = [
    table("src", 130_000_000, 29, {"key": text(41_000_000, 5.6), "value": text(19_000_000, 21.3, 700)}, AS_TEXT),
    table("src1", 31_000, 21, {"key": text(17_000, 5.6), "value": text(12_500, 13.9, 4000)}, AS_TEXT),
    table(
        "srcpart",
        57_000_000,
        29,
        {"key": text(90_000, 5.6), "value": text(64_000, 21.3, 700)},
        f"partitioned by (ds string, hr string) {AS_TEXT}",
        partitions=[(day, hour) for day in ("2008-04-08", "2008-04-09") for hour in ("11", "12")],
    ),
    table(
        "srcbucket",
        170_000_000,
        22,
        {"key": number("int", 26_000_000, 0, 70_000_000), "value": text(33_000_000, 14.2)},
        f"clustered by (key) into 2 buckets {AS_TEXT}",
    ),
    table(
        "srcbucket2",
        61_000_000,
        22,
        {"key": number("int", 21_000_000, 0, 70_000_000), "value": text(24_000_000, 14.2)},
        f"clustered by (key) into 4 buckets {AS_TEXT}",
    ),
    table(
        "alltypesorc",
        95_000_000,
        230,
        {
            "ctinyint": number("tinyint", 120, -60, 62, 1_300_000),
            "csmallint": number("smallint", 9800, -16_000, 16_000, 1_300_000),
            "cint": number("int", 37_000_000, -(10**9), 10**9, 1_300_000),
            "cbigint": number("bigint", 44_000_000, -2 * 10**9, 2 * 10**9),
            "cfloat": number("float", 150, -60.0, 80.0),
            "cdouble": number("double", 2_400_000, -16_000.0, 9_000_000.0, 250_000),
            "cstring1": text(35_000_000, 12.7),
            "cstring2": text(6_100_000, 10.4, 900_000),
            "ctimestamp1": ("timestamp", {}),
            "ctimestamp2": ("timestamp", {}),
            "cboolean1": flag(55_000_000, 40_000_000),
            "cboolean2": flag(20_000_000, 74_000_000, 1_000_000),
        },
    ),
]

DAYS = [(f"2024-06-{day:02}",) for day in range(1, 9)]
SALE = {
    "item_id": number("int", 80_000),
    "account_id": number("bigint", 95_000, 1, 60_000_000),
    "branch_id": number("int", 900),
    "amount": number("double", 50_000, 0.5, 4000.0),
    "channel": text(6, 7.5),
}
BY_DAY = "partitioned by (day string) stored as orc"
IN_ORDER = "clustered by (account_id) sorted by (account_id) into 16 buckets stored as orc"
ACCOUNT = number("bigint", 60_000_000)
NIGHTLY = [
    table("sales", 150_000_000, 120, SALE, BY_DAY, partitions=DAYS),
    table("refunds", 9_000_000, 120, SALE, BY_DAY, partitions=DAYS),
    table(
        "stock",
        40_000_000,
        24,
        {"item_id": SALE["item_id"], "units": number("int", 500, 0)},
        "partitioned by (week int, branch_id int) stored as orc",
        partitions=[(str(week), str(branch)) for week in (22, 23, 24) for branch in (1, 2)],
    ),
    table("calendar", 3650, 200, {"day": text(3650, 10), "week": number("int", 520), "holiday": flag(150, 3500)}),
    table("branches", 900, 190, {"branch_id": number("int", 900), "city": text(300, 9.1), "region": text(8, 5.5)}),
    table("goods", 80_000, 210, {"item_id": SALE["item_id"], "brand": text(700, 11.2), "kind": text(20, 8.4)}),
    table(
        "accounts",
        60_000_000,
        200,
        {
            "account_id": ACCOUNT,
            "tier": text(40, 6.2),
            "opened": number("int", 30, 1995, 2024),
            "mail": text(59_000_000, 24),
        },
        create=MANAGED,
    ),
    table(
        "ledger",
        2_400_000_000,
        130,
        {
            "entry_id": number("bigint", 2_400_000_000),
            "account_id": number("bigint", 55_000_000, 1, 60_000_000, 3_000_000),
            "item_id": SALE["item_id"],
            "branch_id": SALE["branch_id"],
            "amount": number("double", 900_000, -5000.0, 5000.0),
            "memo": text(4_000_000, 18.6, 700_000_000),
        },
        create=MANAGED,
    ),
    table(
        "disputes",
        30_000_000,
        110,
        {
            "entry_id": number("bigint", 29_000_000, 1, 2_400_000_000),
            "account_id": number("bigint", 8_000_000, 1, 60_000_000),
            "cause": text(60, 12.3),
        },
        create=MANAGED,
    ),
    table("balances", 480_000_000, 16, {"account_id": ACCOUNT, "balance": number("double", 7_000_000)}, IN_ORDER),
    table("limits", 120_000_000, 16, {"account_id": ACCOUNT, "ceiling": number("double", 400)}, IN_ORDER),
    table("raw_hits", 700_000_000, 90, {"account_id": ("bigint", {}), "page": ("string", {}), "day": ("string", {})}),
    target("sums", "id bigint, amount double"),
    target("more_sums", "id bigint, amount double"),
    target("labels", "label string, amount double"),
    target("sums_by_day", "id bigint, amount double", "partitioned by (day string)"),
    target("sums_by_channel", "id bigint, amount double", "partitioned by (day string, channel string)"),
    target("sums_by_account", "amount double", "partitioned by (id bigint)"),
    target(
        "bucketed_by_day", "id bigint, amount double", "partitioned by (day string) clustered by (id) into 8 buckets"
    ),
]
