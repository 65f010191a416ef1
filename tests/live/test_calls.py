"""What is fetched once for a whole script gives the answers that each statement gets by itself."""

import json
import re
import unittest
from dataclasses import replace
from random import Random

import hive
from hivelab.fuzz import joins
from hivelab.fuzz.queries import random_query
from hivelab.fuzz.tables import random_dimension, random_table

DATABASE = "calls"
FLAGS = [f"--database={DATABASE}", "--hiveconf=hive.stats.fetch.column.stats=true", "--explain", "--format=json"]
PLACE = ("line", "title")


def with_too_many_values(table):
    """A metastore on Derby then refuses to combine one column, and any others that are asked for with it."""
    name = next(it.name for it in table.columns if it.type == "string")
    stats = {"nulls": 0, "distinct": 5_000_000, "mean_length": 9.5, "longest": 20}
    return replace(table, parts=[part | {"columns": part["columns"] | {name: stats}} for part in table.parts])


def with_gaps(table, rng):
    """Each partition lacks the statistics of some columns."""
    kept = [{name: it for name, it in part["columns"].items() if rng.random() < 0.8} for part in table.parts]
    return replace(table, parts=[part | {"columns": it} for part, it in zip(table.parts, kept, strict=True)])


def draw_tables(rng):
    drawn = (random_table(rng, f"t{at}") for at in range(1000))
    measured = (it for it in drawn if len(it.parts) > 1 and all(part["columns"] for part in it.parts))
    partitioned = [next(measured), next(measured), with_gaps(next(measured), rng), with_too_many_values(next(measured))]
    return [*partitioned, random_dimension(rng, "d0"), random_dimension(rng, "d1")]


def advise(queries):
    done = hive.run("advise", "-e", ";\n".join(queries), "--verbose", *FLAGS)
    statements = json.loads(done.stdout)["statements"] if done.stdout else []
    calls = int(re.findall(r"metastore: ([\d,]+) call", done.stderr)[0].replace(",", ""))
    return [{key: value for key, value in it.items() if key not in PLACE} for it in statements], calls


class Calls(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        rng = Random(16)
        hive.new_database(DATABASE)
        cls.tables = draw_tables(rng)
        for table in cls.tables:
            table.create(hive.session, DATABASE)
        cls.queries = [random_query(rng, rng.choice(cls.tables)) for _ in range(90)]
        cls.queries += [joins.joined(rng, cls.tables) for _ in range(30)]

    @hive.usually_on("2.3")
    def test_a_script_gives_what_its_statements_give_alone(self):
        alone = [statement for query in self.queries for statement in advise([query])[0]]
        self.assertGreater(len(alone), 110)
        for order in (1, -1):
            together = advise(self.queries[::order])[0][::order]
            for expected, got in zip(alone, together, strict=True):
                self.assertEqual(got, expected)

    @hive.usually_on("2.3")
    def test_repeating_a_script_costs_no_more_calls(self):
        queries = self.queries[:40]
        self.assertEqual(advise(queries * 3)[1], advise(queries)[1])
