"""What Hive prints of a table, a plan and its settings, against what Hive itself holds."""

import math
import os
import re
import unittest

import hive
from hivelab import corpus, hivetune
from hivelab.paths import PROJECT

TABLES = ["orders", "readings", "clicks", "by_customer", "words"]
FIELDS = ["name", "type", "rows", "raw_bytes", "total_bytes", "files"]
STORAGE = ["location", "input_format", "serde", "buckets", "bucket_columns"]
PLANS = PROJECT / "tests/samples/plans"
SPARK = {"hive.execution.engine": "spark", "spark.dynamicAllocation.enabled": "true"}
# Each with the releases that print it, and those whose output is kept for the tests that need no Java.
STYLES = {
    "mr": ({"hive.execution.engine": "mr"}, "2.3 3.1 4.0", "2.3 4.0"),
    "tez-long": ({"hive.execution.engine": "tez", "hive.explain.user": "false"}, "2.3 3.1 4.0", "3.1"),
    "tez-short": ({"hive.execution.engine": "tez", "hive.explain.user": "true"}, "2.3 3.1 4.0", "2.3 3.1 4.0"),
    "spark-long": (SPARK, "2.3 3.1", "3.1"),
    "spark-short": (SPARK | {"hive.spark.explain.user": "true"}, "3.1", "3.1"),
}


def explained(case, settings):
    """A transcript of one EXPLAIN, and the reducers that Hive's compiler gives each vertex."""
    plan = hive.session.plan(case.sql, "shop", settings | case.settings, script=f"explain {case.sql};")
    counts = {it["name"]: it["reducers"] for it in plan["stages"] if it.get("reducers") and "Reducer" in it["name"]}
    comment = "".join(f", {name}: {count}" for name, count in counts.items())
    printed = plan["printed"].replace(f"file:{hive.warehouse.dir}", "hdfs://nn.invalid:8020")
    printed = re.sub(r"(Dag(?:Id|Name): )\S+", r"\1etl:1", printed)
    return f"hive> explain {case.sql}; -- {case.name}{comment}\n{printed}", counts


def shared(table):
    columns = [[it["name"], it["type"]] for it in table["columns"] + table["partition_keys"]]
    return [table[key] for key in FIELDS], [table["storage"][key] for key in STORAGE], columns


def pasted(*statements):
    return "".join(f"hive> {it};\n{hive.session.script(f'{it};')}" for it in statements)


class Pastes(unittest.TestCase):
    def test_each_form_agrees_with_the_metastore(self):
        for name in TABLES:
            live = hive.report("describe", f"shop.{name}")["tables"][0]
            for form in ("extended", "formatted"):
                with self.subTest(table=name, form=form):
                    report = hivetune.report("describe", "--desc=-", stdin=pasted(f"desc {form} shop.{name}"))
                    self.assertEqual(shared(report["tables"][0]), shared(live))

    def test_a_partition_agrees(self):
        live = hive.report("describe", "shop.events", "--where", "dt = '2024-03-04'")["tables"][0]
        for form in ("extended", "formatted"):
            text = pasted(f"desc {form} shop.events partition (dt='2024-03-04')")
            table = hivetune.report("describe", "--desc=-", stdin=text)["tables"][0]
            self.assertEqual([table[key] for key in FIELDS[2:]], [live[key] for key in FIELDS[2:]], form)

    def test_pasted_columns_give_the_same_plan(self):
        text = pasted(*(f"desc formatted shop.orders {column}" for column in ("", "customer_id", "total", "status")))
        sql = "select customer_id, sum(total) from shop.orders where status = 'paid' group by customer_id"
        command = ["advise", "-e", sql, "--hiveconf=hive.stats.fetch.column.stats=true", "--hive-version", hive.line]
        reports = [hive.report(*command), hivetune.report(*command, "--desc=-", stdin=text)]
        live, paste = ([stage["believed_bytes"] for stage in it["statements"][0]["stages"]] for it in reports)
        self.assertEqual(paste, live)

    @hive.usually_on("3.1")
    def test_each_explain_keeps_its_tables_and_counts(self):
        for style, (settings, printing, kept) in STYLES.items():
            if hive.line not in printing:
                continue
            whole = "".join(f"hive> set {key}={value};\n" for key, value in settings.items())
            for case in corpus.read_cases(PLANS / "cases.hql"):
                text, counts = explained(case, settings)
                whole += text
                with self.subTest(style=style, case=case.name):
                    self.check_plan(text, counts, 0.1 if "short" in style else 0, settings)
            if os.environ.get("UPDATE_SAMPLES") and hive.line in kept:
                (PLANS / f"{hive.line}-{style}.txt").write_text(whole)

    def check_plan(self, text, counts, rounding, settings):
        flags = [f"--hiveconf={key}={value}" for key, value in settings.items()]
        [statement] = hivetune.report("advise", "--plan=-", "--hive-version", hive.line, *flags, stdin=text)[
            "statements"
        ]
        stages = {it["name"]: it for it in statement["stages"]}
        scans = re.findall(r"^ *(?:alias: |(?:<-)?TableScan \[TS_\d+\] \(rows)", text, re.MULTILINE)
        self.assertEqual(sum(bool(it["table"]) for it in stages.values()), len(scans))
        for name, count in counts.items():
            self.assertLessEqual(abs(stages[name]["reducers"]["start"] - count), math.ceil(count * rounding), name)

    def test_all_of_set_v_is_read(self):
        text = hive.session.script("set hive.exec.reducers.max=77; set -v;")
        report = hivetune.report("settings", "hive.exec.reducers.max", "--conf=-", stdin=text)
        self.assertEqual(report["settings"][0]["value"], "77")
