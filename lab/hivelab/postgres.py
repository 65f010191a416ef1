"""A metastore backed by a PostgreSQL server of the lab's own, on loopback."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .releases import RELEASES
from .warehouse import Warehouse, free_port


def data_folder(name: str) -> Path:
    """Outside the lab's home, which the `postgres` user may not enter."""
    return Path(tempfile.gettempdir()) / f"hivetune-postgres-{os.getuid()}-{name}"


def run(program: str, *args: object) -> None:
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
    if not found:
        sys.exit("this needs Debian's `postgresql` package")
    user = "postgres" if os.getuid() == 0 else None  # it refuses to run as root
    subprocess.run([found[-1], *map(str, args)], user=user, cwd="/", check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running(name: str) -> Iterator[str]:
    """Yields a JDBC URL. The data stays for the next run."""
    data, port = data_folder(name), free_port()
    if not data.exists():
        run("initdb", "--auth=trust", "--username=hive", "--encoding=UTF8", "--locale=C", data)
    options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
    run("pg_ctl", "-w", "-D", data, "-l", data / "log", "-o", options, "start")
    try:
        yield f"jdbc:postgresql://127.0.0.1:{port}/postgres?user=hive"
    finally:
        run("pg_ctl", "-w", "-D", data, "-m", "fast", "stop")


@contextmanager
def behind(warehouse: Warehouse, name: str) -> Iterator[None]:
    """As `Warehouse.running`, with the server of that name in place of Derby."""
    if warehouse.port:
        yield
        return
    if not ((warehouse.dir / "has-schema").exists() and data_folder(name).exists()):
        warehouse.wipe()
        shutil.rmtree(data_folder(name), ignore_errors=True)
    with running(name) as url, warehouse.running(postgres=url):
        yield


@contextmanager
def either(line: str, *, is_wanted: bool) -> Iterator[Warehouse]:
    """A running warehouse on PostgreSQL, or else the usual one on Derby. Hive 2.3 publishes no schema for the first."""
    is_wanted = is_wanted and RELEASES[line].host.schema_artifact is not None
    warehouse = Warehouse(line, "postgres") if is_wanted else Warehouse(line)
    with behind(warehouse, warehouse.dir.name) if is_wanted else warehouse.running():
        yield warehouse
