"""Hive 1.2 and 2.1, whose statistics differ from later ones and whose planners are not mirrored."""

import re
import tempfile
import unittest
from pathlib import Path

import hive
from hivelab import corpus, hivetune
from hivelab.bench import shop
from test_lint import is_refused
from test_reading import without_origins
from test_rules import COLUMNS, EAGER, FETCH_COLUMNS, NO_COLUMNS, TEXT, findings, repair, start


def parameters_in_hive(table):
    lines = hive.session.script(f"show tblproperties {table};").splitlines()
    return dict(line.split("\t", 1) for line in lines)


class OldRelease(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.rows = start("old")

    def test_wrong_statistics_are_found_and_repaired(self):
        hive.session.script(
            f"""create table loaded {COLUMNS} {TEXT};
            load data local inpath '{self.rows}' into table loaded;
            create external table outside {COLUMNS} {TEXT} location '{self.rows}';
            create table days {COLUMNS} partitioned by (dt string) {TEXT};
            insert into table days partition (dt='a') select * from seed;
            load data local inpath '{self.rows}' into table days partition (dt='b');""",
            "old",
        )
        only = "--include=seed,loaded,outside,days"
        found = findings("old", only, NO_COLUMNS)
        loaded = "zero-rows" if parameters_in_hive("old.loaded").get("numRows") == "0" else "missing-stats"
        self.assertEqual(found, {("loaded", loaded), ("outside", "missing-stats"), ("days", "zero-rows")})
        repair("old", only, NO_COLUMNS)
        self.assertEqual(findings("old", only, NO_COLUMNS) | findings("old", only, NO_COLUMNS, "--check-files"), set())
        self.assertEqual(parameters_in_hive("old.outside")["totalSize"] == "0", hive.line == "1.2")

        only = "--include=seed,days"
        hive.session.script("analyze table days partition (dt='a') compute statistics for columns;", "old")
        self.assertEqual(
            findings("old", only, FETCH_COLUMNS), {(it, "missing-column-stats") for it in ("seed", "days")}
        )
        repair("old", only, FETCH_COLUMNS)
        self.assertEqual(findings("old", only, FETCH_COLUMNS), set())

        seed, days = hive.report("describe", "old.seed", "old.days", "--partitions")["tables"]
        theirs = parameters_in_hive("old.seed")
        self.assertEqual(theirs["COLUMN_STATS_ACCURATE"] == "true", hive.line == "1.2")
        ours = [seed[key] for key in ("rows", "raw_bytes", "total_bytes", "files")]
        self.assertEqual(ours, [int(theirs[key]) for key in ("numRows", "rawDataSize", "totalSize", "numFiles")])
        self.assertEqual([(it["rows"], it["marked_accurate"]) for it in days["partition_list"]], [(2000, True)] * 2)
        printed = hive.session.script("describe formatted seed id;", "old")
        low, high, nulls, distinct = map(
            int, re.findall(r"^id\s+int\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)", printed, re.M)[0]
        )
        for column in (seed["columns"][0], days["columns"][0]):
            self.assertEqual([column[key] for key in ("min", "max", "nulls")], [low, high, nulls])
        self.assertEqual(seed["columns"][0]["distinct"], distinct)

    def test_no_engine_measures_parquet_so_its_repair_is_a_comment(self):
        hive.session.script(
            "create table parquet stored as parquet as select * from seed; analyze table parquet compute statistics;",
            "old",
        )
        self.assertEqual(parameters_in_hive("old.parquet")["rawDataSize"], "4000")
        [finding] = hive.report("audit", "old", *EAGER, "--include=parquet", "--engine=mr")["findings"]
        self.assertEqual((finding["rule"], finding["fix"][:2]), ("implausible-stats", "--"))
        hive.session.script("analyze table parquet compute statistics for columns;", "old")
        self.assertEqual(findings("old", "--include=parquet", FETCH_COLUMNS), set())

    def test_a_date_column_that_the_metastore_cannot_combine_costs_no_other_column(self):
        stats = {"nulls": 0, "distinct": 5, "low": 1, "high": 9}
        figures = {"numRows": "100", "rawDataSize": "90000"}
        part = {"values": ["a"], "bytes": 1000, "parameters": figures, "columns": {"id": stats, "born": stats}}
        ddl = "create external table dated (id int, born date) partitioned by (dt string);"
        hive.session.ask({"database": "old", "script": ddl, "create": {"table": "dated", "parts": [part]}})
        settings = {"hive.execution.engine": "tez", "hive.stats.fetch.column.stats": "true", "lab.details": "true"}
        queries = [f"select {name} from old.dated distribute by rand()" for name in ("id", "id, born")]
        scans = [hive.session.plan(it, "old", settings)["stages"][0]["operators"][0] for it in queries]
        self.assertEqual([" id:5/" in it for it in scans], [True, False])
        self.assertEqual(findings("old", "--include=dated", "--select=missing-column-stats", FETCH_COLUMNS), set())
        with tempfile.TemporaryDirectory() as folder:
            snapshot = Path(folder, "old.snapshot")
            hive.output("snapshot", "old", "--include=dated", "-o", snapshot)
            for source in (["--metastore", hive.warehouse.uri], ["--snapshot", snapshot]):
                table = hivetune.report("describe", "old.dated", *source)["tables"][0]
                self.assertEqual([it["distinct"] for it in table["columns"]], [5, None])
                self.assertIn("fails to combine the statistics of born", str(table))

    def test_a_snapshot_gives_the_same_answers(self):
        tables = [table["name"] for table in hive.report("audit", "shop")["tables"]]
        commands = [["describe", *tables, "--partitions"], ["audit", "shop", FETCH_COLUMNS], ["advise", *tables]]
        with tempfile.TemporaryDirectory() as folder:
            snapshot = Path(folder, "shop.snapshot")
            hive.output("snapshot", "shop", "-o", snapshot)
            for command in commands:
                stored = hivetune.report(*command, "--snapshot", snapshot)
                self.assertEqual(without_origins(hive.report(*command)), without_origins(stored))

    def test_the_defaults_are_those_of_a_real_session(self):
        keys = ["hive.compute.query.using.stats", "hive.map.groupby.sorted", "hive.limit.pushdown.memory.usage"]
        theirs = hive.session.script("".join(f"set {key};" for key in keys))
        ours = [it for key in keys for it in hive.report("settings", key)["settings"] if it["key"] == key]
        self.assertEqual({f"{it['key']}={it['value']}" for it in ours}, set(theirs.split()))

    def test_lint_goes_by_the_metastore_s_release(self):
        lines = [
            "set hive.optimize.point.lookup=true;",
            "set hive.merge.nway.joins=true;",
            "set hive.enforce.sorting=1;",
        ]
        script = "\n".join(lines)
        report = hive.report("lint", "-", stdin=script)
        self.assertEqual(
            {lines[it["line"] - 1] for it in report["findings"] if it["refused"]}, set(filter(is_refused, lines))
        )

    def test_most_plans_of_the_corpus_agree(self):
        cases = shop.compare(corpus.Profile(hive.line, "tez", "default"), hive.warehouse, hive.session)
        self.assertGreater(sum(ours == theirs for ours, theirs in cases.values()), 110)
