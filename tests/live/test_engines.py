"""One short job on each engine, with our advice applied: Tez and MapReduce on real YARN, and Spark in local mode."""

import re
import unittest

import hive
from hivelab import hivetune
from hivelab.bench.workload import TEXT, write_rows
from hivelab.releases import QUICK_START
from hivelab.warehouse import Warehouse
from hivelab.yarn import runner, spark
from hivelab.yarn.trial import SITE

ROWS, KEYS = 20_000, 5
QUERY = "select k, count(*) from numbers group by k;\n"
ANSWER = [f"{key}\t{ROWS // KEYS}" for key in range(KEYS)]
# These options are an administrator's, and stand beside those that the advice may set.
QUICK_CONTAINERS = dict.fromkeys(
    [
        "tez.am.launch.cluster-default.cmd-opts",
        "tez.task.launch.cluster-default.cmd-opts",
        "yarn.app.mapreduce.am.admin-command-opts",
        "mapreduce.admin.map.child.java.opts",
        "mapreduce.admin.reduce.child.java.opts",
    ],
    " ".join(QUICK_START),
)


def load(warehouse, session):
    """Its statistics say that it is large, and its files are small."""
    folder = warehouse.dir / "rows"
    write_rows(folder, ROWS, 2, lambda at: [at % KEYS, at])
    session.script(
        f"drop table if exists numbers; create external table numbers (k int, n int) {TEXT} location '{folder}';"
        f"alter table numbers update statistics set ('numRows'='{ROWS}');"
        + "".join(
            f"alter table numbers update statistics for column {name} set "
            f"('numDVs'='{count}', 'numNulls'='0', 'lowValue'='0', 'highValue'='{count - 1}');"
            for name, count in (("k", KEYS), ("n", ROWS))
        )
    )


def tuned(warehouse, settings):
    """The script with the advice in it, and the report on its query."""
    script = "".join(f"set {it};\n" for it in settings) + QUERY
    arguments = [
        "advise",
        "-f",
        "-",
        "--metastore",
        warehouse.uri,
        "--conf",
        warehouse.dir / "conf-client/hive-site.xml",
    ]
    return hivetune.output(*arguments, "--format=hql", stdin=script), hivetune.report(*arguments, stdin=script)[
        "statements"
    ][0]


class Engines(unittest.TestCase):
    def test_a_tuned_job_runs(self):
        if hive.line == "4.0":
            self.on_yarn(Warehouse(hive.line, "engines"))
        elif hive.line == "3.1":
            self.on_spark(Warehouse(hive.line, "engines"))

    def on_yarn(self, warehouse):
        """Each job would die of its settings."""
        with runner.running(warehouse, SITE | QUICK_CONTAINERS) as yarn:
            load(warehouse, yarn.session)
            for engine, buffer in (("tez", "tez.runtime.io.sort.mb"), ("mr", "mapreduce.task.io.sort.mb")):
                with self.subTest(engine):
                    script, statement = tuned(warehouse, [f"hive.execution.engine={engine}", f"{buffer}=1500"])
                    self.assertIn(buffer, [it["key"] for it in statement["recommended"]])
                    run = yarn.run(script, "default", deadline=600)
                    self.assertEqual((run.error, sorted(run.printed.splitlines())), (None, ANSWER))
                    self.assertGreater(run.tasks, sum(hivetune.reducer_counts(statement, "advised")))
                    self.assertGreater(run.mb_seconds, 0)

    def on_spark(self, warehouse):
        with spark.session(warehouse) as session:
            load(warehouse, session)
            script, statement = tuned(
                warehouse, ["hive.execution.engine=spark", "hive.exec.reducers.bytes.per.reducer=2000"]
            )
            before, after = (hivetune.reducer_counts(statement, it) for it in ("reducers", "advised"))
            self.assertLess(after, before)
            self.assertEqual(sorted(re.findall(r"^\d+\t\d+$", session.script(script), re.MULTILINE)), ANSWER)
