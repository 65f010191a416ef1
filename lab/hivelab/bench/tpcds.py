"""The tables of TPC-DS, with the rows of scale 1000 and column statistics of our own."""

import re
from random import Random

from .. import tpc
from ..fuzz.tables import Column, Table, column_stats, magnitude, random_part

# By the prefix of its columns: a table's name and rows.
TABLES = {
    "ss": ("store_sales", 2_880_000_000),
    "sr": ("store_returns", 288_000_000),
    "cs": ("catalog_sales", 1_440_000_000),
    "cr": ("catalog_returns", 144_000_000),
    "ws": ("web_sales", 720_000_000),
    "wr": ("web_returns", 72_000_000),
    "inv": ("inventory", 783_000_000),
    "s": ("store", 1002),
    "cc": ("call_center", 42),
    "cp": ("catalog_page", 30_000),
    "web": ("web_site", 54),
    "wp": ("web_page", 3000),
    "w": ("warehouse", 20),
    "c": ("customer", 12_000_000),
    "ca": ("customer_address", 6_000_000),
    "cd": ("customer_demographics", 1_920_800),
    "d": ("date_dim", 73_049),
    "hd": ("household_demographics", 7200),
    "i": ("item", 300_000),
    "ib": ("income_band", 20),
    "p": ("promotion", 1500),
    "r": ("reason", 65),
    "sm": ("ship_mode", 20),
    "t": ("time_dim", 86_400),
}
ROWS = dict(TABLES.values())
# The distinct values of a column, by the end of its name. Sales cover five years of the calendar.
DISTINCT = {
    **{f"{name}_sk": rows for name, rows in ROWS.items()},
    "date_sk": 1823,
    "time_sk": ROWS["time_dim"],
    "addr_sk": ROWS["customer_address"],
    "cdemo_sk": ROWS["customer_demographics"],
    "hdemo_sk": ROWS["household_demographics"],
    "promo_sk": ROWS["promotion"],
    "ticket_number": 240_000_000,
    "order_number": 100_000_000,
}
# The partitions of a fact table that has any.
DAYS = range(1, 1823, 200)


def table(rng: Random, name: str, rows: int, declared: list[tuple[str, str]], *, by_day: bool) -> Table:
    is_dimension = not re.search("sales|returns|inventory", name)
    columns, stats = [], {}
    for at, (title, kind) in enumerate(declared):
        known = rows if is_dimension and at == 0 else next((n for end, n in DISTINCT.items() if title.endswith(end)), 0)
        columns.append(Column(title, kind, 1, known or 10_000))
        stats[title] = column_stats(rng, columns[-1], rows, known or magnitude(rng, 1, 4)) | {"nulls": 0}
    texts = [" ".join(column) for column in declared]
    if is_dimension or not by_day:
        ddl = f"create external table {name} ({', '.join(texts)}) stored as orc;"
        return Table(name, columns, ddl, [random_part(rng, rows, "counted") | {"values": [], "columns": stats}])
    # The first column of each fact table is its day.
    ddl = f"create external table {name} ({', '.join(texts[1:])}) partitioned by ({texts[0]}) stored as orc;"
    each = rows // len(DAYS)
    stats = {
        title: it | {"distinct": min(it["distinct"], each), "nulls": int(each * rng.choice([0, 0.005, 0.04]))}
        for title, it in stats.items()
    }
    part = random_part(rng, each, "counted") | {"columns": stats}
    return Table(name, columns, ddl, [part | {"values": [str(day)]} for day in DAYS])


def tables(seed: int, *, by_day: bool = False) -> list[Table]:
    """With `by_day`, the fact tables have partitions, and NULLs in most columns."""
    rng, columns = Random(seed), tpc.tpcds_columns().items()
    return [
        table(rng, name, rows, [column for column in columns if column[0].startswith(f"{prefix}_")], by_day=by_day)
        for prefix, (name, rows) in TABLES.items()
    ]
