"""Sizes from a real HDFS and a real S3 server. No file system's behaviour depends on the release, so one is tried."""

import json
import tempfile
import unittest
from pathlib import Path

import hive
from hivelab import hivetune, iceberg, storage

FILES = {"one": 300_000, "dt=a b/two": 450_000}
HIDDEN = {".hive-staging_1/-ext-10000/000000_0": 200_000, "_temporary/0/part-0": 100_000}
# The same, before the second file was copied in.
LEFTOVERS = {"one": FILES["one"], **HIDDEN}


def pointing_at(location):
    """A table that Hive has counted while it held the first file alone."""
    figures = {"numRows": 10, "rawDataSize": 299_990, "totalSize": FILES["one"], "numFiles": 1}
    parameters = {key: str(it) for key, it in figures.items()} | {"COLUMN_STATS_ACCURATE": '{"BASIC_STATS":"true"}'}
    hive.new_database("remote")
    create = {
        "table": "t",
        "location": location,
        "parts": [{"values": [], "bytes": 0, "columns": {}, "parameters": parameters}],
    }
    hive.session.ask({"database": "remote", "script": "create external table t (id int);", "create": create})


def scan(*flags, variables=None):
    command = ["advise", "remote.t", "--engine=mr", "--metastore", hive.warehouse.uri, "--format=json", *flags]
    done = hivetune.run(*command, variables=variables)
    assert storage.SECRET_KEY not in done.stdout + done.stderr
    report = json.loads(done.stdout)
    return report["statements"][0]["stages"][0]["believed_bytes"], " ".join(report["notes"])


class Files(unittest.TestCase):
    def check(self, *flags):
        self.assertEqual(scan(*flags)[0], sum(FILES.values()))
        size, notes = scan()
        self.assertEqual(size, FILES["one"])
        self.assertIn("does not name it", notes)
        audit = ["audit", "remote", "--threshold=info-bytes=0", "--select=stale-stats", *flags]
        self.assertEqual(hive.report(*audit)["findings"], [])
        self.assertIn("do not match the files", hive.report(*audit, "--check-files")["findings"][0]["message"])

    def check_leftovers(self, location, *flags):
        pointing_at(location)
        self.assertEqual(scan(*flags)[0], sum(LEFTOVERS.values()))
        audit = ["audit", "remote", "--threshold=info-bytes=0", "--select=stale-stats", "--check-files"]
        self.assertEqual(hive.report(*audit, *flags)["findings"], [])
        self.assertEqual(hive.run(*audit).returncode, 2)

    def test_hdfs(self):
        with storage.hdfs(hive.warehouse) as (uri, put), tempfile.TemporaryDirectory() as folder:
            for table, files in {"t": FILES, "left": LEFTOVERS}.items():
                for name, size in files.items():
                    Path(folder, table, name).parent.mkdir(parents=True, exist_ok=True)
                    Path(folder, table, name).write_bytes(b"x" * size)
                put(Path(folder, table), f"/{table}")
            self.check_leftovers(f"{uri}/left", f"--hiveconf=fs.defaultFS={uri}")
            planned = iceberg.with_delete_files(hive.session, "remote.lake", f"{uri}/lake", 3)[0]
            described = hive.report("describe", "remote.lake", "--file-system", uri)["tables"][0]
            self.assertEqual(described["total_bytes"], planned["total_bytes"])
            pointing_at(f"{uri}/t")
            self.check(f"--hiveconf=fs.defaultFS={uri}")
            pointing_at("hdfs://localhost/t")  # a name service; the metastore must be able to resolve it too
            pair = {"dfs.nameservices": "localhost", "dfs.ha.namenodes.localhost": "a,b"}
            pair |= {
                "dfs.namenode.rpc-address.localhost.a": "127.0.0.1:1",
                "dfs.namenode.rpc-address.localhost.b": uri[7:],
            }
            self.check(*(f"--hiveconf={key}={value}" for key, value in pair.items()))
        pointing_at(f"{uri}/t")
        size, notes = scan("--file-system", uri, "--timeout=2")
        self.assertEqual((size, "was not listed" in notes), (FILES["one"], True))

    def test_s3(self):
        with storage.s3() as (endpoint, put):
            for name, size in [*FILES.items(), ("../t2/beside", 7)]:
                put(f"lake/t/{name}".replace("t/../", "").replace(" ", "%20"), b"x" * size)
            pointing_at("s3a://lake/t")
            named = [f"--hiveconf=fs.s3a.endpoint={endpoint}", f"--hiveconf=fs.s3a.access.key={storage.ACCESS_KEY}"]
            self.check(*named, f"--hiveconf=fs.s3a.secret.key={storage.SECRET_KEY}")
            self.assertIn("refused the keys", scan(*named, "--hiveconf=fs.s3a.secret.key=wrong")[1])
            self.assertIn("there are no keys", scan(named[0])[1])
            keys = {"AWS_ACCESS_KEY_ID": storage.ACCESS_KEY, "AWS_SECRET_ACCESS_KEY": storage.SECRET_KEY}
            self.assertEqual(scan(variables={"AWS_ENDPOINT_URL": endpoint, **keys})[0], sum(FILES.values()))
            for name, size in LEFTOVERS.items():
                put(f"lake/left/{name}", b"x" * size)
            self.check_leftovers("s3a://lake/left", *named, f"--hiveconf=fs.s3a.secret.key={storage.SECRET_KEY}")


def load_tests(loader, tests, pattern):
    return tests if hive.line == "4.0" else unittest.TestSuite()
