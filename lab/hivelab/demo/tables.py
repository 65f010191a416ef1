"""The demo's tables. Their figures are made up, and their files have a length and no content."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

from ..session import Json

LAST_DAY = date(2024, 3, 6)


@dataclass(frozen=True)
class Part:
    """A partition, or a whole table that has none."""

    rows: int
    # By the partition's keys.
    values: dict[str, str] = field(default_factory=dict)
    # False where nobody has counted the rows in Hive.
    is_counted: bool = True


@dataclass(frozen=True)
class Table:
    name: str
    owner: str
    # Each `name type`, with its statistics for a part that has at least as many rows as distinct values.
    columns: dict[str, Json | None]
    parts: list[Part]
    raw_bytes_of_row: float
    stored_bytes_of_row: float
    layout: str = "stored as orc"
    bytes_of_file: int = 250_000_000
    # They replace those that follow from the fields above.
    parameters: dict[str, str] = field(default_factory=dict)


def numbers(distinct: int, low: object = 1, high: object = None, nulls: int = 0) -> Json:
    return {"distinct": distinct, "low": low, "high": high or distinct, "nulls": nulls}


def texts(distinct: int, mean_length: float, longest: int, nulls: int = 0) -> Json:
    return {"distinct": distinct, "mean_length": mean_length, "longest": longest, "nulls": nulls}


def dates(first: date) -> Json:
    low, high = ((day - date(1970, 1, 1)).days for day in (first, LAST_DAY))
    return numbers(high - low + 1, low, high)


def days(count: int, usual_rows: int) -> list[Part]:
    """Weekends are a fifth busier."""
    rng, parts = Random(usual_rows), []
    for age in reversed(range(count)):
        day = LAST_DAY - timedelta(age)
        rows = usual_rows * rng.uniform(0.92, 1.08) * (1.2 if day.weekday() >= 5 else 1)
        parts.append(Part(int(rows), {"dt": day.isoformat()}))
    return parts


BY_DAY = "partitioned by (dt string) stored as orc"
ORDERS, CUSTOMERS, PRODUCTS, STORES = 151_204_877, 12_046_310, 402_918, 420

HEALTHY = [
    Table(
        "orders",
        "sales_etl",
        {
            "order_id bigint": numbers(ORDERS),
            "customer_id bigint": numbers(11_038_452, high=CUSTOMERS, nulls=903_117),
            "store_id int": numbers(STORES),
            "status string": texts(5, 7.4, 9),
            "total double": numbers(801_265, 0.5, 8_994.2),
            "placed_on date": dates(date(2020, 3, 1)),
            "gift boolean": {"trues": 6_011_940, "falses": ORDERS - 6_011_940, "nulls": 0},
            "note string": texts(30_418_006, 46.0, 200, nulls=90_722_391),
        },
        [Part(ORDERS)],
        273,
        33.4,
    ),
    Table(
        "items",
        "sales_etl",
        {
            "order_id bigint": numbers(ORDERS),
            "product_id int": numbers(381_544, high=PRODUCTS),
            "quantity int": numbers(50),
            "price decimal(9,2)": numbers(40_127, "0.50", "999.99"),
            "warehouse string": texts(14, 6.0, 6),
        },
        [Part(622_817_405)],
        218,
        14.5,
    ),
    Table(
        "returns",
        "sales_etl",
        {
            "order_id bigint": numbers(8_870_213, high=ORDERS),
            "product_id int": numbers(297_480, high=PRODUCTS),
            "reason string": texts(11, 13.2, 24),
            "returned_on date": dates(date(2020, 3, 9)),
        },
        [Part(9_415_962)],
        165,
        9.1,
    ),
    Table(
        "products",
        "sales_etl",
        {
            "product_id int": numbers(PRODUCTS),
            "category string": texts(32, 10.0, 18),
            "title string": texts(391_206, 38.0, 120),
        },
        [Part(PRODUCTS)],
        220,
        22.5,
    ),
    Table(
        "stores",
        "sales_etl",
        {"store_id int": numbers(STORES), "city string": texts(190, 9.0, 22), "region string": texts(7, 5.0, 7)},
        [Part(STORES)],
        186,
        14.3,
    ),
    Table(
        "payments",
        "sales_etl",
        {
            "order_id bigint": numbers(ORDERS),
            "method string": texts(6, 6.3, 13),
            "amount double": numbers(41_380, 0.5, 8_994.2),
        },
        days(21, 104_000),
        106,
        11.8,
        BY_DAY,
    ),
    Table(
        "customers",
        "crm_etl",
        {
            "customer_id bigint": numbers(CUSTOMERS),
            "name string": texts(9_012_775, 15.0, 60),
            "country varchar(2)": texts(48, 2.0, 2),
            "segment string": texts(6, 8.5, 11),
            "birth_year int": numbers(85, 1925, 2009, nulls=401_866),
        },
        [Part(CUSTOMERS)],
        290,
        25.8,
    ),
    Table(
        "totals",
        "crm_etl",
        {"id bigint": numbers(11_038_452, high=CUSTOMERS), "total double": numbers(2_406_118, 0.5, 412_870.5)},
        [Part(11_038_452)],
        16,
        7.2,
    ),
    Table(
        "events",
        "web_etl",
        {
            "customer_id bigint": numbers(2_503_640, high=CUSTOMERS),
            "kind string": texts(12, 8.0, 14),
            "url string": texts(4_011_358, 72.0, 900),
        },
        days(21, 31_000_000),
        256,
        21.0,
        BY_DAY,
    ),
    Table(
        "daily",
        "web_etl",
        {"customer_id bigint": numbers(CUSTOMERS), "hits bigint": numbers(870, high=4_310)},
        days(21, 2_400_000),
        16,
        4.6,
        BY_DAY,
    ),
    Table(
        "visits",
        "web_etl",
        {
            "visit_id bigint": numbers(40_277_519),
            "pages array<string>": None,
            "tags map<string,string>": None,
            "device struct<os:string,width:int>": None,
        },
        [Part(40_277_519)],
        1300,
        75.0,
    ),
    # The figures of a real table, for which Hive 3.1 starts 7 reducers.
    Table(
        "words",
        "web_etl",
        {"c1 string": None},
        [Part(8_313_906)],
        189.7,
        21.80841,
        "stored as parquet",
        parameters={"rawDataSize": "1577233803"},
    ),
]

SHIPPED = {"2022": (20_114_630, 9_052_718), "2023": (44_381_207, 28_006_945), "2024": (8_730_412, 5_518_093)}

FAULTY = [
    # Hive before 4.0 records rows times columns as the raw size of Parquet.
    Table(
        "readings",
        "logistics_etl",
        dict.fromkeys(["sensor int", "taken int", "value float", "unit tinyint"]),
        [Part(900_000_000)],
        4,
        6.13,
        "stored as parquet",
    ),
    # The loads of one region no longer gather statistics.
    Table(
        "shipments",
        "logistics_etl",
        dict.fromkeys(["order_id bigint", "carrier string", "weight double"]),
        [
            Part(rows, {"yr": year, "region": region}, is_counted=region == "east" or year == "2022")
            for year, counts in SHIPPED.items()
            for region, rows in zip(("east", "west"), counts, strict=True)
        ],
        110,
        15.2,
        "partitioned by (yr int, region string) stored as orc",
    ),
    # Spark wrote it, and counted it under keys of its own.
    Table(
        "scores",
        "crm_etl",
        dict.fromkeys(["customer_id bigint", "model string", "score double"]),
        [Part(313_204_060, is_counted=False)],
        0,
        16.6,
        "stored as parquet",
        parameters={"spark.sql.statistics.numRows": "313204060", "spark.sql.statistics.totalSize": "5199187396"},
    ),
    # Logs that were loaded as they came, and never analyzed.
    Table(
        "clicks",
        "web_etl",
        dict.fromkeys(["ip string", "customer_id bigint", "path string", "millis int"]),
        [Part(98_640_215, is_counted=False)],
        0,
        74.0,
        "stored as textfile",
    ),
    # A stream writes a file every few minutes.
    Table(
        "searches",
        "web_etl",
        {"customer_id bigint": numbers(910_442, high=CUSTOMERS), "terms string": texts(640_118, 17.0, 120)},
        days(21, 5_200_000),
        109,
        13.0,
        BY_DAY,
        bytes_of_file=240_000,
    ),
    # It has outgrown the cap on reducers.
    Table(
        "archive",
        "sales_etl",
        dict.fromkeys(["id bigint", "payload string"]),
        [Part(9_018_442_761)],
        300,
        13.3,
    ),
]

VIEWS = """
create view big_orders as select order_id, customer_id, total from orders where total > 500;
"""
