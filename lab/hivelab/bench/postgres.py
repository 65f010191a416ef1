"""A PostgreSQL server of the benchmark's own, on loopback."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..warehouse import free_port


def data_folder(name: str) -> Path:
    """Outside the lab's home, which the `postgres` user may not enter."""
    return Path(tempfile.gettempdir()) / f"hivetune-postgres-{os.getuid()}-{name}"


def run(program: str, *args: object) -> None:
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
    if not found:
        sys.exit("this benchmark needs Debian's `postgresql` package")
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
