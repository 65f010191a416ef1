"""Runs one benchmark with the release build of hivetune, and prints its table."""

import argparse

from ..releases import RELEASES
from . import audit, compile, runs, scale, tpch


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/bench", description=__doc__)
    parser.add_argument("benchmark", choices=["audit", "compile", "runs", "scale", "tpch"])
    parser.add_argument("release", choices=RELEASES, nargs="?", default="4.0")
    parser.add_argument("--seed", type=int, default=2, help="for `runs`; our constants were fitted to seed 1")
    options = parser.parse_args()
    if options.benchmark == "scale":
        scale.main()
    elif options.benchmark == "compile":
        compile.main(options.release)
    elif options.benchmark == "tpch":
        tpch.main(options.release)
    elif options.benchmark == "runs":
        runs.main(options.release, options.seed)
    elif options.release == "2.3":
        parser.error("Hive 2.3 publishes no schema for PostgreSQL; choose 3.1 or 4.0")
    else:
        audit.main(options.release)


main()
