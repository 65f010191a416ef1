"""Our IDL against the Thrift classes that Hive ships."""

import json
import re
import subprocess
import unittest

import hive
from hivelab import hivetune
from hivelab.paths import PROJECT

WIRE_TYPES = {"bool": 2, "double": 4, "i16": 6, "i32": 8, "i64": 10, "string": 11, "binary": 11, "map": 13, "list": 15}
STRUCT = 12
FIELD = re.compile(r"(\d+): (?:optional )?(\w+)(?:<.*>)? (\w+)")
SLIM_REPLIES = "GetProjectionsSpec GetPartitionsFilterSpec GetPartitionsRequest GetPartitionsResponse"
NEW_IN_4 = {
    *f"{SLIM_REPLIES} get_partitions_with_specs Timestamp TimestampColumnStatsData".split(),
    *["TableStatsRequest.engine", "PartitionsStatsRequest.engine", "ColumnStatisticsData.timestampStats"],
    *["SQLAllTableConstraints", "AllTableConstraintsRequest", "AllTableConstraintsResponse"],
    "get_all_table_constraints",
}
NEW_IN_3 = {
    *["get_metastore_db_uuid", "get_materialized_views_for_rewriting"],
    *["SQLUniqueConstraint", "UniqueConstraintsRequest", "UniqueConstraintsResponse", "get_unique_constraints"],
    *["SQLNotNullConstraint", "NotNullConstraintsRequest", "NotNullConstraintsResponse", "get_not_null_constraints"],
    *["PrimaryKeysRequest.catName", "ForeignKeysRequest.catName"],
}
CATALOGS = {f"{name}Request.catName" for name in ("GetTable", "GetTables", "TableStats", "PartitionsStats")}
NEW_IN_2_3 = {
    *["ClientCapabilities", "GetTableRequest", "GetTableResult", "GetTablesRequest", "GetTablesResult"],
    *["get_table_req", "get_table_objects_by_name_req"],
}
NEW_IN_2 = {
    *["SQLPrimaryKey", "PrimaryKeysRequest", "PrimaryKeysResponse", "get_primary_keys"],
    *["SQLForeignKey", "ForeignKeysRequest", "ForeignKeysResponse", "get_foreign_keys"],
}
BEFORE_2_3 = NEW_IN_4 | NEW_IN_3 | NEW_IN_2_3 | {"TableStatsRequest.catName", "PartitionsStatsRequest.catName"}
ABSENT = {
    "1.2": NEW_IN_2 | BEFORE_2_3 - {"PrimaryKeysRequest.catName", "ForeignKeysRequest.catName"},
    "2.1": BEFORE_2_3,
    # 2.3.10 knows the catalog of a PartitionsStatsRequest, and of no other.
    "2.3": NEW_IN_4 | NEW_IN_3 | CATALOGS - {"PartitionsStatsRequest.catName"},
    "3.1": NEW_IN_4,
    **dict.fromkeys(["4.0", "4.1", "4.2"], frozenset({"get_table", "get_table_objects_by_name"})),
}


def fields(text):
    return {
        name: [int(id), WIRE_TYPES.get(kind, STRUCT)]
        for id, kind, name in FIELD.findall(text.replace(", ", "\n").replace("<string\n", "<"))
    }


def declared():
    """Hive's class for each struct, argument list and reply of ours, with our fields."""
    idl = re.sub(r"//.*", "", (PROJECT / "thrift-idl/metastore.thrift").read_text())
    types, service = idl.split("service ")
    for name, body in re.findall(r"(?:struct|union|exception) (\w+) \{(.*?)\}", types, re.DOTALL):
        yield name.removeprefix("Slim"), fields(body)
    for kind, name, args, throws in re.findall(r"(\w+)(?:<\w+>)? (\w+)\((.*?)\)(?:\s+throws \((.*?)\))?", service):
        yield f"{name}_args", fields(args)
        yield f"{name}_result", fields(f"0: {kind} success") | fields(throws)


class Idl(unittest.TestCase):
    def test_every_id_and_type_is_hive_s(self):
        ours = list(declared())
        command = hive.warehouse.java("tool", {}, "Structs", *(name for name, _ in ours))
        theirs = json.loads(subprocess.run(**command, check=True, capture_output=True).stdout)
        absent, checked = set(), 0
        for name, our_fields in ours:
            if name not in theirs:
                absent.add(re.sub("_(args|result)$", "", name))
                continue
            for field, id_and_type in our_fields.items():
                if field in theirs[name]:
                    self.assertEqual(id_and_type, theirs[name][field], f"{name}.{field}")
                    checked += 1
                else:
                    absent.add(f"{name}.{field}")
                    self.assertNotIn(id_and_type, theirs[name].values(), f"{name}.{field} would be misread")
        self.assertEqual(absent, ABSENT[hive.line])
        self.assertGreater(checked, 130 if hive.warehouse.release.is_mirrored else 100)

    def test_the_version_that_the_metastore_gives_names_its_release(self):
        if hive.warehouse.release.hosted_by:
            # The server answers `getVersion` from this class.
            command = hive.warehouse.java("tool", {}, "org.apache.hadoop.hive.metastore.utils.MetastoreVersionInfo")
            version = subprocess.run(**command, check=True, capture_output=True, text=True).stdout.split()[1]
            report = hivetune.report("advise", "orders", "--demo", "--hive-version", version)
        else:
            report = hive.report("advise", "shop.orders")
        self.assertEqual(report["release"], hive.line)
        is_marked = not hive.warehouse.release.is_mirrored
        self.assertEqual(any("approximate" in note for note in report["notes"]), is_marked)
        self.assertEqual({it["approximate"] for it in report["statements"][0]["stages"]}, {is_marked})
