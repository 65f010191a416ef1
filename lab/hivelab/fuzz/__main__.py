"""Prints each random case on which hivetune and Hive differ in any stage, and the share on which they agree."""

import argparse

from ..releases import WHOLE_RELEASES
from ..session import Session, reducer_counts
from ..warehouse import Warehouse
from .judge import KINDS, ask_hive, ask_hivetune, describe_miss, is_marked, misses


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/fuzz", description=__doc__)
    parser.add_argument("release", choices=WHOLE_RELEASES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=500)
    parser.add_argument("--kind", choices=KINDS, default="single")
    options = parser.parse_args()
    warehouse = Warehouse(options.release)
    with warehouse.running(), Session(warehouse) as session:
        cases = list(ask_hive(warehouse, session, options.seed, options.cases, options.kind))
        statements = ask_hivetune(cases, "--metastore", warehouse.uri)
    differing = misses(cases, statements)
    for case, statement in differing:
        print(describe_miss(case, statement))
    marked = sum(is_marked(it) for it in statements)
    unmarked_misses = sum(not is_marked(it) for _, it in differing)
    telling = sum(any(count and count > 2 for count in reducer_counts(case.plan)) for case in cases)
    print(
        f"Hive {options.release}, seed {options.seed}: {len(cases) - len(differing)} of {len(cases)} cases agree "
        f"in every stage; {telling} have a stage of more than 2 reducers; {marked} are marked approximate, and "
        f"{unmarked_misses} differ without a mark"
    )


main()
