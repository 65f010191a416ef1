"""Runs the tests in this folder against each Hive release, starting and stopping it. Releases run side by side."""

import argparse
import signal
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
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
# The slow ones start first, so that the quick ones fill the gaps at the end.
SLOWEST_FIRST = ["4.0", "3.1", "2.3"]


def usual(suite, line):
    """Its tests, without those that another release runs."""
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from usual(test, line)
        elif getattr(getattr(test, test._testMethodName), "usual_release", line) == line:
            yield test


def passes_here(line, options):
    hive.is_full = options.full
    with hive.started(line):
        loader = unittest.TestLoader()
        loader.testNamePatterns = [f"*{text}*" for text in options.k] or None
        release = RELEASES[line]
        names = WITHOUT_SERVER if release.hosted_by else None if release.is_mirrored else FOR_OLD_RELEASES
        tests = loader.loadTestsFromNames(names) if names else loader.discover(str(HERE))
        if not (options.full or options.k):
            tests = unittest.TestSuite(usual(tests, line))
        result = unittest.TextTestRunner().run(tests)
    return result.wasSuccessful() and not result.skipped and bool(result.testsRun or (names and options.k))


def passes_in_child(line, options):
    """The tests keep their Hive in a module, so each release gets a process. Its output is printed in one piece."""
    command = [sys.executable, __file__, "--release", line]
    command += [f"-k={text}" for text in options.k]
    command += ["--full"] if options.full else []
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    print(f"== Hive {line}\n{done.stdout}", file=sys.stderr, flush=True)
    return done.returncode == 0


def side_by_side(lines, options):
    print(f"Testing Hive {', '.join(lines)}, {options.jobs} at a time. Each reports when it ends.", file=sys.stderr)
    pool = ThreadPoolExecutor(options.jobs)
    try:
        return list(pool.map(lambda line: passes_in_child(line, options), lines))
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl-C, no further release starts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=RELEASES, action="append")
    parser.add_argument("-k", action="append", default=[], metavar="TEXT", help="only tests whose names hold it")
    parser.add_argument("--full", action="store_true", help="the slow tests and each login on every release")
    parser.add_argument("--jobs", type=int, default=3, metavar="N", help="how many releases run at once (default: 3)")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped on the way out
    lines = list(dict.fromkeys(options.release or [*SLOWEST_FIRST, *RELEASES]))
    passed = [passes_here(lines[0], options)] if len(lines) == 1 else side_by_side(lines, options)
    failed = [line for line, has_passed in zip(lines, passed, strict=True) if not has_passed]
    sys.exit(f"failed on Hive {', '.join(failed)}" if failed else 0)


main()
