"""Holds our reducer counts for the shop corpus against Hive's compiler, for a release whose plans are not recorded."""

from .. import corpus, hivetune
from ..session import HiveError, Session, is_near, reducer_counts
from ..warehouse import Warehouse
from .measure import print_table

Counts = list[int | None]


def compare(profile: corpus.Profile, warehouse: Warehouse, session: Session) -> dict[str, tuple[Counts, Counts]]:
    """Our counts and Hive's, for each case that Hive accepts and settles before it runs."""
    theirs = {}
    # Hive plans each case alone, and in one script a write changes what later queries read.
    for case in sorted(corpus.cases("shop"), key=lambda it: "insert " in it.sql.lower()):
        try:
            counts = reducer_counts(session.plan(case.sql, "shop", profile.settings | case.settings))
        except HiveError:
            continue
        if None not in counts:
            theirs[case] = counts
    script = "".join(f"{case.text}reset;\n" for case in theirs)
    flags = ("--database=shop", "--metastore", warehouse.uri, *profile.flags)
    pairs = zip(theirs.items(), hivetune.report("advise", "-f-", *flags, stdin=script)["statements"], strict=True)
    return {case.name: (hivetune.reducer_counts(ours), counts) for (case, counts), ours in pairs}


def main(line: str) -> None:
    warehouse, rows = Warehouse(line), list[list[object]]()
    with warehouse.running(), Session(warehouse) as session:
        corpus.load("shop", warehouse, session)
        for profile in corpus.profiles(line):
            cases = compare(profile, warehouse, session)
            wrong = {name: pair for name, pair in cases.items() if pair[0] != pair[1]}
            for name, (ours, theirs) in wrong.items():
                print(f"{profile} {name}: Hive {theirs}, hivetune {ours}")
            rows.append([profile, len(cases), len(cases) - len(wrong), sum(is_near(*it) for it in cases.values())])
    print_table(["Profile", "Cases", "Exact in every stage", "Widest stage within 25 %"], rows)
