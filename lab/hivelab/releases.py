"""The Hive releases under test: their jars, fetched with Maven, and the Java that runs them."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .downloads import from_conda_forge, locked
from .paths import HOME, PROJECT

EXCLUDED = [
    "org.pentaho:*",
    "org.apache.hbase:*",
    "org.glassfish:javax.el",
    "jdk.tools:*",
    "log4j:log4j",
    "org.apache.hive:hive-llap-server",
    "org.apache.hive:hive-service",
    "org.apache.hadoop:hadoop-client-api",
    "org.slf4j:slf4j-log4j12",
    "org.slf4j:slf4j-reload4j",
]
OPENED_PACKAGES = [
    *("java.lang", "java.lang.reflect", "java.io", "java.net", "java.nio", "java.text", "java.time"),
    *("java.util", "java.util.regex", "java.util.concurrent", "java.util.concurrent.atomic", "sun.nio.ch"),
]
USUAL_JDK = 17
# For a JVM that lives for seconds: only the quick compiler, no verifying of Hive's classes, and no full collections
# while they load.
QUICK_START = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "-XX:MetaspaceSize=256m",
]


@dataclass(frozen=True)
class Release:
    line: str
    hive: str
    hadoop: str
    tez: str
    jdk: int = USUAL_JDK
    engines: tuple[str, ...] = ("mr", "tez")
    # The artifact with the metastore's schema, and the one with its server where `hive-metastore` lacks that.
    schema_artifact: str | None = None
    server_artifact: str | None = None
    has_beeline: bool = False
    # Whether statistics decide if a write to dynamic partitions is sorted.
    sorts_writes_by_cost: bool = True
    # Where the lab runs only the compiler: the release whose metastore and warehouse it plans against.
    hosted_by: str | None = None
    # Whether hivetune mirrors its planner. If not, the lab only measures how near the plans come, and records none.
    is_mirrored: bool = True
    other_artifacts: tuple[str, ...] = ()

    @property
    def host(self) -> "Release":
        return RELEASES[self.hosted_by] if self.hosted_by else self

    @property
    def is_hive_1(self) -> bool:
        return self.line.startswith("1.")

    @property
    def jars(self) -> Path:
        return HOME / "jars" / self.line

    def java(self) -> list[str]:
        opened = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES]
        return [jdk_program(self.jdk, "java"), *(opened if self.jdk > 8 else [])]

    def classpath(self) -> str:
        """Hive's jars and the lab's own classes, fetched and compiled on first use."""
        jars = self._libraries()
        if self.hosted_by:
            # The compiler borrows a few classes of the server, and the lab's session those of the command line.
            borrowed = (f"{self.host.server_artifact}-", "hive-cli-")
            jars += [jar for jar in self.host._libraries() if Path(jar).name.startswith(borrowed)]
        sources = sorted((PROJECT / "lab/java").glob("*.java"))
        digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
        classes = self.jars / f"classes-{digest}"
        with locked(f"classes-{self.line}"):
            if not (classes / "complete").exists():
                self._compile(sources, jars, classes)
        return ":".join([str(classes), *jars, *map(str, self._beeline())])

    def _compile(self, sources: list[Path], jars: list[str], classes: Path) -> None:
        classes.mkdir(exist_ok=True)
        flags = ["--release", "8", "-proc:none", "-Xlint:all,-path,-options,-classfile,-deprecation", "-Werror"]
        javac = jdk_program(max(self.jdk, USUAL_JDK), "javac")
        run(javac, "-J-XX:TieredStopAtLevel=1", *flags, "-cp", ":".join(jars), "-d", classes, *sources)
        (classes / "complete").touch()

    def _libraries(self) -> list[str]:
        listing = self.jars / "classpath"
        with locked(f"jars-{self.line}"):
            if not listing.exists():
                self._resolve(listing)
        return listing.read_text().split(":")

    def _beeline(self) -> list[Path]:
        """Just what beeline needs to read a script."""
        wanted = [f"org.apache.hive:hive-{name}:{self.hive}" for name in ("beeline", "jdbc", "service")]
        return fetched([*wanted, "net.sf.supercsv:super-csv:2.2.0"] if self.has_beeline else [], self.jars / "beeline")

    def _artifacts(self) -> list[str]:
        parts = ["hive-exec", self.server_artifact, "hive-metastore", None if self.hosted_by else "hive-cli"]
        wanted = [f"org.apache.hive:{part}:{self.hive}" for part in parts if part]
        wanted += [f"org.apache.hadoop:hadoop-{name}:{self.hadoop}" for name in ("client", "hdfs")]
        wanted += ["com.lmax:disruptor:3.4.4", "org.postgresql:postgresql:42.7.3", *self.other_artifacts]
        wanted += [f"org.apache.tez:tez-{name}:{self.tez}" for name in ("dag", "mapreduce", "runtime-library")]
        if "spark" in self.engines:
            wanted.append("org.apache.spark:spark-core_2.11:2.3.0")
        if self.hosted_by:
            wanted.append("com.cronutils:cron-utils:9.1.6")  # the server would bring it, and transactions need it
        return wanted

    def _resolve(self, listing: Path) -> None:
        print(f"fetching Hive {self.hive} with Maven; this takes a few minutes, once", file=sys.stderr)
        excluded = EXCLUDED + [f"org.apache.hive:{self.host.server_artifact}"] * bool(self.hosted_by)
        maven = maven_for(self.jars, self._artifacts(), excluded)
        if self.schema_artifact:
            artifact = f"org.apache.hive:{self.schema_artifact}:{self.hive}:tar.gz:bin"
            run(*maven, "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={self.jars}")
            self._extract_schemas(next(self.jars.glob("*.tar.gz")))
        run(*maven, "dependency:build-classpath", f"-Dmdep.outputFile={listing}")

    def _extract_schemas(self, archive: Path) -> None:
        with tarfile.open(archive) as tar:
            for kind in ("derby", "postgres"):
                member = next(m for m in tar if m.name.endswith(f"/hive-schema-{self.line}.0.{kind}.sql"))
                script = tar.extractfile(member)
                assert script is not None
                (self.jars / f"{kind}.sql").write_bytes(script.read())
        archive.unlink()


SERVER = "hive-standalone-metastore-server"
# Hive then copied plans with a Kryo set-up that works on Java 8 only.
BEFORE_4: dict[str, Any] = {
    "jdk": 8,
    "engines": ("mr", "tez", "spark"),
    "has_beeline": True,
    "sorts_writes_by_cost": False,
}
BEFORE_2_3: dict[str, Any] = {"jdk": 8, "sorts_writes_by_cost": False, "is_mirrored": False}
# Hive and Tez would bring these parts of Hadoop in an older version than the rest.
HADOOP_2_7 = tuple(
    f"org.apache.hadoop:hadoop-{name}:2.7.7"
    for name in ("yarn-api", "yarn-client", "yarn-common", "yarn-server-common", "mapreduce-client-common")
)
LOG4J_1 = ("log4j:log4j:1.2.17", "org.slf4j:slf4j-log4j12:1.7.10")
RELEASES = {
    release.line: release
    for release in (
        Release("1.2", "1.2.2", "2.7.7", "0.7.0", other_artifacts=HADOOP_2_7 + LOG4J_1, **BEFORE_2_3),
        Release("2.1", "2.1.1", "2.7.7", "0.8.4", other_artifacts=HADOOP_2_7, **BEFORE_2_3),
        Release("2.3", "2.3.10", "2.7.7", "0.9.2", **BEFORE_4),
        Release("3.1", "3.1.3", "3.1.1", "0.10.1", schema_artifact="hive-standalone-metastore", **BEFORE_4),
        Release("4.0", "4.0.1", "3.3.6", "0.10.4", schema_artifact=SERVER, server_artifact=SERVER),
        Release("4.1", "4.1.0", "3.4.1", "0.10.5", hosted_by="4.0"),
        Release("4.2", "4.2.0", "3.4.1", "0.10.5", jdk=21, hosted_by="4.0"),
    )
}
MIRRORED_RELEASES = [line for line, release in RELEASES.items() if release.is_mirrored]
# Those of them that the lab runs whole: with their own metastore, command line and jobs.
WHOLE_RELEASES = [line for line in MIRRORED_RELEASES if not RELEASES[line].hosted_by]


def fetched(artifacts: list[str], folder: Path) -> list[Path]:
    """Their jars, without what they depend on."""
    jars = [folder / "{1}-{2}.jar".format(*artifact.split(":")) for artifact in artifacts]
    for artifact, jar in zip(artifacts, jars, strict=True):
        with locked(jar.name):
            if not jar.exists():
                run(need("mvn"), "-B", "-q", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={folder}")
    return jars


def maven_for(folder: Path, artifacts: list[str], excluded: list[str]) -> list[object]:
    """The command that runs Maven on a project in `folder` that depends on these artifacts."""
    exclusions = "".join(f"<exclusion>{coordinates(it)}</exclusion>" for it in excluded)
    dependencies = "".join(
        f"<dependency>{coordinates(artifact)}<exclusions>{exclusions}</exclusions></dependency>"
        for artifact in artifacts
    )
    folder.mkdir(parents=True, exist_ok=True)
    pom = folder / "pom.xml"
    pom.write_text(
        f"<project><modelVersion>4.0.0</modelVersion>{coordinates('lab:lab:1')}"
        f"<dependencies>{dependencies}</dependencies></project>"
    )
    return [need("mvn"), "-B", "-q", "-f", pom]


def jdk_program(version: int, name: str) -> str:
    """From the JDK in `JAVA8_HOME` or its like, else from the one on the PATH if it fits, else from conda-forge."""
    if home := os.environ.get(f"JAVA{version}_HOME"):
        return str(Path(home, "bin", name))
    if version == system_jdk_version():
        return str(Path(need("javac")).resolve().with_name(name))
    return str(from_conda_forge(f"jdk{version}", f"openjdk={version}", name))


def system_jdk_version() -> int | None:
    javac = shutil.which("javac")
    if javac is None:
        return None
    facts = Path(javac).resolve().parent.parent / "release"
    found = re.search(r'^JAVA_VERSION="(\d+)', facts.read_text(), re.MULTILINE) if facts.exists() else None
    return int(found[1]) if found else None


def need(program: str) -> str:
    # Debian keeps Kerberos's servers where only root's PATH looks.
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    if found is None:
        sys.exit(f"the lab needs `{program}` on the PATH; lab/README.md says how to set it up")
    return found


def run(*command: object) -> None:
    """Runs a step of the set-up. They take turns, because two Mavens cannot safely fill one local repository."""
    with locked("set-up"):
        status = subprocess.run([str(part) for part in command], stdout=sys.stderr).returncode
    if status != 0:
        sys.exit(f"{command[0]} failed with status {status}")


def coordinates(artifact: str) -> str:
    tags = ("groupId", "artifactId", "version")
    return "".join(f"<{tag}>{part}</{tag}>" for tag, part in zip(tags, artifact.split(":"), strict=False))
