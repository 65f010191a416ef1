"""The tables that the jobs on YARN read. A seed picks their sizes and shapes."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from ..bench.workload import TEXT, make_database, write_rows
from ..session import Session
from ..warehouse import Warehouse

EVENTS = (
    "(id bigint, visitor bigint, item int, shop int, kind string, code string, cents bigint, day string, "
    "referrer bigint, agent string, page string, tags string)"
)
READINGS = "(sensor int, minute int, level int, site string, status string)"
# Each file of rows becomes one file of its table.
FILE_FOR_FILE = (
    "set hive.execution.engine=tez; set tez.grouping.min-size=1; set tez.grouping.max-size=1; "
    "set mapred.min.split.size=2000000000; set hive.stats.column.autogather=false;"
)


def load(warehouse: Warehouse, session: Session, seed: int) -> str:
    """Makes a database of the tables, unless it is there. Gives its name."""
    rng = Random(seed)
    events, visitors = rng.randint(2_800_000, 3_600_000), rng.randint(200_000, 300_000)
    accounts, readings = rng.randint(7_000_000, 9_000_000), rng.randint(10_000_000, 14_000_000)
    items, shops, days = rng.randint(20_000, 60_000), rng.randint(100, 400), rng.randint(20, 28)
    sensors, lone_share = rng.randint(2000, 5000), rng.uniform(0.6, 0.8)
    agents = [f"agent/{at} ".ljust(rng.randint(40, 70), "a") for at in range(50)]
    pages = [f"/shop/{at}/".ljust(rng.randint(20, 50), "p") for at in range(500)]

    def event(at: int) -> list[object]:
        keys = [at, rng.randrange(visitors), int(items * rng.random() ** 3), rng.randrange(shops)]
        facts = [f"kind{rng.randrange(8)}", f"c{rng.getrandbits(40):x}", rng.randrange(100_000)]
        day = f"2026-03-{1 + rng.randrange(days):02}"
        referrer = "\\N" if rng.random() < lone_share else rng.randrange(visitors)
        tags = " ".join(str(rng.randrange(99)) for _ in range(3))
        return [*keys, *facts, day, referrer, rng.choice(agents), rng.choice(pages), tags]

    def visitor(at: int) -> list[object]:
        return [at, f"name {rng.getrandbits(40):x}", f"region{rng.randrange(20)}", rng.randint(18, 90)]

    def reading(at: int) -> list[object]:
        minute, sensor = divmod(at, sensors)
        return [sensor, minute, rng.randrange(16), f"site-{sensor // 50:04}-north", "ok" if at % 97 else "late"]

    def prepare(folder: Path) -> Iterator[str]:
        write_rows(folder / "events", events, 6, event)
        write_rows(folder / "recent", events // 8, 2, event)
        write_rows(folder / "clicks", 200_000, rng.randint(1200, 1600), event)
        write_rows(folder / "visitors", visitors, 1, visitor)
        write_rows(folder / "shops", shops, 1, lambda at: [at, f"city{rng.randrange(30)}"])
        write_rows(folder / "accounts", accounts, 4, lambda at: [at, f"{rng.getrandbits(64):016x}"])
        write_rows(folder / "readings", readings, 6, reading)
        return statements(folder)

    return make_database(warehouse, session, f"yarn{seed}", prepare)


def statements(folder: Path) -> Iterator[str]:
    """A table whose name ends in `_counted` has the same files as another, and no column statistics."""
    in_orc = {
        "events": EVENTS,
        "visitors": "(visitor bigint, name string, region string, age int)",
        "accounts": "(account bigint, token string)",
        "readings": READINGS,
    }
    in_text = {"recent": EVENTS, "clicks": EVENTS, "shops": "(shop int, city string)"}
    for name, columns in in_text.items():
        yield f"create external table {name} {columns} {TEXT} location '{folder}/{name}';"
    yield f"create external table events_text {EVENTS} {TEXT} location '{folder}/events';"
    yield FILE_FOR_FILE
    for name, columns in in_orc.items():
        yield f"create temporary external table rows_{name} {columns} {TEXT} location '{folder}/{name}';"
        yield f"create external table {name} {columns} stored as orc location '{folder}/{name}.orc';"
        yield f"insert overwrite table {name} select * from rows_{name};"
    yield f"create external table events_counted {EVENTS} stored as orc location '{folder}/events.orc';"
    yield "reset tez.grouping.min-size tez.grouping.max-size mapred.min.split.size;"
    yield "analyze table events_counted compute statistics;"
    for name in [*in_orc, *in_text, "events_text"]:
        yield f"analyze table {name} compute statistics for columns;"
