"""Advice, pasted into real Hive."""

import tempfile
import unittest

import hive
from hivelab import corpus, hivetune
from hivelab.paths import CORPUS
from hivelab.session import reducer_counts


class Advice(unittest.TestCase):
    def check(self, subject, sql, profile):
        """Hive accepts the SET lines and plans the advised counts, and with them applied nothing more is asked."""
        arguments = ["advise", *subject, "--database=shop", *profile.flags]
        statement = hive.report(*arguments)["statements"][0]
        lines = hive.output(*arguments, "--format=hql")
        self.assertEqual(bool(statement["recommended"]), "\nSET " in lines)
        plan = hive.session.plan(sql, "shop", profile.settings, script=lines)
        counts = reducer_counts(plan)
        if "SET hive.merge." in lines:
            counts.remove(None)  # the job that merges the files, if they turn out small
        self.assertEqual(hivetune.reducer_counts(statement, "advised"), counts)
        with tempfile.NamedTemporaryFile("w") as applied:
            print(lines, file=applied, flush=True)
            self.assertEqual(hive.report(*arguments, "-i", applied.name)["statements"][0]["recommended"], [])
        return bool(statement["recommended"])

    @hive.usually_on("3.1")
    def test_every_table_on_every_engine(self):
        tables = [table["name"] for table in hive.report("audit", "shop")["tables"]]
        self.assertEqual(len(tables), 19)
        for profile in corpus.profiles(hive.line):
            advised = set()
            for table in tables:
                with self.subTest(f"{table} {profile}"):
                    if self.check([table], f"select * from {table} distribute by rand()", profile):
                        advised.add(table)
            self.assertIn("shop.archive", advised)
            self.assertFalse(advised & {"shop.stores", "shop.empty"})

    @hive.usually_on("4.0")
    def test_queries(self):
        cases = [case for case in corpus.read_cases(CORPUS / "shop/single.hql") if not case.settings]
        advised = 0
        for profile in corpus.profiles(hive.line):
            for case in cases[::5]:
                with self.subTest(f"{case.name} {profile}"):
                    advised += self.check(["-e", case.sql], case.sql, profile)
        self.assertGreater(advised, 5)

    @hive.usually_on("2.3")
    def test_joins_and_writes(self):
        cases = {case.name: case for case in corpus.read_cases(CORPUS / "shop/joins.hql")}
        for profile in (it for it in corpus.profiles(hive.line) if it.engine != "mr" and it.variant != "vendor"):
            for name in ("map_join_too_wide", "star", "three_tables", "union_distinct", "insert_aggregate"):
                with self.subTest(f"{name} {profile}"):
                    self.check(["-e", cases[name].sql], cases[name].sql, profile)
