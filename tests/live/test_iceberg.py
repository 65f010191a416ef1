"""Iceberg tables that its own libraries wrote into a real metastore, against their own planning."""

import json
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path

import hive
from hivelab import hivetune, iceberg
from hivelab.session import HiveError

SEED = 2
FILTERS_FOR_TABLE = 50


def describe(table, where=None):
    return hive.report("describe", table, *([f"--where={where}"] if where else []))["tables"][0]


@contextmanager
def changed(file, change):
    whole = file.read_bytes()
    try:
        change(file, whole)
        yield
    finally:
        file.write_bytes(whole)


def vast(file, _):
    with file.open("r+b") as opened:
        opened.truncate(1 << 40)


class Iceberg(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        hive.new_database("lake")
        cls.tables = iceberg.write(hive.warehouse.uri, "lake", f"file://{cls.folder}", SEED)

    def test_filters_leave_the_files_that_pyiceberg_plans(self):
        audited = {it["name"]: it for it in hive.report("audit", "lake")["tables"]}
        for table in (f"lake.{name}" for name in self.tables):
            for scan in iceberg.scans(hive.warehouse.uri, table, SEED, FILTERS_FOR_TABLE):
                where = scan.pop("filter")
                with self.subTest(table=table, where=where):
                    for ours in [describe(table, where)] + [audited[table]] * (where is None):
                        self.assertEqual({figure: ours[figure] for figure in scan}, scan)

    def test_delete_files_are_those_that_the_java_library_plans(self):
        self.addCleanup(hive.session.script, "drop table lake.deletes;")
        scans = iceberg.with_delete_files(hive.session, "lake.deletes", f"file:{self.folder}/deletes", SEED)
        for scan in scans:
            ours, records = describe("lake.deletes", scan.pop("filter")), scan.pop("records")
            self.assertEqual({figure: (ours | ours["iceberg"])[figure] for figure in scan}, scan)
            self.assertTrue(records - scan["position_deletes"] <= ours["rows"] <= records)
        whole = describe("lake.deletes")
        self.assertEqual(whole["rows"], whole["files"] * 1000 - scans[0]["position_deletes"])
        self.assertEqual([it["name"] for it in whole["columns"]], ["id", "region"])

    def test_a_snapshot_gives_the_same_reports(self):
        query = "select region, count(*) from lake.evolved where sold_at >= '2024-04-01' and id < 500 group by region"
        snapshot = hive.output("snapshot", "lake", "-o-")
        for command, part in [(["audit", "lake"], "tables"), (["advise", "-e", query], "statements")]:
            stored = hivetune.report(*command, "--snapshot=-", stdin=snapshot)
            self.assertEqual(stored[part], hive.report(*command)[part])

    def test_a_damaged_or_vast_file_is_named_and_spares_the_other_tables(self):
        metadata = Path(describe("lake.evolved")["parameters"]["metadata_location"].removeprefix("file://"))
        listing = Path(json.loads(metadata.read_text())["snapshots"][-1]["manifest-list"].removeprefix("file://"))
        manifest = max(metadata.parent.glob("*-m0.avro"), key=lambda it: it.stat().st_mtime_ns)
        damages = [
            (lambda file, whole: file.write_bytes(whole[:-30]), "is damaged"),
            (lambda file, whole: file.write_text("password=FAKE-VALUE"), "is damaged"),
            (vast, "is larger than hivetune reads"),
        ]
        cases = [(file, *damage) for file in (metadata, listing, manifest) for damage in damages]
        for file, damage, words in [*cases, (manifest, lambda file, _: file.unlink(), "is not there")]:
            with self.subTest(file=file.name, words=words), changed(file, damage):
                done = hive.run("describe", "lake.evolved")
                self.assertEqual((done.returncode, "FAKE" in done.stderr), (2, False))
                self.assertIn(f"{file.name} {words}", done.stderr)
                audit = json.loads(hive.run("audit", "lake", "--format=json").stdout)
                self.assertEqual((len(audit["tables"]), len(audit["unreadable"])), (len(self.tables) - 1, 1))
                snapshot = hive.run("snapshot", "lake", "-o-")
                stored = hivetune.run("audit", "lake", "--format=json", "--snapshot=-", stdin=snapshot.stdout)
                self.assertEqual((snapshot.returncode, json.loads(stored.stdout)["tables"]), (2, audit["tables"]))

    def test_a_file_system_that_is_not_named_is_not_asked(self):
        self.addCleanup(hive.session.script, "drop table lake.far;")
        iceberg.register(hive.session, "lake.far", "s3a://elsewhere/t/metadata/1.metadata.json")
        table = describe("lake.far")
        self.assertEqual((table["rows"], table["files"], table["iceberg"]["manifests_read"]), (None, None, False))
        self.assertIn("s3a://elsewhere was not read: your configuration does not name it", " ".join(table["verdict"]))


class Repairs(unittest.TestCase):
    def test_hive_parses_them(self):
        """Its Iceberg handler is not served, so it gets as far as looking for the table."""
        flags = ["--threshold=snapshot-count=1", f"--hive-version={hive.line}", "--include=deletes", "--format=json"]
        snapshot = Path(__file__).parents[1] / "recorded/iceberg/lake.snapshot"
        findings = json.loads(hivetune.output("audit", "lake", "--snapshot", snapshot, *flags))["findings"]
        statements = [it["fix"].splitlines()[-1].removeprefix("-- ").rstrip(";") for it in findings]
        self.assertEqual(len(statements), 2)
        for statement in statements:
            with self.assertRaisesRegex(HiveError, "Table not found"):
                hive.session.plan(statement, "default", {})


def load_tests(loader, tests, pattern):
    own = {iceberg.RELEASE: Iceberg, "4.0": Repairs}.get(hive.line)
    return loader.loadTestsFromTestCase(own) if own else unittest.TestSuite()
