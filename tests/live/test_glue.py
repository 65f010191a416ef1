"""Glue, as `moto` serves it, against the same warehouses in a real metastore."""

import itertools
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import hive
from hivelab import corpus, glue, hivetune, iceberg, peers
from hivelab.glue import Reply
from hivelab.paths import PROJECT

PARTITIONS = 1100
FACTORY = "com.amazonaws.glue.catalog.metastore.AWSGlueDataCatalogHiveClientFactory"
AUDIT = ["audit", "paged", "--format=json"]
# What AWS's reference allows at most.
LIMITS = {"GetDatabases": 100, "GetTables": 100, "GetPartitions": 1000}


def least_policy():
    return json.loads(re.search(r"```json\n(.*?)```", (PROJECT / "docs/glue.md").read_text(), re.DOTALL)[1])


class Glue(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        hive.session.script("drop database if exists paged cascade;")
        hive.warehouse.drop_files("paged")
        subprocess.run(**hive.warehouse.client("Fill", "paged", 3, PARTITIONS), check=True, capture_output=True)
        cls.glue = cls.enterClassContext(glue.running())
        for database in ("shop", "paged"):
            cls.glue.copy(hive.warehouse, database)
        cls.audit = glue.comparable(hive.run(*AUDIT))

    def setUp(self):
        self.glue.calls.clear()
        self.glue.spoil = None

    def tearDown(self):
        for action, request in self.glue.calls:
            self.assertRegex(action, "^(Get|BatchGet)")
            self.assertLessEqual(request.get("MaxResults", 0), LIMITS.get(action, 0))
            self.assertLessEqual(request.get("Segment", {}).get("TotalSegments", 1), 10)
            self.assertLessEqual(len(request.get("ColumnNames", [])), 100)

    def assert_same(self, *command):
        reports = [glue.comparable(run(*command, "--format=json")) for run in (self.glue.run, hive.run)]
        self.assertEqual(*reports, command)

    def assert_fails(self, done, words):
        self.assertEqual(done.returncode, 2)
        self.assertIn(words, " ".join((done.stdout + done.stderr).split()))
        self.assertNotIn("FAKE-VALUE", done.stdout + done.stderr)

    def spoil_every(self, nth, change, action=""):
        count = itertools.count(1)
        self.glue.spoil = lambda name, _, reply: change(reply) if action in name and next(count) % nth == 0 else reply

    def test_reports_are_those_of_the_metastore(self):
        self.assert_same("audit", "shop", "paged")
        tables = hive.report("describe", *(it["name"] for it in hive.report("audit", "shop")["tables"]))["tables"]
        # On Derby the metastore cannot combine some statistics, which Glue has.
        refused = [it["name"].removeprefix("shop.") for it in tables if "fails to combine" in str(it["verdict"])]
        names = [it["name"] for it in tables if it["name"].removeprefix("shop.") not in refused]
        self.assert_same("describe", *names, "--partitions")
        queries = [it.text for it in corpus.cases("shop") if not it.settings and it.sql.startswith("select")]
        queries = [it for it in queries if not any(name in it for name in refused)]
        self.assertGreater(min(len(queries), 5 * len(names)), 50)
        script = "".join(queries)
        for flags in (profile.flags for profile in corpus.profiles(hive.line)):
            self.assert_same("advise", "--database=shop", "-e", script, *flags)

    def test_a_snapshot_gives_the_same_reports(self):
        snapshot = self.glue.run("snapshot", "shop", "paged", "-o-").stdout
        for command in (["audit", "--all"], ["describe", "shop.orders"]):
            stored = hivetune.run(*command, "--snapshot=-", "--format=json", stdin=snapshot)
            live = hive.run(*(["audit", "paged", "shop"] if "--all" in command else command), "--format=json")
            self.assertEqual(glue.comparable(stored), glue.comparable(live))

    def test_a_filter_goes_to_glue_and_a_refused_one_changes_nothing(self):
        command = [
            "advise",
            "paged.events",
            "--where=dt between '2010-01-05' and '2010-01-06' and hr % 2 = 1",
            "--format=json",
        ]
        theirs = glue.comparable(hive.run(*command))["statements"][0]
        ours = glue.comparable(self.glue.run(*command))["statements"][0]
        self.assertEqual((ours["stages"][1], ours["stages"][0]["table"]["partitions"]), (theirs["stages"][1], 24))
        listings = [request for action, request in self.glue.calls if action == "GetPartitions"]
        self.assertEqual(
            [it.get("Expression") for it in listings], [None] + ["(dt >= '2010-01-05' AND dt <= '2010-01-06')"] * 4
        )
        self.glue.spoil = lambda _, request, reply: (
            Reply.error("InvalidInputException") if "Expression" in request else reply
        )
        self.assertEqual(glue.comparable(self.glue.run(*command))["statements"][0], theirs)

    def test_partitions_that_a_batch_leaves_unprocessed_are_asked_for_again(self):
        def halved(action, _, reply):
            found = json.loads(reply.body).get("Partitions", [])
            kept, left = found[::2], [{"Values": it["Values"]} for it in found[1::2]]
            half = json.dumps({"Partitions": kept, "UnprocessedKeys": left}).encode()
            return Reply(200, half) if action == "BatchGetPartition" else reply

        self.glue.spoil = halved
        query = "select * from paged.events distribute by rand();"
        self.assert_same("advise", "-e", f"{query} set hive.execution.engine=mr; {query}")
        self.assertGreater([action for action, _ in self.glue.calls].count("BatchGetPartition"), 1)

    def test_failures_that_pass_change_no_total(self):
        for change in [
            lambda _: Reply.error("ThrottlingException"),
            lambda _: Reply.error("InternalServiceException", 500),
            lambda _: Reply(503, b"<html>"),
            lambda reply: Reply(200, reply.body, is_cut=True),
            lambda reply: Reply(200, reply.body[:-9]),
        ]:
            self.spoil_every(3, change)
            self.assertEqual(glue.comparable(self.glue.run(*AUDIT, "--connections=1")), self.audit)
        self.spoil_every(4, lambda _: Reply.error("ExpiredTokenException"))
        self.assertEqual(glue.comparable(self.glue.run(*AUDIT, "--connections=1")), self.audit)

    def test_failures_that_last_are_named(self):
        def after_the_first_page(change):
            self.glue.spoil = lambda _, request, reply: change(reply) if "NextToken" in request else reply
            return self.glue.run("audit", "paged", "--connections=1", "--timeout=2")

        looping = json.dumps({"Partitions": [], "NextToken": "again"}).encode()
        for change, words in [
            (lambda _: Reply.error("ThrottlingException"), "lower --connections or --max-rps"),
            (lambda _: Reply.error("ExpiredTokenException", message="FAKE-VALUE"), "session token has expired"),
            (
                lambda _: Reply.error("InvalidSignatureException", message="FAKE-VALUE"),
                "does not accept your credentials",
            ),
            (lambda reply: Reply(200, reply.body, is_cut=True), "keeps breaking off"),
            (lambda _: Reply(200, b"{}"), "is not Glue's"),
            (lambda _: Reply(200, looping), "is not Glue's"),
            (lambda _: Reply.error("AccessDeniedException"), "the permission glue:GetPartitions"),
        ]:
            self.assert_fails(after_the_first_page(change), words)
        self.assert_fails(self.glue.run("audit", "paged", AWS_ACCESS_KEY_ID=""), "no AWS credentials")
        self.assert_fails(self.glue.run("audit", "pagde"), "did you mean")

    def test_an_endpoint_without_column_statistics_is_noted(self):
        done = self.glue.run("describe", "shop.orders", "--format=json", AWS_ENDPOINT_URL=self.glue.moto)
        self.assertIn("does not serve Glue's column statistics", " ".join(json.loads(done.stdout)["notes"]))

    def test_the_settings_of_emr_and_a_profile_are_enough(self):
        with tempfile.TemporaryDirectory() as home:
            Path(home, "config").write_text(f"[profile etl]\nregion = {glue.REGION}\n")
            Path(home, "keys").write_text("[etl]\naws_access_key_id = a\naws_secret_access_key = FAKE-VALUE\n")
            variables = {"AWS_CONFIG_FILE": f"{home}/config", "AWS_SHARED_CREDENTIALS_FILE": f"{home}/keys"}
            variables |= {"AWS_PROFILE": "etl", "AWS_EC2_METADATA_DISABLED": "true", "NO_PROXY": "127.0.0.1"}
            settings = {
                "hive.metastore.client.factory.class": FACTORY,
                "hive.metastore.uris": "thrift://127.0.0.1:1",
                "hive.metastore.glue.catalogid": "123456789012",
                "aws.glue.endpoint": self.glue.endpoint,
            }
            done = hivetune.run(
                *AUDIT, *(f"--hiveconf={key}={it}" for key, it in settings.items()), variables=variables
            )
        self.assertEqual(glue.comparable(done), self.audit)
        self.assertEqual({request["CatalogId"] for _, request in self.glue.calls}, {"123456789012"})

    def test_the_documented_policy_is_enough_and_the_signature_holds(self):
        # moto matches no resource of Glue's.
        policy = least_policy()
        policy["Statement"] = [it | {"Resource": "*"} for it in policy["Statement"]]
        keys = peers.ask("glue_fill.py", "user", self.glue.moto, "auditor", json.dumps(policy))
        policy["Statement"][0]["Action"].remove("glue:GetPartitions")
        too_few = peers.ask("glue_fill.py", "user", self.glue.moto, "visitor", json.dumps(policy))
        self.glue.check_rights(is_on=True)
        self.addCleanup(self.glue.check_rights, is_on=False)
        self.assertEqual(glue.comparable(self.glue.run(*AUDIT, **keys)), self.audit)
        self.assertEqual(self.glue.run("snapshot", "--all", "--include=events", "-o-", **keys).returncode, 0)
        self.assert_fails(self.glue.run("audit", "paged", **too_few), "the permission glue:GetPartitions")
        wrong = keys | {"AWS_SECRET_ACCESS_KEY": "FAKE-VALUE"}
        self.assert_fails(self.glue.run("audit", "paged", **wrong), "403")

    def test_iceberg_on_s3(self):
        peers.ask("glue_fill.py", "empty", self.glue.moto, "lake", "bucket")
        iceberg.write(self.glue.moto, "lake", "s3://bucket/lake", 4, "evolved")
        with tempfile.NamedTemporaryFile("w") as keys:
            print("[default]\naws_access_key_id = a\naws_secret_access_key = b", file=keys, flush=True)
            variables = {
                "AWS_ENDPOINT_URL": self.glue.moto,
                "AWS_ACCESS_KEY_ID": "",
                "AWS_SHARED_CREDENTIALS_FILE": keys.name,
            }
            variables["AWS_ENDPOINT_URL_GLUE"] = self.glue.endpoint
            for scan in iceberg.scans(self.glue.moto, "lake.evolved", 4, 5):
                where = scan.pop("filter") or "true"
                done = self.glue.run("describe", "lake.evolved", f"--where={where}", "--format=json", **variables)
                ours = glue.comparable(done)["tables"][0]
                self.assertEqual({figure: ours[figure] for figure in scan}, scan)


def load_tests(loader, tests, pattern):
    return tests if hive.line == iceberg.RELEASE else unittest.TestSuite()
