"""Prints each random case on which hivetune and Hive differ in any stage, and the share on which they agree."""

import argparse

from .. import postgres
from ..releases import RELEASES
from ..session import Session
from .judge import KINDS, ask_hive, ask_hivetune, describe_miss, misses, score


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/fuzz", description=__doc__)
    parser.add_argument("release", choices=RELEASES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=500)
    parser.add_argument("--kind", choices=KINDS, default="single")
    parser.add_argument("--postgres", action="store_true", help="back the metastore with PostgreSQL, from 3.1 on")
    options = parser.parse_args()
    with postgres.either(options.release, is_wanted=options.postgres) as warehouse, Session(warehouse) as session:
        cases = list(ask_hive(warehouse, session, options.seed, options.cases, options.kind))
        statements = ask_hivetune(cases, "--metastore", warehouse.uri, "--hive-version", options.release)
    for case, statement in misses(cases, statements):
        print(describe_miss(case, statement))
    print(f"Hive {options.release}, seed {options.seed}: {score(cases, statements)}")


main()
