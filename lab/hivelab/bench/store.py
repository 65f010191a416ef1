"""The metastore of the benchmarks for speed. PostgreSQL backs it, and what is put into it stays for the next run."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from .. import postgres
from ..fuzz.tables import Table
from ..session import Json, Session
from ..warehouse import Warehouse


@contextmanager
def running(line: str) -> Iterator[Warehouse]:
    """One that is up already stays up."""
    warehouse = Warehouse(line, "bench", optimize=True)
    with postgres.behind(warehouse, line):
        yield warehouse


def last_line(command: Json) -> Json:
    printed = subprocess.run(**command, check=True, capture_output=True, text=True).stdout
    answer: Json = json.loads(printed.splitlines()[-1])
    return answer


def once(warehouse: Warehouse, database: str, fill: Callable[[], Json]) -> Json:
    """What `fill` gave when it made the database. After a fill that was cut short, remove the warehouse's folder."""
    record = warehouse.dir / f"filled-{database}.json"
    if not record.exists():
        print(f"filling {database}; this takes some minutes, once", file=sys.stderr)
        record.write_text(json.dumps(fill()))
    answer: Json = json.loads(record.read_text())
    return answer


def fill_plainly(warehouse: Warehouse, database: str, tables: int, partitions: int) -> Json:
    """Tables without partitions, and `events` with one for each hour from 2010 on. Gives their totals."""
    return once(warehouse, database, lambda: last_line(warehouse.client("Fill", database, tables, partitions)))


def fill_with(warehouse: Warehouse, session: Session, database: str, tables: Sequence[Table], more: str = "") -> None:
    """`more` is a script to run after the tables are made."""

    def fill() -> Json:
        session.script(f"drop database if exists {database} cascade; create database {database};")
        warehouse.drop_files(database)
        for table in tables:
            table.create(session, database)
        session.script(more, database)
        return {}

    once(warehouse, database, fill)
