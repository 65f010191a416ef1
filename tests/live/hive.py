"""The Hive that the tests are running against."""

from contextlib import contextmanager

from hivelab import corpus, hivetune, iceberg
from hivelab.releases import RELEASES
from hivelab.session import Session
from hivelab.warehouse import Warehouse

# Below every batch size of ours, so that each test also shows that the server's limit is respected.
PARTITION_LIMIT = 40
METASTORE = {
    "hive.metastore.limit.partition.request": str(PARTITION_LIMIT),
    "hive.compactor.worker.threads": "1",
    "hive.compactor.initiator.on": "true",
    "hive.compactor.cleaner.on": "true",
    "hive.compactor.cleaner.run.interval": "1s",
    "hive.metastore.runworker.in": "metastore",
    "hive.support.concurrency": "true",
    "hive.txn.manager": "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
    "mapreduce.framework.name": "local",
    "mapreduce.client.completion.pollinterval": "50",
    **iceberg.METASTORE,
}

is_full = False
line = warehouse = session = None


def usually_on(release):
    """Marks a slow test that runs on this release alone, unless --full is given."""

    def mark(test):
        test.usual_release = release
        return test

    return mark


@contextmanager
def started(release):
    global line, warehouse, session
    # A release that borrows another's metastore starts its own copy, so that both can be tested at once.
    name = f"test-{release}-on" if RELEASES[release].hosted_by else "test"
    line, warehouse = release, Warehouse(release, name)
    warehouse.stop()
    with warehouse.running(METASTORE), Session(warehouse) as session:
        if not warehouse.release.hosted_by:
            corpus.load("shop", warehouse, session)
        yield


def new_database(name):
    session.script(f"drop database if exists {name} cascade; create database {name};")
    warehouse.drop_files(name)


def report(*args, stdin=""):
    return hivetune.report(*args, "--metastore", warehouse.uri, stdin=stdin)


def output(*args):
    return hivetune.output(*args, "--metastore", warehouse.uri)


def run(*args):
    return hivetune.run(*args, "--metastore", warehouse.uri)
