"""Runs the tests in this folder against each Hive release in turn, starting and stopping it."""

import argparse
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "lab"))

import hive  # noqa: E402
from hivelab.releases import RELEASES  # noqa: E402

# For a release of which the lab has the compiler and the classes, but no server or client.
WITHOUT_SERVER = ["test_idl", "test_lint"]
# For one whose planner is not mirrored.
FOR_OLD_RELEASES = [
    *WITHOUT_SERVER,
    "old_releases",
    "test_logins",
    "test_reading.Reading.test_describe_gives_what_the_warehouse_script_stored",
    "test_reading.Reading.test_more_partitions_than_the_server_allows_in_a_request",
    "test_reading.Reading.test_an_avro_table_has_the_columns_of_its_schema_or_is_marked",
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=RELEASES, action="append")
    parser.add_argument("-k", metavar="TEXT", help="only the tests whose names hold this")
    parser.add_argument("--full", action="store_true", help="every login on every release, not just on one")
    options = parser.parse_args()
    failed, hive.is_full = [], options.full
    for line in options.release or RELEASES:
        print(f"== Hive {line}", file=sys.stderr, flush=True)
        with hive.started(line):
            loader = unittest.TestLoader()
            loader.testNamePatterns = [f"*{options.k}*"] if options.k else None
            release = RELEASES[line]
            names = WITHOUT_SERVER if release.hosted_by else None if release.is_mirrored else FOR_OLD_RELEASES
            tests = loader.loadTestsFromNames(names) if names else loader.discover(str(HERE))
            result = unittest.TextTestRunner().run(tests)
        if not result.wasSuccessful() or result.skipped or not (result.testsRun or (names and options.k)):
            failed.append(line)
    sys.exit(f"failed on Hive {', '.join(failed)}" if failed else 0)


main()
