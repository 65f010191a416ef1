"""Each state that a rule looks for, made by real Hive, and mended by running the audit's own script."""

import re
import shutil
import unittest
from random import Random

import hive
from hivelab.session import Session
from hivelab.storage import retry

# The tables are tiny, so size must not silence a rule.
EAGER = [
    f"--threshold={it}" for it in ("info-bytes=0", "small-file-count=3", "files-per-bucket=2", "many-partitions=6")
]
FETCH_COLUMNS = "--hiveconf=hive.stats.fetch.column.stats=true"
NO_COLUMNS = "--hiveconf=hive.stats.fetch.column.stats=false"
COLUMNS = "(id int, word string)"
TEXT = "row format delimited fields terminated by ','"
TRANSACTIONS = {
    "hive.support.concurrency": "true",
    "hive.txn.manager": "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
    "hive.stats.column.autogather": "false",
}


def findings(database, *flags):
    found = hive.report("audit", database, *EAGER, *flags)["findings"]
    return {(finding["table"].split(".")[1], it["rule"]) for finding in found for it in [finding, *finding["also"]]}


def repair(database, *flags, session=None):
    """Runs the script, with the statements that it leaves to the user's judgement."""
    script = hive.output("audit", database, *EAGER, *flags, "--format=hql")
    (session or hive.session).script(re.sub(r"^-- (ANALYZE TABLE .*)", r"\1;", script, flags=re.MULTILINE))


def start(database):
    """A new database with a counted table `seed`. Gives a folder that holds the same rows as text."""
    hive.new_database(database)
    rng, folder = Random(1), hive.warehouse.dir / "rows"
    folder.mkdir(exist_ok=True)
    (folder / "rows.csv").write_text("".join(f"{at},{rng.getrandbits(64):x}\n" for at in range(2000)))
    hive.session.script(
        f"""create table seed {COLUMNS} {TEXT};
        load data local inpath '{folder}' into table seed;
        analyze table seed compute statistics;""",
        database,
    )
    return folder


class Rules(unittest.TestCase):
    def test_wrong_statistics_are_found_and_repaired(self):
        folder = start("states")
        home = hive.warehouse.dir / "warehouse/states.db"
        hive.session.script(
            f"""set hive.stats.column.autogather=false;
            create table loaded {COLUMNS} {TEXT};
            load data local inpath '{folder}' into table loaded;
            create table grown {COLUMNS} {TEXT};
            insert into grown select * from seed;
            load data local inpath '{folder}' into table grown;
            create table parquet stored as parquet as select * from seed;
            alter table parquet update statistics set ('numRows'='2000', 'rawDataSize'='4000');
            create table orc stored as orc as select * from seed;
            create external table over_orc {COLUMNS} stored as orc location '{home}/orc';
            create external table over_text {COLUMNS} {TEXT} location '{folder}';
            alter table over_text set tblproperties ('spark.sql.statistics.numRows'='2000');
            create table days {COLUMNS} partitioned by (`date` string, n int) {TEXT};
            insert into days partition (`date`='counted', n=1) select * from seed;
            set hive.stats.autogather=false;
            insert into days partition (`date`='it\\047s\\073 a/b', n=2) select * from seed;""",
            "states",
        )
        self.assertLessEqual(
            {
                ("loaded", "zero-rows"),
                ("grown", "stale-stats"),
                ("parquet", "implausible-stats"),
                ("over_orc", "missing-stats"),
                ("over_text", "missing-stats"),
                ("over_text", "foreign-stats"),
                ("days", "partial-stats"),
            },
            findings("states", NO_COLUMNS),
        )
        repair("states", NO_COLUMNS)
        self.assertEqual(findings("states", NO_COLUMNS), set())

        only = ["--include=parquet,days", FETCH_COLUMNS]
        self.assertLessEqual(
            {("parquet", "missing-column-stats"), ("days", "missing-column-stats")}, findings("states", *only)
        )
        repair("states", *only)
        self.assertEqual(findings("states", *only), set())

    def test_one_statement_mends_the_counts_and_the_columns(self):
        folder = start("joined")
        hive.session.script(
            f"""set hive.stats.column.autogather=false;
            create table loaded {COLUMNS} {TEXT};
            load data local inpath '{folder}' into table loaded;
            set hive.stats.autogather=false;
            create table orc stored as orc as select * from seed;""",
            "joined",
        )
        only = ["--exclude=seed", FETCH_COLUMNS, "--engine=tez"]
        found = hive.report("audit", "joined", *EAGER, *only)["findings"]
        # Hive 2.3 needs a statement for each.
        self.assertEqual([it["fix"].count("ANALYZE") for it in found], [1] * (4 if hive.line == "2.3" else 2))
        repair("joined", *only)
        self.assertEqual(findings("joined", *only), set())

    @hive.usually_on("2.3")
    def test_the_default_partition_of_a_typed_key_is_repaired(self):
        start("nulls")
        hive.session.script(
            f"""set hive.stats.column.autogather=false; set hive.exec.dynamic.partition.mode=nonstrict;
            set mapred.reduce.tasks=4; set hive.stats.autogather=false;
            create table t {COLUMNS} partitioned by (region string, n int, dt date) stored as orc;
            insert into t partition (region, n, dt) select id, word, if(id < 1000, 'a', 'b'), if(id < 1000, 1, null),
                cast(null as date) from seed distribute by id;""",
            "nulls",
        )
        for flags in (["--ignore=missing-column-stats"], ["--ignore=small-files"]):
            only = ["--include=t", FETCH_COLUMNS, "--engine=tez", *flags]
            self.assertNotEqual(findings("nulls", *only), set())
            repair("nulls", *only)
        self.assertEqual(findings("nulls", *only), set())
        self.assertEqual(hive.session.script("select count(word) from t;", "nulls").strip(), "2000")

    def test_partitions_that_were_added_over_files_are_found(self):
        folder = start("added")
        hive.session.script(f"create external table t {COLUMNS} partitioned by (dt string) {TEXT};", "added")
        for day in "ab":
            shutil.copytree(folder, hive.warehouse.dir / f"warehouse/added.db/t/dt={day}")
            hive.session.script(f"alter table t add partition (dt='{day}');", "added")
        self.assertEqual(findings("added", NO_COLUMNS), {("t", "zero-bytes")})
        self.assertEqual(findings("added", NO_COLUMNS, "--check-files"), {("t", "zero-rows")})
        repair("added", NO_COLUMNS)
        self.assertEqual(findings("added", NO_COLUMNS, "--check-files"), set())

    def test_analyze_is_a_comment_where_it_makes_counts_go_stale(self):
        folder = start("copied")
        home = shutil.copytree(folder, hive.warehouse.dir / "warehouse/copied.db/files")
        hive.session.script(f"create external table t {COLUMNS} {TEXT} location '{home}';", "copied")
        [finding] = hive.report("audit", "copied", *EAGER, NO_COLUMNS)["findings"]
        repair("copied", NO_COLUMNS)
        (home / "more.csv").write_text("1,a\n")
        count = hive.session.script("set hive.compute.query.using.stats=true; select count(*) from t;", "copied")
        self.assertEqual(finding["fix"].startswith("--"), count.strip() != "2001")

    def test_a_healthy_warehouse_gives_no_warnings(self):
        start("healthy")
        hive.session.script(
            f"""analyze table seed compute statistics for columns;
            create table days (id int, words array<string>) partitioned by (dt string) stored as orc;
            insert into days partition (dt='a') select id, array(word) from seed;
            alter table days add partition (dt='empty');
            analyze table days partition (dt='a') compute statistics for columns id;
            create table unused {COLUMNS} stored as parquet;
            create view recent as select * from days;
            create external table lake {COLUMNS} location '{hive.warehouse.dir}/rows'
                tblproperties ('table_type'='DELTA');""",
            "healthy",
        )
        report = hive.report("audit", "healthy", *EAGER, FETCH_COLUMNS)
        # Hive measures the whole directory of a Delta table, which is worth a word even where all is well.
        found = [(it["table"], it["rule"], it["severity"]) for it in report["findings"]]
        self.assertEqual(found, [("healthy.lake", "lake-stats", "info")])
        kinds = {table["name"]: table["kind"] for table in report["tables"]}
        self.assertEqual((kinds["healthy.recent"], kinds["healthy.lake"]), ("view", "Delta table"))

    def test_small_files_are_found_and_merged_where_hive_can(self):
        start("crumbs")
        hive.session.script(
            f"""set hive.stats.column.autogather=false; set mapred.reduce.tasks=4;
            create table t {COLUMNS} stored as orc;
            insert into t select * from seed distribute by id;""",
            "crumbs",
        )
        self.assertEqual(findings("crumbs", NO_COLUMNS), {("t", "small-files")})
        repair("crumbs", NO_COLUMNS)
        # The repair is a comment on 2.3, and on Hive 4, which makes the table external.
        self.assertEqual(findings("crumbs", NO_COLUMNS), set() if hive.line == "3.1" else {("t", "small-files")})

    def test_a_table_s_one_repair_mends_its_files_its_counts_and_its_columns(self):
        start("all_wrong")
        hive.session.script(
            f"""set hive.stats.column.autogather=false; set hive.stats.autogather=false; set mapred.reduce.tasks=4;
            create table t {COLUMNS} stored as orc;
            insert into t select * from seed distribute by id;""",
            "all_wrong",
        )
        only = ["--include=t", FETCH_COLUMNS, "--engine=tez", "--check-files"]
        self.assertLess({("t", "small-files"), ("t", "missing-column-stats")}, findings("all_wrong", *only))
        repair("all_wrong", *only)
        self.assertEqual(findings("all_wrong", *only), set() if hive.line == "3.1" else {("t", "small-files")})

    @hive.usually_on("3.1")
    def test_deltas_are_found_and_compacted(self):
        with Session(hive.warehouse, TRANSACTIONS) as session:
            session.script("drop database if exists acid cascade; create database acid;")
            session.script(
                f"""create table t {COLUMNS} clustered by (id) into 1 buckets stored as orc
                    tblproperties ('transactional'='true');
                insert into t values (1, 'a'); insert into t values (2, 'b'); insert into t values (3, 'c');
                insert into t values (4, 'd');""",
                "acid",
            )
            if hive.line != "2.3":
                properties = "'transactional'='true', 'transactional_properties'='insert_only'"
                session.script(f"create table insert_only {COLUMNS} tblproperties ({properties});", "acid")
            only = ["--select=needs-compaction", "--threshold=files-per-bucket=3", "--check-files"]
            self.assertEqual(findings("acid", *only), {("t", "needs-compaction")})
            if hive.line == "4.0":
                return  # its COMPACT opens the metastore's database from the session, and Derby serves one process
            repair("acid", *only, session=session)

            def is_clean():
                session.script("analyze table t compute statistics;", "acid")
                return not findings("acid", *only)

            retry(is_clean)  # the deltas count until Hive's compactor and cleaner have come by
            self.assertEqual(findings("acid", *only), set())

    def test_shapes_of_files_and_partitions(self):
        hive.new_database("shapes")

        def create(name, storage, sizes, raw_factor):
            figures = [
                {"numRows": size // 50, "rawDataSize": size * raw_factor, "totalSize": size, "numFiles": 1}
                for size in sizes
            ]
            parts = [
                {
                    "values": [str(at)],
                    "bytes": size,
                    "columns": {},
                    "parameters": {key: str(it) for key, it in each.items()},
                }
                for at, (size, each) in enumerate(zip(sizes, figures, strict=True))
            ]
            ddl = f"create external table {name} {COLUMNS} partitioned by (n int) stored as {storage};"
            hive.session.ask({"database": "shapes", "script": ddl, "create": {"table": name, "parts": parts}})

        create("zipped", "textfile", [3 * 10**9], 5)
        create("plain", "textfile", [3 * 10**9], 1)
        create("uneven", "orc", [10**8] * 5 + [10**10], 5)
        create("tiny", "orc", [10**6] * 6, 5)
        create("vast", "orc", [10**11], 10)
        self.assertEqual(
            findings("shapes", NO_COLUMNS, "--ignore=stale-stats"),
            {
                ("zipped", "huge-files"),
                ("uneven", "uneven-partitions"),
                ("tiny", "many-partitions"),
                ("vast", "reducer-cap"),
            },
        )
