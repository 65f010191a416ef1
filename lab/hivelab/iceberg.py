"""Iceberg tables that its own libraries write and plan."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import hivetune, peers
from .hivetune import ENVIRONMENT
from .paths import HOME, PROJECT, RECORDED
from .releases import QUICK_START, RELEASES, USUAL_JDK, fetched, jdk_program, run
from .session import Json, Session
from .warehouse import Warehouse

# It has the library with all that it needs under other names, so that nothing clashes with Hadoop's jars.
JAVA_LIBRARY = "org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.9.2"
FIGURES = ("files", "rows", "total_bytes", "partitions")
# The metastore of 4.0.1 lacks `get_table`, which pyiceberg calls.
RELEASE = "3.1"
# Iceberg asks for this wherever a column may be dropped.
METASTORE = {"hive.metastore.disallow.incompatible.col.type.changes": "false"}


def write(uri: str, database: str, folder: str, seed: int, *tables: str) -> list[str]:
    names: list[str] = peers.ask("iceberg_write.py", uri, database, folder, seed, *tables)
    return names


def scans(uri: str, table: str, seed: int, count: int) -> list[Json]:
    planned: list[Json] = peers.ask("iceberg_scan.py", uri, table, seed, count)
    return planned


def with_delete_files(session: Session, table: str, folder: str, seed: int) -> list[Json]:
    """Makes the table, and gives the scans that the Java library plans of it."""
    classpath = ":".join([*map(str, fetched([JAVA_LIBRARY], HOME / "jars/iceberg")), RELEASES["4.0"].classpath()])
    with tempfile.TemporaryDirectory() as classes:
        flags = ["-proc:none", "-Xlint:all,-path,-classfile", "-Werror", "-cp", classpath, "-d", classes]
        run(
            jdk_program(USUAL_JDK, "javac"), "-J-XX:TieredStopAtLevel=1", *flags, PROJECT / "lab/peers/DeleteFiles.java"
        )
        java = [*RELEASES["4.0"].java(), *QUICK_START]
        command = [*java, "-cp", f"{classes}:{classpath}", "DeleteFiles", folder, str(seed)]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=ENVIRONMENT).stdout
    answer = json.loads(printed.splitlines()[-1])
    register(session, table, answer["metadata_location"])
    planned: list[Json] = answer["scans"]
    return planned


def register(session: Session, table: str, metadata_location: str) -> None:
    """The entry has a column and a key that the table lacks, as after a writer that did not update it."""
    properties = f"'table_type'='ICEBERG', 'metadata_location'='{metadata_location}'"
    columns = "(gone int) partitioned by (also_gone string)"
    session.script(f"drop table if exists {table};")
    session.script(f"create external table {table} {columns} tblproperties ({properties});")


def record() -> None:
    """Rewrites tests/recorded/iceberg: a snapshot, what both libraries plan of its tables, and three of their files."""
    warehouse, out = Warehouse(RELEASE, "iceberg-record"), RECORDED / "iceberg"
    out.mkdir(exist_ok=True)
    with warehouse.running(METASTORE), Session(warehouse) as session, tempfile.TemporaryDirectory() as folder:
        session.new_database("lake")
        tables = write(warehouse.uri, "lake", f"file://{folder}", 1)
        planned = [{"table": name} | it for name in tables for it in scans(warehouse.uri, f"lake.{name}", 1, 25)]
        of_java = with_delete_files(session, "lake.deletes", f"file:{folder}/deletes", 1)
        planned += [{"table": "deletes"} | it for it in of_java]
        (out / "scans.jsonl").write_text("".join(json.dumps(it) + "\n" for it in planned))
        snapshot = hivetune.output("snapshot", "lake", "-o-", "--metastore", warehouse.uri)
        (out / "lake.snapshot").write_text(snapshot.replace(folder, "/warehouse").replace(str(warehouse.dir), ""))
        samples = {"metadata.json.gz": "v*.metadata.json", "list.avro": "snap-*.avro", "manifest.avro": "*-m0.avro"}
        for name, pattern in samples.items():
            shutil.copy(
                max(Path(folder, "deletes/metadata").glob(pattern), key=lambda it: it.stat().st_size), out / name
            )
    warehouse.wipe()
