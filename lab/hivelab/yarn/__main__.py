"""Runs jobs of Hive 4.0 on real YARN.

`compare` measures a workload as it is, with the blanket factors and with our advice. `failures` records the logs of
jobs that die or hang, and `cures` runs each of those again with the cure that we read from its log. `hash-tables`
records the heap that map joins take, and `first-job` the example of docs/first-job.md.
"""

import argparse
import sys

from ..warehouse import Warehouse
from . import compare, failures, first, first_job, hash_tables, runner, second, tables
from .trial import SITE, Trial

# By the seed of their tables.
WORKLOADS = {1: first.JOBS, 2: second.JOBS}


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/yarn", description=__doc__)
    parser.add_argument("action", choices=["compare", "failures", "cures", "hash-tables", "first-job"])
    parser.add_argument("--workload", type=int, choices=WORKLOADS, default=2, help="the advice was tuned on 1")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("-k", metavar="TEXT", default="", help="only the jobs whose names hold this")
    options = parser.parse_args()
    jobs = [job for job in WORKLOADS[options.workload] if options.k in job.trouble]
    chosen = [failure for failure in failures.FAILURES if options.k in failure.name]
    if not (jobs if options.action == "compare" else chosen):
        parser.error(f"no job's name holds {options.k!r}")
    warehouse, is_good = Warehouse("4.0", "yarn"), True
    with runner.running(warehouse, SITE) as it:
        seed = {"compare": options.workload, "first-job": 2}.get(options.action, 1)
        database = tables.load(warehouse, it.session, seed)
        it.run("", database)  # ends the application that loaded the tables
        if options.action == "compare":
            is_good = compare.main([Trial(job, warehouse, database) for job in jobs], it, options.rounds)
        elif options.action == "failures":
            failures.record_all(chosen, warehouse, database, it)
        elif options.action == "cures":
            is_good = failures.are_cured(chosen, warehouse, database, it)
        elif options.action == "first-job":
            first_job.record(warehouse, database, it)
        else:
            hash_tables.record(it, warehouse, database)
    sys.exit(0 if is_good else 1)


main()
