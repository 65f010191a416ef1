"""What `describe`, `audit` and `snapshot` read from a real metastore."""

import json
import socket
import struct
import tempfile
import unittest
from pathlib import Path

import hive
from hivelab import corpus, hivetune
from hivelab.session import Session
from hivelab.warehouse import site_file

ORIGINS = ("source", "notes")


def without_origins(report):
    return {key: value for key, value in report.items() if key not in ORIGINS}


def create_catalog(name):
    """HiveQL has no statement for it, so this is the Thrift call. An error for one that exists is fine."""

    def text(value):
        return struct.pack(">i", len(value.encode())) + value.encode()

    catalog = b"\x0b\0\x01" + text(name) + b"\x0b\0\x03" + text(f"file:{hive.warehouse.dir}/{name}")
    with socket.create_connection(("127.0.0.1", hive.warehouse.port)) as server:
        server.sendall(
            b"\x80\x01\0\x01" + text("create_catalog") + b"\0\0\0\x01" + b"\x0c\0\x01" * 2 + catalog + b"\0" * 3
        )
        server.recv(4096)


class Reading(unittest.TestCase):
    def test_describe_gives_what_the_warehouse_script_stored(self):
        report = hive.report("describe", "shop.ORDERS", "shop.items", "shop.shipments", "--partitions")
        self.assertEqual(report["release"], hive.line)
        orders, items, shipments = report["tables"]
        figures = [orders[key] for key in ("name", "rows", "raw_bytes", "total_bytes", "files")]
        self.assertEqual(figures, ["shop.orders", 150_000_000, 41_000_000_000, 5_000_000_000, 2])
        columns = {column["name"]: column for column in orders["columns"] + items["columns"]}
        for name, expected in {
            "customer_id": {"nulls": 900_000, "distinct": 11_000_000, "min": 1, "max": 12_000_000},
            "status": {"distinct": 5, "mean_length": 7.4, "max_length": 9},
            "total": {"min": 0.5, "max": 9000.0},
            "placed_on": {"min": "2021-01-01", "max": "2024-12-31"},
            "gift": {"trues": 6_000_000, "falses": 144_000_000},
            "price": {"min": 0.5, "max": 999.99},
        }.items():
            self.assertEqual({key: columns[name][key] for key in expected}, expected)
        rows = [partition["rows"] for partition in shipments["partition_list"]]
        self.assertEqual(rows, [20_000_000, 9_000_000, 44_000_000, None, None, 16_000_000])

    def test_a_missing_table_or_database_is_named_with_its_neighbours(self):
        for name, message in [("shop.ordres", "did you mean `shop.orders`"), ("shp.orders", "did you mean `shop`")]:
            done = hive.run("describe", name)
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stderr)

    def test_the_metastore_is_found_through_site_files(self):
        with tempfile.TemporaryDirectory() as folder:
            uris = f"thrift://127.0.0.1:1,{hive.warehouse.uri}"
            site = {
                "hive.metastore.uris": uris,
                "hive.exec.reducers.max": "3",
                "hive.stats.fetch.column.stats": "false",
            }
            Path(folder, "hive-site.xml").write_text(site_file(site))
            statement = hivetune.report("advise", "shop.words", "--conf", folder)["statements"][0]
        self.assertEqual(hivetune.reducer_counts(statement), [3])

    def test_more_partitions_than_the_server_allows_in_a_request(self):
        hive.new_database("wide")
        count = 2 * hive.PARTITION_LIMIT + 5
        parts = [
            {"values": [str(at)], "bytes": 0, "columns": {}, "parameters": {"numRows": str(at)}} for at in range(count)
        ]
        ddl = "create external table t (id int) partitioned by (n int);"
        hive.session.ask({"database": "wide", "script": ddl, "create": {"table": "t", "parts": parts}})
        for command in (
            ["audit", "wide"],
            ["describe", "wide.t"],
            ["audit", "wide", "--connections=1", "--max-rps=500"],
        ):
            table = hive.report(*command)["tables"][0]
            self.assertEqual((table["partitions"], table["rows"]), (count, sum(range(count))))

    @hive.usually_on("2.3")
    def test_a_snapshot_gives_the_same_answers(self):
        tables = [table["name"] for table in hive.report("audit", "shop")["tables"]]
        script = "".join(f"{case.text}reset;\n" for it in corpus.case_files("shop") for case in corpus.read_cases(it))
        commands = [["describe", *tables, "--partitions"], ["describe", "shop.events", "--where", "dt < '2024-03-03'"]]
        for profile in corpus.profiles(hive.line):
            commands += [["audit", "shop", *profile.flags], ["advise", *tables, *profile.flags]]
            commands += [["advise", "-f-", "--database=shop", *profile.flags]]
        with tempfile.TemporaryDirectory() as folder:
            snapshot = Path(folder, "shop.snapshot")
            hive.output("snapshot", "shop", "-o", snapshot)
            for command in commands:
                with self.subTest(command):
                    live, stored = (
                        hive.report(*command, stdin=script),
                        hivetune.report(*command, "--snapshot", snapshot, stdin=script),
                    )
                    self.assertEqual(without_origins(live), without_origins(stored))

    def test_an_avro_table_has_the_columns_of_its_schema_or_is_marked(self):
        hive.new_database("avros")
        schema = hive.warehouse.dir / "t.avsc"

        def write_schema(*names):
            fields = [{"name": name, "type": "int"} for name in names]
            schema.write_text(json.dumps({"type": "record", "name": "t", "fields": fields}))

        def described():
            table = hive.report("describe", "avros.t")["tables"][0]
            return [column["name"] for column in table["columns"]], "may be out of date" in json.dumps(table)

        write_schema("first")
        ddl = f"create external table t stored as avro tblproperties ('avro.schema.url'='file:{schema}');"
        hive.session.script(ddl, "avros")
        write_schema("first", "later")
        in_hive = [line.split()[0] for line in hive.session.script("describe t;", "avros").splitlines()]
        self.assertEqual(in_hive, ["first", "later"])
        # Unless it is configured to, the metastore of 3.1 reads no schema.
        self.assertEqual(described(), (["first"], True) if hive.line == "3.1" else (in_hive, False))
        schema.unlink()
        self.assertEqual(described(), (["first"], True))
        write_schema("first")

    def test_hidden_files_are_counted_as_hive_counts_them(self):
        hive.new_database("leftovers")
        folder = hive.warehouse.dir / "warehouse/leftovers.db/t"
        hive.session.script(f"create external table t (id int) location 'file:{folder}';", "leftovers")
        for name in ("000000_0", ".hive-staging_1/-ext-10000/000000_0", "_temporary/part-0"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text("1\n" * 50_000)
        hive.session.script("analyze table t compute statistics;", "leftovers")
        report = hive.report("audit", "leftovers", "--check-files", "--select=stale-stats", "--threshold=info-bytes=0")
        self.assertEqual((report["tables"][0]["total_bytes"], report["findings"]), (100_000, []))

    def test_secrets_reach_no_output(self):
        hive.new_database("secrets")
        hive.session.script(
            """create external table t (id int) partitioned by (p int)
            row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
            with serdeproperties ('mongo.uri'='mongodb://etl:FAKE-VALUE@db.invalid/x')
            tblproperties ('hive.sql.dbcp.password'='FAKE-VALUE', 'url'='jdbc:mysql://db.invalid/x?password=FAKE-VALUE');
            alter table t add partition (p=1);""",
            "secrets",
        )
        for command in (["describe", "secrets.t", "--partitions"], ["snapshot", "secrets", "-o", "-"]):
            printed = hive.output(*command)
            self.assertIn("hive.sql.dbcp.password", printed)
            self.assertNotIn("FAKE-VALUE", printed)

    def test_another_catalog_is_not_taken_for_the_default(self):
        self.assertEqual(hive.report("describe", "shop.orders", "--catalog=hive")["tables"][0]["rows"], 150_000_000)
        if hive.line != "2.3":
            create_catalog("other")
            with Session(hive.warehouse, {"metastore.catalog.default": "other"}) as session:
                session.script(
                    """create database if not exists shop; create external table if not exists shop.orders (id int);
                    alter table shop.orders update statistics set ('numRows'='7');"""
                )
            tables = hive.report("audit", "shop", "--catalog=other", "--fail-on=never")["tables"]
            self.assertEqual([(it["name"], it["rows"]) for it in tables], [("shop.orders", 7)])
        done = hive.run("describe", "shop.items", "--catalog=other")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
