"""Reducer counts from a live metastore, against Hive's compiler."""

import unittest

import hive
from hivelab import corpus, hivetune
from hivelab.bench import tpch
from hivelab.fuzz import judge
from hivelab.net.recording import REFUSED, Recording
from hivelab.paths import RECORDED
from hivelab.session import reducer_counts

ODD_VALUES = ["a/b", "it's", "x y", "50%", "a=b", "ü", "semi;colon", "__HIVE_DEFAULT_PARTITION__"]
FILTERS = [
    "n > 9", "n between 2 and 10", "n in (2, 100)", "not (n < 10 or n = 100)", "n is null", "n % 2 = 0", "n = '10'",
    "s = 'a/b'", 's = "it\'s"', "s like '%=%'", "s > 'a'", "s <> 'x y'", "upper(s) = 'X Y'", "length(s) = 3",
    "s is null",
    "d >= '2024-02-01'", "d = date '2024-01-31'", "month(d) = 2", "date_add(d, 1) = '2024-02-01'", "d < current_date",
    "datediff('2024-02-03', d) <= 2", "date_format(d, 'yyyyMM') = '202401'", "n = 10 or (s = 'ü' and id > 5)",
    "concat(s, '-', n) rlike '^a.b-[0-9]+$'", "d > date '2024-02-04' - interval '2' day", "n = 7",
]  # fmt: skip


def starting_counts(recorded):
    """Largest first. None if Hive refused the case, or settles a count only while it runs."""
    if recorded == REFUSED:
        return None
    counts = [line.split(" | ")[1].split("..")[-1] for line in recorded.splitlines()]
    return (
        None if {"?", "conditional"} & set(counts) else sorted((int(it) for it in counts if it.isdigit()), reverse=True)
    )


class Plans(unittest.TestCase):
    @hive.usually_on("2.3")
    def test_the_corpus_gives_the_counts_that_hive_planned(self):
        cases = corpus.cases("shop")
        recording = Recording(RECORDED / "shop/plans.txt", cases)
        for profile in corpus.profiles(hive.line):
            # Hive planned each case alone, and in one script a write changes what later queries read.
            in_order = sorted(cases, key=lambda it: "insert " in it.sql.lower())
            answers = {it: starting_counts(recording.of(it).get(profile, REFUSED)) for it in in_order}
            answers = {case: counts for case, counts in answers.items() if counts is not None}
            script = "".join(f"{case.text}reset;\n" for case in answers)
            statements = hive.report("advise", "-f-", "--database=shop", *profile.flags, stdin=script)["statements"]
            pairs = zip(answers.items(), statements, strict=True)
            differing = [case.name for (case, counts), ours in pairs if hivetune.reducer_counts(ours) != counts]
            self.assertEqual(differing, [], profile)
            self.assertGreater(len(answers), 100, profile)

    @hive.usually_on("4.0")
    def test_tpch(self):
        score = tpch.score(corpus.Profile(hive.line, "tez", "default"), hive.warehouse, hive.session)
        self.assertGreaterEqual(len(score.exact), 16, score)
        self.assertGreaterEqual(len(score.near), 20, score)

    @hive.usually_on("2.3")
    def test_random_queries_agree(self):
        for kind, most in [("single", 3), ("joins", 12), ("dates", 3)]:
            cases = list(judge.ask_hive(hive.warehouse, hive.session, seed=7, count=60, kind=kind))
            misses = judge.misses(cases, judge.ask_hivetune(cases, "--metastore", hive.warehouse.uri))
            self.assertLessEqual(len(misses), most, "\n".join(judge.describe_miss(*miss) for miss in misses))

    @hive.usually_on("3.1")
    def test_filters_select_the_partitions_that_hive_does(self):
        """Each partition is twice the size of the one before, so a count of reducers names a set of them."""
        hive.new_database("pruning")
        numbers = ["2", "9", "10", "100", "11", "3", "__HIVE_DEFAULT_PARTITION__", "12"]
        days = ["2024-01-30", "2024-01-31", *(f"2024-02-0{day}" for day in range(1, 7))]
        parts = [
            {
                "values": values,
                "bytes": 0,
                "columns": {},
                "parameters": {"numRows": "1", "rawDataSize": str(1000 << at)},
            }
            for at, values in enumerate(zip(numbers, ODD_VALUES, days, strict=True))
        ]
        ddl = "create external table t (id int) partitioned by (n int, s string, d date);"
        hive.session.ask({"database": "pruning", "script": ddl, "create": {"table": "t", "parts": parts}})
        settings = {"hive.execution.engine": "tez", "hive.exec.reducers.bytes.per.reducer": "1000"}
        settings["hive.stats.fetch.column.stats"] = "false"
        flags = [f"--hiveconf={key}={value}" for key, value in settings.items()]
        for where in FILTERS:
            with self.subTest(where):
                plan = hive.session.plan(f"select * from t where {where} distribute by rand()", "pruning", settings)
                ours = hive.report("advise", "pruning.t", "--where", where, *flags)["statements"][0]
                self.assertEqual(ours["stages"][0]["believed_bytes"], int(plan["stages"][0]["operators"][0].split()[2]))
                self.assertEqual(hivetune.reducer_counts(ours), reducer_counts(plan))
