"""A ResourceManager and one NodeManager on loopback, over the local file system."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
import urllib.request
import zipfile
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from ..paths import HOME, PROJECT
from ..releases import jdk_program, maven_for, need, run
from ..session import Json
from ..warehouse import START_SECONDS, Warehouse, free_port, site_file

# Room for a master and one task for each of two cores.
NODE_MB, LEAST_MB, MOST_MB = 3072, 256, 2560
HADOOP_PARTS = [
    *("common", "yarn-server-resourcemanager", "yarn-server-nodemanager", "yarn-server-timelineservice"),
    *("mapreduce-client-shuffle", "mapreduce-client-app"),
]
# The shuffle handler needs it, and does not declare it.
NETTY = "io.netty:netty-all:4.1.89.Final"
DAEMONS = ["resourcemanager.ResourceManager", "nodemanager.NodeManager"]
WEB = "yarn.resourcemanager.webapp.address"
CLIENT_ADDRESSES = [WEB, "yarn.resourcemanager.address", "yarn.resourcemanager.scheduler.address"]
OTHER_ADDRESSES = [
    *(f"yarn.resourcemanager.{it}.address" for it in ("resource-tracker", "admin")),
    *(f"yarn.nodemanager.{it}" for it in ("address", "localizer.address", "webapp.address")),
]
LIMITS = {"yarn.scheduler.minimum-allocation-mb": str(LEAST_MB), "yarn.scheduler.maximum-allocation-mb": str(MOST_MB)}
# Or else whoever has lost the ResourceManager waits for 15 minutes.
PATIENCE = {
    "yarn.resourcemanager.connect.max-wait.ms": "20000",
    "yarn.resourcemanager.connect.retry-interval.ms": "500",
}
NODE = {
    "yarn.nodemanager.aux-services": "mapreduce_shuffle",
    "yarn.nodemanager.disk-health-checker.enable": "false",
    "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage": "100",
    "yarn.nodemanager.env-whitelist": "JAVA_HOME,JAVA_TOOL_OPTIONS,LD_PRELOAD,MALLOC_ARENA_MAX,PATH",
    "yarn.nodemanager.resource.memory-mb": str(NODE_MB),
    # Or else the check of physical memory is left to cgroups, which the lab does not have.
    "yarn.nodemanager.resource.memory.enforced": "false",
    "yarn.nodemanager.vmem-check-enabled": "false",
    # A node gets a container at each heartbeat, and here there is only one node.
    "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": "200",
    "yarn.scheduler.capacity.maximum-am-resource-percent": "0.8",
    "yarn.scheduler.capacity.node-locality-delay": "-1",
    "yarn.scheduler.capacity.root.queues": "default",
    "yarn.scheduler.capacity.root.default.capacity": "100",
}
ENGINES = {
    "tez.local.mode": "false",
    "tez.use.cluster.hadoop-libs": "true",
    # Or else a lone node never uses its shuffle handler.
    "tez.runtime.optimize.local.fetch": "false",
    "tez.counters.max": "10000",
    "tez.am.tez-ui.webservice.enable": "false",
    "tez.am.sleep.time.before.exit.millis": "0",
    # Tez's defaults suit the Java of the client, and containers run Java 8.
    "tez.am.launch.cmd-opts": "-XX:+UseParallelGC",
    "tez.task.launch.cmd-opts": "-XX:+UseParallelGC",
    "mapreduce.framework.name": "yarn",
    "mapreduce.jobhistory.address": "",
    "mapreduce.client.completion.pollinterval": "500",
    "hive.exec.counters.pull.interval": "500",
}
# Containers log through Hadoop's log4j 1, which these would take over.
LOG_BRIDGES = ("log4j-1.2-api", "log4j-slf4j-impl")
LOG_CONFIG = """log4j.rootLogger=INFO,out
log4j.appender.out=org.apache.log4j.ConsoleAppender
log4j.appender.out.layout=org.apache.log4j.PatternLayout
log4j.appender.out.layout.ConversionPattern=%d %p %c{1} %m%n
"""


class Cluster(ExitStack):
    """Runs for a `with` block. `settings` are what a client of Hive needs to run its jobs here."""

    def __init__(self, warehouse: Warehouse) -> None:
        super().__init__()
        self.release, self.dir = warehouse.release, warehouse.dir / "yarn"
        self.logs = self.dir / "containers"
        self.addresses = {key: f"127.0.0.1:{free_port()}" for key in CLIENT_ADDRESSES + OTHER_ADDRESSES}
        classpath = f"{self.dir}/conf,{self.dir}/classpath.jar"
        self.settings = {
            **{key: self.addresses[key] for key in CLIENT_ADDRESSES},
            **(LIMITS | PATIENCE | ENGINES),
            "yarn.application.classpath": classpath,
            "mapreduce.application.classpath": classpath,
            "yarn.app.mapreduce.am.staging-dir": f"{self.dir}/staging",
        }

    def __enter__(self) -> Self:
        shutil.rmtree(self.dir, ignore_errors=True)
        self._write_files()
        with ExitStack() as unless_started:
            unless_started.push(super().__enter__())
            self._await_node([self._launch(daemon) for daemon in DAEMONS])
            unless_started.pop_all()
        return self

    def applications(self) -> list[Json]:
        """All so far, oldest first."""
        return sorted((self._ask("apps")["apps"] or {}).get("app", []), key=lambda it: str(it["id"]))

    def kill(self, application: Json) -> None:
        self._ask(f"apps/{application['id']}/state", {"state": "KILLED"})

    def is_idle(self) -> bool:
        metrics = self._ask("metrics")["clusterMetrics"]
        return not any(metrics[it] for it in ("appsPending", "appsRunning", "containersAllocated"))

    def _ask(self, path: str, change: Json | None = None) -> Json:
        request = urllib.request.Request(
            f"http://{self.addresses[WEB]}/ws/v1/cluster/{path}?user.name=lab",
            data=json.dumps(change).encode() if change else None,
            headers={"Content-Type": "application/json"},
            method="PUT" if change else "GET",
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
            answer: Json = json.load(reply)
        return answer

    def _jars(self) -> list[str]:
        listing = HOME / "jars" / f"yarn-{self.release.hadoop}" / "classpath"
        if not listing.exists():
            artifacts = [NETTY, *(f"org.apache.hadoop:hadoop-{part}:{self.release.hadoop}" for part in HADOOP_PARTS)]
            run(*maven_for(listing.parent, artifacts, []), "dependency:build-classpath", f"-Dmdep.outputFile={listing}")
        return listing.read_text().split(":")

    def _write_files(self) -> None:
        conf = self.dir / "conf"
        conf.mkdir(parents=True)
        site = {
            **(self.addresses | LIMITS | PATIENCE | NODE),
            "hadoop.tmp.dir": f"{self.dir}/tmp",
            "mapreduce.shuffle.port": str(free_port()),
            "yarn.nodemanager.log-dirs": str(self.logs),
        }
        for name in ("core-site", "yarn-site", "mapred-site", "capacity-scheduler"):
            (conf / f"{name}.xml").write_text(site_file(site))
        (conf / "log4j.properties").write_text(LOG_CONFIG)
        # A container's command line would be too long for all the jars, so the manifest of one names the others.
        jars = [Path(it) for it in [*self.release.classpath().split(":"), *self._jars()]]
        uris = [it.as_uri() + "/" * it.is_dir() for it in jars if not it.name.startswith(LOG_BRIDGES)]
        named = "Class-Path: " + " ".join(uris)
        lines = textwrap.wrap(named, 70, subsequent_indent=" ", drop_whitespace=False, break_on_hyphens=False)
        with zipfile.ZipFile(self.dir / "classpath.jar", "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", "\n".join(["Manifest-Version: 1.0", *lines, ""]))
        flags = ["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
        run(need("cc"), *flags, "-o", self.dir / "loopback.so", PROJECT / "lab/loopback.c")

    def _launch(self, daemon: str) -> "subprocess.Popen[bytes]":
        java = Path(jdk_program(8, "java"))
        environment = {
            "PATH": os.environ["PATH"],
            "JAVA_HOME": str(java.parents[1]),
            "JAVA_TOOL_OPTIONS": "-Djava.net.preferIPv4Stack=true",
            "LD_PRELOAD": f"{self.dir}/loopback.so",
            "MALLOC_ARENA_MAX": "4",  # as Hadoop's own scripts set it
            "CLASSPATH": ":".join([f"{self.dir}/conf", *self._jars()]),
        }
        options = ["-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        command = [str(java), *options, f"org.apache.hadoop.yarn.server.{daemon}"]
        with (self.dir / f"{daemon.split('.')[0]}.log").open("w") as log:
            process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        # The NodeManager stops first, and ends its containers.
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def _await_node(self, daemons: list["subprocess.Popen[bytes]"]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and all(it.poll() is None for it in daemons):
            time.sleep(0.5)
            try:
                if self._ask("metrics")["clusterMetrics"]["activeNodes"]:
                    return
            except OSError:
                continue
        sys.exit(f"YARN did not start; see the logs in {self.dir}")
