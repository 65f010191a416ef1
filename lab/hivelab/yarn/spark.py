"""Hive on Spark, with Spark in the session's own JVM."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..releases import fetched
from ..session import Session
from ..warehouse import Warehouse

# The lab's classpath has other versions of these, or none.
JARS = [
    "org.apache.hbase:hbase-common:2.0.0-alpha4",
    "io.netty:netty-all:4.1.17.Final",
    "com.fasterxml.jackson.module:jackson-module-scala_2.11:2.12.0",
]
SETTINGS = {
    "spark.master": "local[2]",
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "hive.spark.optimize.shuffle.serde": "false",
}


@contextmanager
def session(warehouse: Warehouse) -> Iterator[Session]:
    """For Hive 3.1."""
    warehouse.first_jars = fetched(JARS, warehouse.release.jars / "spark")
    with warehouse.running(), Session(warehouse, SETTINGS) as started:
        yield started
