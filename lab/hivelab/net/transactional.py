"""Transactional tables with made-up statistics, and the changes that are merged into them."""

from dataclasses import replace

from ..fuzz.tables import TRANSACTIONAL, Table
from .warehouses import BY_DAY, DAYS, MANAGED, Declared, flag, number, table, text

CUSTOMER = {
    "id": number("bigint", 80_000_000),
    "name": text(41_000_000, 17.3),
    "tier": text(12, 6.1, 400_000),
    "balance": number("double", 6_000_000, -900.0, 90_000.0),
    "active": flag(70_000_000, 10_000_000),
}
ORDER = {
    "id": number("bigint", 95_000, 1, 900_000_000),
    "customer_id": number("bigint", 70_000, 1, 80_000_000),
    "status": text(7, 8.2),
    "total": number("double", 45_000, 0.5, 7000.0),
}
SINCE_2020 = 18_262, 19_900
PRODUCT = {
    "id": number("bigint", 140_000_000),
    "sku": text(35_000_000, 14),
    "price": ("decimal(12,2)", {"distinct": 90_000, "low": "0.01", "high": "25000.00", "nulls": 60_000}),
    "supplier": number("int", 4200),
    "valid_from": number("date", 1600, *SINCE_2020),
    "valid_to": number("date", 1600, *SINCE_2020, 35_000_000),
    "is_current": flag(35_000_000, 105_000_000),
}
FEED = {
    "sku": text(11_000_000, 14),
    "price": PRODUCT["price"],
    "supplier": number("int", 3900, 1, 4200),
    "sequence": number("bigint", 14_000_000),
    "op": text(3, 1),
}
SESSION = {"id": number("bigint", 99_000), "visitor": text(80_000, 36, 900_000), "hits": number("int", 400)}
OPERATION = {"op": text(3, 1)}


def without_statistics(columns: dict[str, Declared]) -> dict[str, Declared]:
    return {name: (kind, {}) for name, (kind, _) in columns.items()}


def changes(rows: int) -> dict[str, Declared]:
    keys = {"id": number("bigint", rows * 9 // 10, 1, 85_000_000), "name": text(rows // 2, 17.3)}
    return CUSTOMER | keys | {"balance": number("double", rows // 4, -900.0, 90_000.0)} | OPERATION


def transactional(
    name: str, rows: int, columns: dict[str, Declared], *, by_day: bool = False, buckets: int = 0
) -> Table:
    clauses = "partitioned by (day string) " * by_day + f"clustered by (id) into {buckets} buckets " * bool(buckets)
    clauses += f"stored as orc{TRANSACTIONAL}"
    return table(name, rows, 210, columns, clauses, partitions=DAYS if by_day else [()], create=MANAGED)


def uncounted(made: Table) -> Table:
    """As writes leave it before 4.0."""
    sizes = ("totalSize", "numFiles")
    return replace(
        made, parts=[it | {"parameters": {key: it["parameters"][key] for key in sizes}} for it in made.parts]
    )


TABLES = [
    transactional("customers", 80_000_000, CUSTOMER),
    transactional("customers_bucketed", 80_000_000, CUSTOMER, buckets=32),
    transactional("customers_two_buckets", 80_000_000, without_statistics(CUSTOMER), buckets=2),
    uncounted(transactional("customers_uncounted", 300_000_000, without_statistics(CUSTOMER))),
    transactional("orders", 40_000_000, ORDER, by_day=True),
    transactional("orders_bucketed", 40_000_000, ORDER, by_day=True, buckets=16),
    uncounted(transactional("orders_uncounted", 90_000_000, without_statistics(ORDER), by_day=True, buckets=8)),
    transactional("tiers", 12, {"tier": text(12, 6.1), "discount": number("double", 9, 0.0, 0.4)}),
    table("customer_changes", 25_000_000, 215, changes(25_000_000)),
    table("few_changes", 20_000, 215, changes(20_000)),
    table("raw_changes", 40_000_000, 70, without_statistics(changes(1)), "stored as textfile"),
    table("order_changes", 18_000_000, 130, ORDER | OPERATION | {"day": text(8, 10)}),
    table("landed_orders", 6_000_000, 130, ORDER | OPERATION, BY_DAY, partitions=DAYS),
    transactional("products", 140_000_000, PRODUCT),
    transactional("sessions", 25_000_000, SESSION, by_day=True, buckets=6),
    table("product_feed", 14_000_000, 230, FEED),
    table("suppliers", 4200, 110, {"supplier": PRODUCT["supplier"], "country": text(60, 2)}),
    table("erasures", 3000, 8, {"id": number("bigint", 3000, 1, 80_000_000)}),
]
