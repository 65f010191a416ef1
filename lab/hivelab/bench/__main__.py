"""Runs one benchmark with the release build of hivetune, and prints its table."""

import argparse
import sys

from ..releases import RELEASES, WHOLE_RELEASES
from . import audit, compile, glue, growth, iceberg, outputs, runs, scale, scripts, shop, tpch
from .safety import run as safety


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/bench", description=__doc__)
    others = ["audit", "compile", "glue", "growth", "iceberg", "outputs", "runs", "safety", "scale", "shop", "tpch"]
    parser.add_argument("benchmark", choices=sorted([*others, *scripts.BENCHMARKS]))
    parser.add_argument("release", choices=RELEASES, nargs="?", default="4.0")
    parser.add_argument("--seed", type=int, default=2, help="hivetune was fitted and tuned on seed 1")
    parser.add_argument("--count", type=int, help="statements: 500 for each engine in `safety`, 50 in `outputs`")
    parser.add_argument("--engine", choices=["mr", "tez", "spark"], help="for `safety`; by default, each in turn")
    parser.add_argument("--workload", choices=runs.WORKLOADS, action="append", help="for `runs`; both unless given")
    variants = [*runs.VARIANTS, runs.MEMORY]
    parser.add_argument("--variant", choices=variants, action="append", help="for `runs`; all unless given")
    parser.add_argument("--record", action="store_true", help="for `runs`; writes tests/recorded/sizes")
    options = parser.parse_args()
    if options.benchmark == "shop" and not RELEASES[options.release].hosted_by:
        shop.main(options.release)
    elif options.release not in WHOLE_RELEASES:
        parser.error(f"this benchmark does not run on Hive {options.release}")
    elif options.benchmark == "scale":
        scale.main()
    elif options.benchmark == "growth":
        sys.exit(0 if growth.main(options.release) else 1)
    elif options.benchmark == "compile":
        compile.main(options.release)
    elif options.benchmark == "iceberg":
        iceberg.main()
    elif options.benchmark == "glue":
        sys.exit(0 if glue.main(options.seed) else 1)
    elif options.benchmark == "tpch":
        tpch.main(options.release)
    elif options.benchmark == "runs":
        workloads = options.workload or [*runs.WORKLOADS]
        runs.main(options.release, options.seed, workloads, options.variant or variants, is_recorded=options.record)
    elif options.benchmark == "outputs":
        sys.exit(0 if outputs.main(options.release, options.seed, options.count or 50) else 1)
    elif options.benchmark == "safety":
        if options.engine not in (None, *RELEASES[options.release].engines):
            parser.error(f"Hive {options.release} does not run on {options.engine}")
        sys.exit(0 if safety.main(options.release, options.engine, options.seed, options.count or 500) else 1)
    elif not RELEASES[options.release].schema_artifact:
        parser.error(f"Hive {options.release} publishes no schema for PostgreSQL; choose 3.1 or 4.0")
    elif options.benchmark in scripts.BENCHMARKS:
        scripts.main(options.benchmark, options.release, options.seed)
    else:
        audit.main(options.release)


main()
