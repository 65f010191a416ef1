"""A star of tables with declared keys. Hive may rely on all of them but those of `courier`."""

from dataclasses import replace

from ..fuzz.tables import Table
from .warehouses import Declared, number, table, text

RELY = "disable novalidate rely"


def required(column: Declared) -> Declared:
    return f"{column[0]} not null {RELY}", column[1]


def keyed(plain: Table, *keys: str, trust: str = RELY) -> Table:
    added = (f"\nalter table {plain.name} add constraint {plain.name}_{n} {it} {trust};" for n, it in enumerate(keys))
    return replace(plain, ddl=plain.ddl + "".join(added))


LAND, BUYER, ARTICLE = number("int", 200), number("bigint", 90_000_000), number("int", 6_000_000)
COURIER, PURCHASE = number("int", 40_000_000), number("bigint", 700_000_000)
BUYERS = {
    "id": BUYER,
    "mail": required(text(90_000_000, 24)),
    "phone": text(80_000_000, 11, 10_000_000),
    "name": text(5_000_000, 17.5),
    "land_id": required(LAND),
    "born": number("int", 90, 1920, 2010, 4_000_000),
}
LINES = {
    "purchase_id": PURCHASE,
    "position": number("int", 40),
    "buyer_id": required(BUYER),
    "article_id": number("int", 6_000_000, nulls=30_000_000),
    "courier_id": COURIER,
    "amount": required(number("double", 900_000, 0.5, 5000.0)),
    "note": text(3_000_000, 31.2, 900_000_000),
}
TABLES = [
    keyed(table("land", 200, 100, {"id": LAND, "name": text(200, 9.5)}), "primary key (id)"),
    keyed(
        table("buyer", 90_000_000, 260, BUYERS),
        "unique (mail)",
        "unique (phone)",
        "primary key (id)",
        "foreign key (land_id) references land (id)",
    ),
    keyed(
        table("article", 6_000_000, 220, {"id": ARTICLE, "title": text(5_500_000, 40), "brand": text(900, 11)}),
        "primary key (id)",
    ),
    keyed(
        table("courier", 40_000_000, 110, {"id": COURIER, "name": text(3_000_000, 15)}),
        "primary key (id)",
        trust="disable novalidate norely",
    ),
    keyed(
        table("line", 2_000_000_000, 150, LINES),
        "primary key (purchase_id, position)",
        "foreign key (buyer_id) references buyer (id)",
        "foreign key (article_id) references article (id)",
    ),
    keyed(
        table(
            "refund",
            150_000_000,
            120,
            {"purchase_id": required(PURCHASE), "position": required(number("int", 40)), "cause": text(50, 12)},
        ),
        "foreign key (purchase_id, position) references line (purchase_id, position)",
    ),
    keyed(
        table("profile", 70_000_000, 180, {"id": number("bigint", 70_000_000, 1, 90_000_000), "motto": text(9000, 60)}),
        "primary key (id)",
        "foreign key (id) references buyer (id)",
    ),
]
