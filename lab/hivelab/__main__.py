"""The lab's command line: start a metastore with the test warehouses, or ask Hive about a query."""

import argparse
import json
import sys
from pathlib import Path

from . import corpus
from .releases import RELEASES
from .session import Session
from .warehouse import Warehouse


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/hive", description=__doc__)
    parser.add_argument("action", choices=["start", "stop", "wipe", "script", "plan"])
    parser.add_argument("release", choices=RELEASES)
    parser.add_argument("file", nargs="?", type=Path, help="a script, or a file of cases to plan")
    parser.add_argument("--database", default="shop")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_intermixed_args()
    warehouse = Warehouse(options.release)

    if options.action == "stop":
        warehouse.stop()
    elif options.action == "wipe":
        warehouse.wipe()
    elif options.action == "start":
        warehouse.start()
        with Session(warehouse) as session:
            corpus.load("shop", warehouse, session)
        print(warehouse.uri)
    elif options.file is None:
        parser.error(f"{options.action} needs a file")
    else:
        settings = {"hive.execution.engine": "tez"} | dict(pair.split("=", 1) for pair in options.set)
        with warehouse.running(), Session(warehouse) as session:
            corpus.load("shop", warehouse, session)
            if options.action == "script":
                sys.stdout.write(session.script(options.file.read_text(), options.database))
                return
            for case in corpus.read_cases(options.file):
                plan = session.plan(case.sql, options.database, settings | case.settings)
                print(json.dumps({"name": case.name, **plan}))


main()
