"""One Hive release with one warehouse: its metastore, and JVMs configured to reach it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from .paths import HOME
from .releases import QUICK_START, RELEASES

DRIVERS = {"derby": "org.apache.derby.jdbc.EmbeddedDriver", "postgres": "org.postgresql.Driver"}
# What HiveServer2 declares; without it Hive 4 creates no transactional tables.
CAPABILITIES = (
    "EXTWRITE,EXTREAD,HIVEBUCKET2,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVECACHEINVALIDATE,HIVEMANAGESTATS,"
    "HIVEMANAGEDINSERTWRITE,HIVEMANAGEDINSERTREAD,HIVESQL,HIVEMQT,HIVEONLYMQTWRITE,ACCEPTS_UNMODIFIED_METADATA"
)
LOG_CONFIG = """appenders = file
rootLogger.level = warn
rootLogger.appenderRefs = file
rootLogger.appenderRef.file.ref = file
appender.file.type = File
appender.file.name = file
appender.file.append = false
appender.file.fileName = {}
appender.file.layout.type = PatternLayout
appender.file.layout.pattern = %d %p %c{{1}} %m%n
"""
LOG_CONFIG_OF_HIVE_1 = """log4j.rootLogger = warn, file
log4j.appender.file = org.apache.log4j.FileAppender
log4j.appender.file.append = false
log4j.appender.file.file = {}
log4j.appender.file.layout = org.apache.log4j.TTCCLayout
"""
START_SECONDS = 300


class Warehouse:
    """`optimize` turns on Java's full compiler: slower to start, and the only fair choice for a benchmark.

    A release of which the lab has only the compiler shares the folder and the metastore of its host.
    """

    def __init__(self, line: str, name: str = "lab", *, optimize: bool = False) -> None:
        self.release = RELEASES[line]
        self.name = name
        self.dir = HOME / f"{name}-{self.release.host.line}"
        self.optimize = optimize
        self.java_options: list[str] = []
        # They come before Hive's own on the classpath.
        self.first_jars: list[Path] = []
        self._server: subprocess.Popen[bytes] | None = None

    def as_host(self) -> "Warehouse":
        """The same warehouse, for clients of the release that its metastore belongs to."""
        return Warehouse(self.release.host.line, self.name, optimize=self.optimize)

    @property
    def port(self) -> int | None:
        """The metastore's port, if it is running."""
        record = self.dir / "running.json"
        if not record.exists():
            return None
        running = json.loads(record.read_text())
        command = subprocess.run(["ps", "-ww", "-o", "args=", "-p", str(running["pid"])], capture_output=True)
        return int(running["port"]) if str(self.dir).encode() in command.stdout else None

    @property
    def uri(self) -> str:
        return f"thrift://127.0.0.1:{self.port}"

    def start(
        self, settings: Mapping[str, str] | None = None, *, postgres: str | None = None, port: int | None = None
    ) -> None:
        """Starts the metastore unless it runs. `postgres` is the JDBC URL of a database to use in place of Derby."""
        if self.port:
            return
        server_release = self.release.host
        database = postgres or f"jdbc:derby:{self.dir}/db;create=true"
        kind = "postgres" if postgres else "derby"
        site = {
            **self._folders(),
            "javax.jdo.option.ConnectionURL": database,
            "javax.jdo.option.ConnectionDriverName": DRIVERS[kind],
            "hive.metastore.schema.verification": "false",
            "datanucleus.schema.autoCreateAll": str(not server_release.schema_artifact).lower(),
            "hive.metastore.event.db.notification.api.auth": "false",
            # This cache answers for one set of partitions with the figures of a similar set.
            "hive.metastore.aggregate.stats.cache.enabled": "false",
            "metastore.thrift.bind.host": "127.0.0.1",
            **(settings or {}),
        }
        if not (self.dir / "has-schema").exists():
            schema = [server_release.jars / f"{kind}.sql"] if server_release.schema_artifact else []
            subprocess.run(**self.java("schema", site, "Schema", database, *schema), check=True)
            (self.dir / "has-schema").touch()
        port = port or free_port()
        command = self.java("metastore", site, "org.apache.hadoop.hive.metastore.HiveMetaStore", "-p", port)
        with (self.dir / "metastore.out").open("w") as log:
            server = subprocess.Popen(
                **command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        (self.dir / "running.json").write_text(json.dumps({"pid": server.pid, "port": port}))
        self._server = server
        await_port(port, server, self.dir / "metastore.out")

    def stop(self) -> None:
        if self.port:
            os.kill(json.loads((self.dir / "running.json").read_text())["pid"], signal.SIGTERM)
            while self.port:
                time.sleep(0.1)
        if self._server:
            self._server.wait()

    def wipe(self) -> None:
        self.stop()
        if self.dir.exists():
            shutil.rmtree(self.dir)

    def drop_files(self, database: str) -> None:
        """Dropping a database leaves the files of its external tables."""
        shutil.rmtree(self.dir / "warehouse" / f"{database}.db", ignore_errors=True)

    @contextmanager
    def running(self, settings: Mapping[str, str] | None = None, *, postgres: str | None = None) -> Iterator[None]:
        """Keeps the metastore up for a block. One that was up already stays up."""
        was_running = self.port is not None
        try:
            self.start(settings, postgres=postgres)
            yield
        finally:
            if not was_running:
                self.stop()

    def client(self, main: str, *args: object, settings: Mapping[str, str] | None = None) -> dict[str, Any]:
        """Arguments for `Popen` that run a Java class as a client of this warehouse."""
        site = {
            **self._folders(),
            "hive.metastore.uris": self.uri,
            "hive.execution.engine": "mr",  # a session that opens on Tez would start a Tez master at once
            "hive.exec.submit.local.task.via.child": "false",
            "hive.metastore.client.capabilities": CAPABILITIES,
            "hive.query.results.cache.enabled": "false",
            "mapreduce.framework.name": "local",
            "mapreduce.map.memory.mb": "1024",  # Hive 3.1 takes Hadoop 3's default of -1 literally
            "mapreduce.client.completion.pollinterval": "50",
            "hive.exec.counters.pull.interval": "50",
            "tez.local.mode": "true",
            "tez.ignore.lib.uris": "true",
            "tez.runtime.optimize.local.fetch": "true",
            "tez.task.generate.counters.per.io": "true",
            "tez.staging-dir": f"{self.dir}/tez",
            "hive.user.install.directory": f"{self.dir}/user",
            **(settings or {}),
        }
        return self.java("client", site, main, *args)

    def java(self, role: str, site: Mapping[str, str], main: str, *args: object) -> dict[str, Any]:
        release = self.release.host if role in ("schema", "metastore") else self.release
        conf = self.dir / f"conf-{role}"
        conf.mkdir(parents=True, exist_ok=True)
        for name in ("hive-site.xml", "core-site.xml", "hdfs-site.xml", "tez-site.xml"):
            (conf / name).write_text(site_file(site))
        for name in ("log4j2", "hive-log4j2", "metastore-log4j2", "hive-exec-log4j2"):
            (conf / f"{name}.properties").write_text(LOG_CONFIG.format(self.dir / f"{role}.log"))
        for name in ("log4j", "hive-log4j", "hive-exec-log4j") if release.is_hive_1 else ():
            (conf / f"{name}.properties").write_text(LOG_CONFIG_OF_HIVE_1.format(self.dir / f"{role}.log"))
        command = [
            *release.java(),
            "-Xmx1900m" if role == "client" else "-Xmx4g",  # local Tez keeps its heap size in an int
            "-XX:+UseSerialGC",
            *([] if self.optimize else QUICK_START),
            *self.java_options,
            "-Dfile.encoding=UTF-8",
            "-Duser.timezone=UTC",
            f"-Dderby.stream.error.file={self.dir}/derby.log",
            "-Dderby.system.durability=test",
            main,
            *map(str, args),
        ]
        classpath = ":".join(map(str, [conf, *self.first_jars, release.classpath()]))
        environment = {**os.environ, "LC_ALL": "C.UTF-8", "CLASSPATH": classpath}
        return {"args": command, "env": environment, "cwd": self.dir}

    def _folders(self) -> dict[str, str]:
        return {
            "hive.metastore.warehouse.dir": f"{self.dir}/warehouse",
            "hive.exec.scratchdir": f"{self.dir}/scratch",
            "hive.exec.local.scratchdir": f"{self.dir}/local-scratch",
            "hadoop.tmp.dir": f"{self.dir}/tmp",
        }


def site_file(settings: Mapping[str, str]) -> str:
    properties = "".join(
        f"<property><name>{escape(key)}</name><value>{escape(value)}</value></property>\n"
        for key, value in settings.items()
    )
    return f"<configuration>\n{properties}</configuration>\n"


def free_port() -> int:
    """A port that the system hands to nobody else for a minute, which gives a slow server the time to bind it.

    A connection that we close first leaves the port in TIME_WAIT. Servers set SO_REUSEADDR, so they can still take it.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return int(listener.getsockname()[1])


def await_port(port: int, server: subprocess.Popen[Any], log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if server.poll() is not None or time.monotonic() > deadline:
            server.kill()
            sys.exit(f"a server did not start; see {log}")
        time.sleep(0.1)
