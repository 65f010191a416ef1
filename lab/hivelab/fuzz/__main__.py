"""Prints each random case on which hivetune and Hive differ in any stage, and the share on which they agree."""

import argparse

from .. import postgres
from ..releases import RELEASES
from ..session import Session
from . import tpcds
from .judge import KINDS, ask_hive, ask_hivetune, describe_miss, misses, score


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/fuzz", description=__doc__)
    parser.add_argument("release", choices=RELEASES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=500)
    parser.add_argument("--kind", choices=[*KINDS, *tpcds.KINDS], default="single")
    parser.add_argument("--postgres", action="store_true", help="back the metastore with PostgreSQL, from 3.1 on")
    options = parser.parse_args()
    with postgres.either(options.release, is_wanted=options.postgres) as warehouse, Session(warehouse) as session:
        if options.kind in tpcds.KINDS:
            asked = dict(tpcds.ask_hive(warehouse, session, options.seed, options.kind))
        else:
            asked = {options.release: list(ask_hive(warehouse, session, options.seed, options.cases, options.kind))}
        source = "--metastore", warehouse.uri, "--hive-version", options.release
        answered = [(name, cases, ask_hivetune(cases, *source)) for name, cases in asked.items()]
    for _, cases, statements in answered:
        for case, statement in misses(cases, statements):
            print(describe_miss(case, statement))
    for name, cases, statements in answered:
        print(f"Hive {name}, seed {options.seed}: {score(cases, statements)}")


main()
