"""Declared keys, as this release stores them, prints them and plans with them."""

import tempfile
import unittest
from pathlib import Path

import hive
from hivelab import corpus, hivetune
from hivelab.net import keyed
from hivelab.session import reducer_counts

TEZ = {"hive.execution.engine": "tez", "hive.stats.fetch.column.stats": "true"}
FLAGS = [f"--hiveconf={key}={value}" for key, value in TEZ.items()]
DECLARATIONS = [
    "(id int, name string, primary key (id) disable novalidate rely)",
    "(id int, name string, constraint made_key primary key (id) disable novalidate)",
]
# Hive 2.3 takes no key after a column's type.
INLINE_DECLARATIONS = [
    "(id int primary key disable rely comment 'a key', name string)",
    "(id int not null, name string, unique (id) disable rely)",
    "(id int not null disable, name string, unique (id) disable rely)",
    "(id int constraint made_key unique disable novalidate rely, name string)",
]


def keys_of(report):
    return report["tables"][0]["keys"]


class Keys(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        corpus.load("keys", hive.warehouse, hive.session, keyed.TABLES)

    def test_the_metastore_gives_what_was_declared(self):
        found = [
            (it["kind"], it["columns"], it["parent"], it["parent_columns"], it["rely"])
            for table in ("refund", "courier")
            for it in keys_of(hive.report("describe", f"keys.{table}"))
        ]
        both = ["purchase_id", "position"]
        not_null = [("not null", [it], None, [], True) for it in sorted(both) if hive.line != "2.3"]
        # Hive 2.3 loses the RELY of a statement (`BaseSemanticAnalyzer.processForeignKeys`).
        foreign = ("foreign key", both, "keys.line", both, hive.line != "2.3")
        self.assertEqual(found, [foreign, *not_null, ("primary key", ["id"], None, [], False)])

    def test_snapshots_and_pastes_have_the_same_keys(self):
        with tempfile.TemporaryDirectory() as folder:
            snapshot = Path(folder, "keys.snapshot")
            hive.output("snapshot", "keys", "-o", snapshot)
            for name in (f"keys.{it.name}" for it in keyed.TABLES):
                live = keys_of(hive.report("describe", name))
                self.assertEqual(keys_of(hivetune.report("describe", name, "--snapshot", snapshot)), live)
                for form in ("formatted", "extended"):
                    paste = hive.session.script(f"desc {form} {name};")
                    pasted = keys_of(hivetune.report("describe", "--desc", "-", stdin=paste))
                    self.assertEqual(pasted, [it | {"rely": None} for it in live], paste)

    def test_plans_from_the_metastore_are_hive_s(self):
        for case in corpus.read_cases(corpus.CORPUS / "keys/joins.hql")[:12]:
            with self.subTest(case.name):
                ours = hive.report("advise", "--database=keys", *FLAGS, "-e", case.sql)["statements"][0]
                plan = hive.session.plan(case.sql, "keys", TEZ)
                self.assertEqual(hivetune.reducer_counts(ours), reducer_counts(plan))

    def test_a_script_s_own_keys_count_as_they_do_for_hive(self):
        sql = "select distinct id, name from made"
        for declaration in DECLARATIONS + INLINE_DECLARATIONS * (hive.line != "2.3"):
            with self.subTest(declaration):
                create = f"create table made {declaration};"
                ours = hive.report("advise", "--database=keys", *FLAGS, "-e", create + sql)["statements"][-1]
                plan = hive.session.plan(sql, "keys", TEZ, script=create)
                hive.session.script("drop table made;", "keys")
                self.assertEqual(len(hivetune.reducer_counts(ours)), len(reducer_counts(plan)))
