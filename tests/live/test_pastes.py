"""What Hive prints of a table, against the same table read live."""

import unittest

import hive
from hivelab import hivetune

TABLES = ["orders", "readings", "clicks", "by_customer", "words"]
FIELDS = ["name", "type", "rows", "raw_bytes", "total_bytes", "files"]
STORAGE = ["location", "input_format", "serde", "buckets", "bucket_columns"]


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
