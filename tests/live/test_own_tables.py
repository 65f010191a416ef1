"""What a script does to its own tables, against what real Hive makes of the same script on real rows."""

import sys
import unittest

import hive
from hivelab import hivetune
from hivelab.session import reducer_counts

ROWS = 30_000
DAYS = ["2024-03-01", "2024-03-02", "2024-03-03"]
COLUMNS = "(id bigint, k int, w string)"
STORED = f"""
create table raw {COLUMNS};
load data local inpath '{{rows}}' into table raw;
create table src {COLUMNS} stored as orc;
insert into src select * from raw;
analyze table src compute statistics for columns;
create table days {COLUMNS} partitioned by (dt string) stored as orc;
{"".join(f"insert overwrite table days partition (dt='{day}') select * from src;" for day in DAYS)}
analyze table days partition (dt) compute statistics for columns;
"""
NO_GATHERING = "set hive.stats.autogather=false;"
# The lab's Hive 3.1 fails to merge the column statistics of a second INSERT INTO.
ROWS_ONLY = "set hive.stats.column.autogather=false;"
NEXT_DAY = "insert overwrite table days partition (dt='${d}') select * from src where k < 25;"
# On some release Hive goes by the files here, and how well they compress is our guess.
BY_FILES = 1.8
# Each runs on what those before it have left. The last item is the factor by which the believed size may be off.
CASES = [
    ("create table a stored as orc as select * from src;", "a", 1.1),
    ("create table b stored as orc as select k, w from src where k < 10;", "b", 1.2),
    ("create table c stored as parquet as select * from src;", "c", BY_FILES),
    ("create table d as select * from src;", "d", 1.3),
    (f"create table e like src; {ROWS_ONLY} insert into e select * from src; insert into e select * from src;",
     "e", 1.1),
    (f"{ROWS_ONLY} insert into e select * from src; analyze table e compute statistics for columns;", "e", 1.1),
    (f"{NO_GATHERING} insert overwrite table e select * from src where k < 5;", "e", 1.01),
    (f"{ROWS_ONLY} insert into e select * from src;", "e", 1.01),
    (f"{ROWS_ONLY} insert overwrite table e select * from src where k < 25;", "e", 1.1),
    (f"create table f like src; {NO_GATHERING} insert into f select * from src; "
     "analyze table f compute statistics for columns;", "f", BY_FILES),
    ("alter table f rename to g; alter table g add columns (x int);", "g", 1.05),
    ("truncate table g; insert into g select *, k from src where k < 25;", "g", 1.1),
    ("drop table g; create table g stored as orc as select k, count(*) n from src group by k;", "g", 1.5),
    ("create temporary table t like src; insert into t select * from src; insert into t select * from src;",
     "t", BY_FILES),
    ("from src insert overwrite table a select * where k < 10 insert overwrite table b select k, w where k >= 10;",
     "b", 1.2),
    ("", "days where dt = '${d}'", 1.01),
    (NEXT_DAY, "days where dt between date_sub('${d}', 2) and '${d}'", 1.1),
    ("alter table days drop partition (dt < '2024-03-02');", "days", 1.01),
    ("create table p like days; set hive.exec.dynamic.partition.mode=nonstrict; "
     "insert overwrite table p partition (dt) select * from days where dt < '2024-03-04';",
     "p where dt = '2024-03-02'", 1.2),
    ("create table q (id bigint, w string) partitioned by (m int) stored as orc; "
     "set hive.exec.dynamic.partition.mode=nonstrict; "
     "insert overwrite table q partition (m) select id, w, k % 4 from src;", "q", 1.2),
    ("analyze table raw compute statistics;", "raw", 1.3),
]  # fmt: skip
SETTINGS = {"hive.execution.engine": "tez", "hive.exec.reducers.bytes.per.reducer": "100000"}


class OwnTables(unittest.TestCase):
    @hive.usually_on("4.0")
    def test_a_later_statement_is_planned_as_hive_plans_it_once_the_earlier_ones_have_run(self):
        rows = hive.warehouse.dir / "own-rows.txt"
        rows.write_text("".join(f"{at}\x01{at % 50}\x01word-{at * 7919 % 10007:09}\n" for at in range(ROWS)))
        hive.new_database("own")
        hive.session.script(STORED.format(rows=rows), "own")
        self.results = []
        for script, source, factor in CASES:
            with self.subTest(script or source):
                self.compare(script, f"select * from {source} distribute by rand()", factor)
        ratios, are_equal = zip(*self.results, strict=True)
        near = sum(abs(ratio - 1) <= 0.1 for ratio in ratios)
        sizes = f"{near} sizes within a tenth, all from {min(ratios):.2f} to {max(ratios):.2f} of Hive's"
        print(f"{len(ratios)} plans: {sum(are_equal)} with Hive's count, {sizes}", file=sys.stderr)

    def compare(self, script, query, factor):
        """We are asked before Hive runs anything, with and without column statistics."""
        each = [SETTINGS | {"hive.stats.fetch.column.stats": fetches} for fetches in ("false", "true")]
        ours = [self.ask(script, query, settings) for settings in each]
        # With no script, the next day is judged by the newest, which is as large.
        script, query = (text.replace("${d}", "2024-03-04" if script else DAYS[-1]) for text in (script, query))
        hive.session.script(f"set hive.execution.engine=mr; {script}", "own")
        for settings, statement in zip(each, ours, strict=True):
            plan = hive.session.plan(query, "own", settings)
            believed = int(plan["stages"][0]["operators"][0].split()[2])
            ratio = statement["stages"][0]["believed_bytes"] / believed
            counts = hivetune.reducer_counts(statement), reducer_counts(plan)
            self.results.append((ratio, counts[0] == counts[1]))
            self.assertLessEqual(max(ratio, 1 / ratio), factor, counts)

    def ask(self, script, query, settings):
        lines = "".join(f"set {key}={value};" for key, value in settings.items())
        text = f"set hive.execution.engine=mr; {script} {lines} {query}"
        return hive.report("advise", "--database=own", "-f-", stdin=text)["statements"][-1]
