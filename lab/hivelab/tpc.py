"""The texts of TPC-H's queries. They are not ours to keep, so they are read from Apache Spark's jar of tests."""

import re
import zipfile

from .paths import HOME
from .releases import need, run

ARTIFACT, VERSION = "spark-sql_2.12", "3.5.1"


def queries() -> dict[str, str]:
    """By name, in order."""
    jar = HOME / "jars" / f"{ARTIFACT}-{VERSION}-tests.jar"
    if not jar.exists():
        artifact = f"org.apache.spark:{ARTIFACT}:{VERSION}:jar:tests"
        run(need("mvn"), "-B", "-q", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={jar.parent}")
    with zipfile.ZipFile(jar) as archive:
        found = filter(None, (re.fullmatch(r"tpch/(q(\d+))\.sql", path) for path in archive.namelist()))
        texts = {it[1]: archive.read(it[0]).decode() for it in sorted(found, key=lambda it: int(it[2]))}
    # Hive wants a digit before a decimal point.
    return {
        name: re.sub(r"(?<= )\.(?=\d)", "0.", re.sub(r"--.*", "", text)).strip().rstrip(";")
        for name, text in texts.items()
    }
