"""Holds our reducer counts for the 22 TPC-H queries against Hive's compiler."""

from dataclasses import dataclass, field

from .. import corpus, hivetune, tpc
from ..session import Session, is_near, reducer_counts
from ..warehouse import Warehouse
from .measure import print_table


@dataclass
class Score:
    """The names of the queries."""

    exact: list[str] = field(default_factory=list)
    near: list[str] = field(default_factory=list)


def score(profile: corpus.Profile, warehouse: Warehouse, session: Session) -> Score:
    corpus.load("tpch", warehouse, session)
    result, settings = Score(), profile.settings | tpc.SETTINGS
    for name, sql in tpc.queries().items():
        theirs = reducer_counts(session.plan(sql, "tpch", settings))
        report = hivetune.report("advise", "-e", sql, "--database=tpch", "--metastore", warehouse.uri, *profile.flags)
        ours = hivetune.reducer_counts(report["statements"][0])
        result.exact += [name] * (ours == theirs)
        result.near += [name] * is_near(ours, theirs)
    return result


def main(line: str) -> None:
    warehouse = Warehouse(line)
    with warehouse.running(), Session(warehouse) as session:
        scores = {it: score(it, warehouse, session) for it in corpus.profiles(line) if it.engine == "tez"}
    rows: list[list[object]] = [[profile, len(it.exact), len(it.near)] for profile, it in scores.items()]
    print_table(["Profile", "Exact in every stage", "Widest stage within 25 %"], rows)
