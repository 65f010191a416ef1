"""The texts of TPC-H and TPC-DS. They are not ours to keep, so they are read from Apache Spark's jar of tests."""

import re
from zipfile import ZipFile

from .downloads import locked
from .paths import HOME
from .releases import need, run

ARTIFACT, VERSION = "spark-sql_2.12", "3.5.1"
# Hive 2.3 refuses some of the queries without it.
SETTINGS = {"hive.strict.checks.cartesian.product": "false"}


def archive(name: str = ARTIFACT) -> ZipFile:
    jar = HOME / "jars" / f"{name}-{VERSION}-tests.jar"
    artifact = f"org.apache.spark:{name}:{VERSION}:jar:tests"
    with locked(jar.name):
        if not jar.exists():
            run(need("mvn"), "-B", "-q", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={jar.parent}")
    return ZipFile(jar)


def queries(benchmark: str = "tpch") -> dict[str, str]:
    """By name, in order. The other benchmark is `tpcds`."""
    with archive() as jar:
        found = filter(None, (re.fullmatch(rf"{benchmark}/(q(\d+)[ab]?)\.sql", path) for path in jar.namelist()))
        texts = {it[1]: jar.read(it[0]).decode() for it in sorted(found, key=lambda it: (int(it[2]), it[1]))}
    # Hive wants a digit before a decimal point.
    return {
        name: re.sub(r"(?<= )\.(?=\d)", "0.", re.sub(r"--.*", "", text)).strip().rstrip(";")
        for name, text in texts.items()
    }


def tpcds_columns() -> dict[str, str]:
    """The type of each column of every table, in order. They are strings in a compiled class."""
    with archive() as jar:
        compiled = jar.read("org/apache/spark/sql/TPCDSSchema.class").decode("latin-1")
    return {name: kind.lower() for name, kind in re.findall(r"`(\w+)`\s*([A-Z]+(?:\([\d,]+\))?)", compiled)}
