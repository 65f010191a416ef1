"""Which SET lines `lint` calls refused, and which `--fix` changes, against Hive itself."""

import re
import tempfile
import unittest
from pathlib import Path
from random import Random

import hive
from hivelab import hivetune
from hivelab.paths import PROJECT
from hivelab.session import HiveError

LINES = 400
VALUES = [
    *("0", "1", "-1", "10", "1009", "3000000000", "0.25", "1.5f", "1e3", "+7", "99999999999999999999"),
    *("1G", "512MB", "4g", "10s", "5min", "200ms", "256*1000*1000", "1,009", "true", "TRUE", "yes", "none", "tez"),
]
# These would change how the lab's own session works.
KEPT = ("hive.security", "hive.conf.", "hive.metastore", "hive.cli", "hive.session", "hive.variable", "hive.txn")


def generated(rng):
    rows = (line.split("\t") for line in (PROJECT / f"data/keys-{hive.line}.tsv").read_text().splitlines())
    keys = [row[0] for row in rows if row[0].startswith(("hive.", "tez.")) and not row[0].startswith(KEPT)]
    for _ in range(LINES):
        key = rng.choice(keys)
        if rng.random() < 0.15:
            at = rng.randrange(len(key))
            key = key[:at] + rng.choice(["", "s", key[at].upper()]) + key[at + 1 :]
        yield f"set {key}={rng.choice(VALUES)};"


def is_refused(line):
    try:
        if hive.warehouse.release.hosted_by:  # the lab has no command line of that release
            hive.session.ask({"assignments": re.findall(r"set (.*?);", line)})
        else:
            hive.session.script(line)
    except HiveError:
        return True
    return False


def as_script(lines):
    return "".join(f"{line} reset;\n" for line in lines)


def refused_by_lint(lines):
    report = hivetune.report("lint", "-", "--hive-version", hive.line, "--fail-on=never", stdin=as_script(lines))
    return {lines[it["line"] - 1] for it in report["findings"] if it["refused"]}


class Lint(unittest.TestCase):
    def test_a_line_is_refused_exactly_when_hive_refuses_it(self):
        lines = list(generated(Random(hive.line)))
        theirs = set(filter(is_refused, lines))
        self.assertEqual(refused_by_lint(lines), theirs)
        self.assertTrue(LINES // 10 < len(theirs) < LINES * 9 // 10)

    def test_without_validation_only_restricted_keys_are_refused(self):
        restricted = ["set hive.in.test=false;", "set hive.in.test.more=1;", "set hive.conf.locked.list=a;"]
        lines = [f"set hive.conf.validation=false; {line}" for line in (*generated(Random(7)), *restricted)]
        theirs = set(filter(is_refused, lines))
        self.assertEqual(refused_by_lint(lines), theirs)
        self.assertTrue(0 < len(theirs) < LINES // 10)

    def test_fix_changes_only_lines_that_hive_refuses(self):
        lines = list(generated(Random(f"fix {hive.line}")))
        with tempfile.NamedTemporaryFile("w", suffix=".hql") as file:
            Path(file.name).write_text(as_script(lines))
            hivetune.output("lint", "--fix", file.name, "--hive-version", hive.line, "--fail-on=never")
            after = Path(file.name).read_text().splitlines()
        changed = [line for line, new in zip(lines, after, strict=True) if new != f"{line} reset;"]
        self.assertEqual([line for line in changed if not is_refused(line)], [])
        self.assertGreater(len(changed), 5)
