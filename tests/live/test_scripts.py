"""A script that hivetune has changed, against the script as it was, in Hive's command line and in beeline."""

import re
import tempfile
import unittest
from pathlib import Path
from random import Random

import hive
from hivelab import hivetune
from hivelab.fuzz.scripts import LARGE_QUERIES, SMALL_QUERIES, VALUES, Scripts

SCRIPTS = 100 if hive.is_full else 25
# Hive itself changes these with each statement. The last is another name of mapreduce.job.reduces.
PASSING = ("hive.query.", "mapreduce.workflow.", "hive.session.", "hive.internal.", "_hive.", "mapred.reduce.tasks")


def clients():
    return [False, True] if hive.warehouse.release.has_beeline else [False]


def run(script, settings, beeline):
    """The statements apart from SET, each with its settings, and last the settings at the end. None if refused."""
    trace = hive.session.trace(script, "shop", {"hive.execution.engine": "tez"} | settings, beeline=beeline)
    if "error" in trace:
        return None
    steps = []
    for command in [*trace["commands"], {"text": "end", "values": trace["values"]}]:
        text = " ".join(re.sub(r"(?m)^\s*#.*|--.*", "", command["text"]).split())
        values = {key: value.split() for key, value in command["values"].items() if not key.startswith(PASSING)}
        if text and not text.lower().startswith("set "):
            steps.append((text, values))
    return steps


def accepted(scripts, beeline, folder=None):
    """Scripts that Hive runs, each with the settings that its session has and what the run showed."""
    count = 0
    while count < SCRIPTS:
        script, settings = scripts.script(folder), scripts.session()
        if steps := run(script, settings, beeline):
            count += 1
            yield script, settings, steps


class Changed(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "job.hql"
        # A session's first query sets keys of its own.
        hive.session.script("explain select * from stores;", "shop")

    @hive.usually_on("3.1")
    def test_a_tuned_script_runs_and_leaves_every_key_as_it_was(self):
        for beeline in clients():
            scripts = Scripts(Random(f"{hive.line} {beeline}"), LARGE_QUERIES, oddness=0.1)
            changed = 0
            # hivetune is not told of the session's settings. The lab's beeline has no server to ask for SOURCE.
            for script, settings, before in accepted(scripts, beeline, None if beeline else self.folder):
                with self.subTest(script=script, settings=settings, beeline=beeline):
                    self.file.write_text(script, newline="")
                    flags = ["advise", "-f", self.file, "--database=shop", "--metastore", hive.warehouse.uri]
                    done = hivetune.run(*flags, "--format=hql", variables={"LC_ALL": "C.UTF-8"})
                    if done.returncode != 0:
                        self.assertEqual(done.stdout, script.replace("\r\n", "\n"))
                        continue
                    after = run(done.stdout, settings, beeline)
                    self.assertIsNotNone(after, done.stdout)
                    self.assertEqual([text for text, _ in after], [text for text, _ in before])
                    advice = (it for it in hivetune.report(*flags)["statements"] if not it["sourced_file"])
                    for (text, was), (_, now) in zip(before, after, strict=True):
                        statement = next(advice) if "explain" in text else {"recommended": []}
                        if not statement["recommended"]:
                            self.assertEqual(now, was, f"before `{text}` in\n{done.stdout}")
                    changed += after != before
            self.assertGreater(changed, SCRIPTS // 2)

    @hive.usually_on("2.3")
    def test_a_script_that_hive_accepts_means_the_same_after_fix(self):
        for beeline in clients():
            scripts = Scripts(Random(f"fix {hive.line} {beeline}"), SMALL_QUERIES, oddness=0.2, slips=0.2)
            doubted = 0
            for script, settings, before in accepted(scripts, beeline):
                with self.subTest(script=script, beeline=beeline):
                    self.file.write_text(script, newline="")
                    done = hivetune.run("lint", "--fix", self.file, "--hive-version", hive.line, "--format=json")
                    doubted += '"fix": "' in done.stdout
                    if (fixed := self.file.read_bytes().decode()) != script:
                        self.assertEqual(run(fixed, settings, beeline), before, fixed)
            self.assertGreater(doubted, SCRIPTS // 10)

    @hive.usually_on("2.3")
    def test_set_and_reset_leave_the_values_that_hive_has(self):
        scripts = Scripts(Random(f"reset {hive.line}"), [["use shop"]], oddness=0)
        for _ in range(SCRIPTS):
            script = scripts.script(self.folder)
            trace = hive.session.trace(script, "shop", {}, beeline=False)
            if "error" in trace:
                continue
            self.file.write_text(script, newline="")
            site = hive.warehouse.dir / "conf-client/hive-site.xml"
            flags = ["settings", "*", "--conf", site, "--hive-version", hive.line]
            start, end = (
                {it["key"]: it["value"] for it in hivetune.report(*flags, *more)["settings"]}
                for more in ([], ["-i", self.file])
            )
            for key in VALUES.keys() - {"mapred.reduce.tasks"}:
                theirs = trace["values"].get(key, start.get(key))
                # Options are shown with their variables as they were written.
                shown = bool if key.endswith("opts") else str
                self.assertEqual(shown(end.get(key)), shown(theirs), f"{key} in\n{script}")
