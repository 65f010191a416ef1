"""Faults in the middle of an audit or a snapshot."""

import itertools
import json
import re
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

import hive
from hivelab import hivetune
from proxy import proxy


def audit(database, allow):
    with proxy(hive.warehouse.port, allow) as uri:
        done = hivetune.run("audit", database, "--metastore", uri, "--format=json", "--fail-on=never")
    return done.returncode, json.loads(done.stdout)


class Faults(unittest.TestCase):
    def test_an_unreadable_table_is_listed_and_the_rest_reported(self):
        status, report = audit("shop", lambda request: b"\x06orders" not in request)
        self.assertEqual((status, [it["table"] for it in report["unreadable"]]), (2, ["shop.orders"]))
        others = [table for table in hive.report("audit", "shop")["tables"] if table["name"] != "shop.orders"]
        self.assertEqual(report["tables"], others)

    def test_tables_that_are_dropped_meanwhile_are_listed(self):
        hive.new_database("moving")
        hive.session.script(
            "".join(f"create table {name} (id int) partitioned by (p int);" for name in ("early", "late", "kept"))
            + "alter table late add partition (p=1);",
            "moving",
        )
        due, lock = {b"get_table_objects": "early", b"get_partition_names": "late"}, threading.Lock()

        def drop_first(request):
            with lock:
                for call in [call for call in due if call in request]:
                    hive.session.script(f"drop table moving.{due.pop(call)};")
            return True

        status, report = audit("moving", drop_first)
        self.assertEqual((status, [table["name"] for table in report["tables"]]), (0, ["moving.kept"]))
        dropped = [table["table"] for table in report["unreadable"] if table["dropped"]]
        self.assertEqual(dropped, ["moving.early", "moving.late"])

    def test_a_partition_that_is_dropped_meanwhile_is_no_error(self):
        hive.new_database("shrinking")
        ddl = "create table t (id int) partitioned by (p int); alter table t add partition (p=1) partition (p=2);"
        hive.session.script(ddl, "shrinking")
        once = threading.Lock()

        def drop_one(request):
            if b"get_partitions" in request and once.acquire(blocking=False):
                hive.session.script("alter table shrinking.t drop partition (p=1);")
            return True

        status, report = audit("shrinking", drop_one)
        self.assertEqual((status, report["tables"][0]["partitions"]), (0, 1))

    def test_an_interrupt_stops_a_snapshot_and_leaves_no_file(self):
        stalled, released = threading.Event(), threading.Event()

        def stall(request):
            if b"get_partition_names" in request:
                stalled.set()
                released.wait()
            return True

        with proxy(hive.warehouse.port, stall) as uri, tempfile.TemporaryDirectory() as folder:
            command = [hivetune.BINARY, "snapshot", "shop", "--metastore", uri, "-o", f"{folder}/shop.snapshot"]
            child = subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            self.assertTrue(stalled.wait(60))
            child.send_signal(signal.SIGINT)
            self.assertEqual(child.wait(20), -signal.SIGINT)
            released.set()
            self.assertEqual(list(Path(folder).iterdir()), [])

    def test_only_calls_that_read_are_sent(self):
        calls = set()

        def note(request):
            calls.update(re.findall(rb"\x80\x01\x00\x01\x00\x00\x00.(\w+)", request, re.DOTALL))
            return True

        with proxy(hive.warehouse.port, note) as uri:
            for command in (["snapshot", "shop", "-o-"], ["audit", "shop"], ["advise", "shop.events"]):
                hivetune.output(*command, "--metastore", uri)
        self.assertIn(b"get_partition_names", calls)
        self.assertEqual([call for call in calls if not call.startswith(b"get")], [])

    def test_dead_stalled_and_dying_hosts_are_passed_over(self):
        expected, released, calls = hive.report("audit", "shop")["tables"], threading.Event(), itertools.count()
        with (
            proxy(hive.warehouse.port, lambda _: released.wait()) as stalled,
            proxy(hive.warehouse.port, lambda _: next(calls) < 6) as dying,
        ):
            uris = f"thrift://127.0.0.1:1,{stalled},{dying},{hive.warehouse.uri}"
            report = hivetune.report("audit", "shop", "--metastore", uris, "--timeout=3")
            released.set()
        self.assertGreater(next(calls), 6)
        self.assertEqual(report["tables"], expected)

    @hive.usually_on("2.3")
    def test_a_restart_in_mid_audit_gives_the_same_totals(self):
        expected, port, once = hive.report("audit", "shop")["tables"], hive.warehouse.port, threading.Lock()

        def restart():
            hive.warehouse.stop()
            hive.warehouse.start(hive.METASTORE, port=port)

        restarting = threading.Thread(target=restart)

        def at_the_partitions(request):
            if b"get_partitions" in request and once.acquire(blocking=False):
                restarting.start()
                while hive.warehouse.port and restarting.is_alive():
                    time.sleep(0.01)
            return True

        status, report = audit("shop", at_the_partitions)
        restarting.join()
        self.assertEqual((status, report["tables"]), (0, expected))
