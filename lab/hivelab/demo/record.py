"""Has a real metastore of Hive 3.1 store the demo's tables, and takes their snapshot."""

import math
import re
from pathlib import Path

from .. import postgres
from ..net.record import snapshot_text
from ..paths import PROJECT
from ..session import Json, Session
from ..warehouse import Warehouse
from .tables import FAULTY, HEALTHY, VIEWS, Part, Table

DATABASE = "shop"


def record() -> None:
    """On PostgreSQL, since Derby drops the statistics of partitioned columns with many values."""
    warehouse = Warehouse("3.1", "demo")
    warehouse.wipe()
    with postgres.behind(warehouse, warehouse.dir.name), Session(warehouse) as session:
        session.new_database(DATABASE)
        for table in HEALTHY + FAULTY:
            create(table, session, warehouse.dir / "warehouse" / f"{DATABASE}.db" / table.name)
        session.script(VIEWS, DATABASE)
        text = snapshot_text(DATABASE, warehouse)
    # Hive names the account that runs the lab as the owner of a view, and as the one who set each table's owner.
    text = re.sub(r'("VIRTUAL_VIEW","owner"):"[^"]*"', r'\1:"sales_etl"', text)
    text = re.sub(r'("last_modified_by"):"[^"]*"', r'\1:"admin"', text)
    (PROJECT / "data/demo.snapshot").write_text(text)
    warehouse.wipe()


def create(table: Table, session: Session, folder: Path) -> None:
    script = f"create table {table.name} ({', '.join(table.columns)}) {table.layout};\n"
    script += f"alter table {table.name} set owner user {table.owner};\n"
    parts = []
    for part in table.parts:
        lengths = file_lengths(table, part)
        write_files(folder.joinpath(*(f"{key}={value}" for key, value in part.values.items())), lengths)
        figures = {"parameters": parameters(table, part, lengths), "columns": column_statistics(table, part)}
        parts.append({"values": list(part.values.values()), "bytes": 0, **figures})
    session.ask({"database": DATABASE, "script": script, "create": {"table": table.name, "parts": parts}})


def file_lengths(table: Table, part: Part) -> list[int]:
    size = round(part.rows * table.stored_bytes_of_row)
    count = math.ceil(size / table.bytes_of_file)
    return [size // count + (at < size % count) for at in range(count)]


def write_files(folder: Path, lengths: list[int]) -> None:
    folder.mkdir(parents=True)
    for at, length in enumerate(lengths):
        with (folder / f"{at:06}_0").open("wb") as file:
            file.truncate(length)


def parameters(table: Table, part: Part, lengths: list[int]) -> dict[str, str]:
    figures = {"numFiles": str(len(lengths)), "totalSize": str(sum(lengths))}
    if part.is_counted:
        figures["numRows"] = str(part.rows)
        figures["rawDataSize"] = str(round(part.rows * table.raw_bytes_of_row))
        figures["COLUMN_STATS_ACCURATE"] = '{"BASIC_STATS":"true"}'
    return figures | table.parameters


def column_statistics(table: Table, part: Part) -> Json:
    statistics = {}
    for column, figures in table.columns.items():
        if figures:
            distinct = min(figures.get("distinct", 0), part.rows - figures["nulls"])
            statistics[column.split()[0]] = figures | {"distinct": distinct}
    return statistics
