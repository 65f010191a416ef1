"""Asks real Hive for all that the project keeps of its answers.

`plans` adds the plans of new and changed cases to tests/recorded/, and `snapshots` rewrites the snapshots there.
`texts` fetches the cases that are not ours to keep, and `random` draws the random ones anew. `keys` rewrites the tables
of settings in data/, and `demo` the demo warehouse. `scripts` rewrites how each client cuts random scripts into
statements. `iceberg` has Iceberg's own libraries write tables and plan scans of them.
"""

import argparse
import json
import subprocess
from pathlib import Path
from random import Random

from . import iceberg
from .demo import record as demo
from .fuzz.scripts import SMALL_QUERIES, Scripts
from .net import corpora
from .net.record import record_plans, record_snapshots
from .paths import PROJECT, RECORDED
from .releases import MIRRORED_RELEASES, RELEASES, WHOLE_RELEASES
from .session import Json, Session
from .warehouse import Warehouse

SCRIPTS = 120


def record_keys(line: str) -> None:
    command = Warehouse(line).java("tool", {}, "Keys")
    command["args"].insert(1, "-Duser.name=${user.name}")
    table = subprocess.run(**command, check=True, stdout=subprocess.PIPE, text=True).stdout
    (PROJECT / f"data/keys-{line}.tsv").write_text(table)


def record_scripts(line: str) -> None:
    warehouse, scripts = Warehouse(line), Scripts(Random(line), SMALL_QUERIES, oddness=0.3)
    (RECORDED / "scripts").mkdir(exist_ok=True)
    clients = ["command_line", "beeline"] if warehouse.release.has_beeline else ["command_line"]
    with warehouse.running(), Session(warehouse) as session, (RECORDED / f"scripts/{line}.jsonl").open("w") as out:
        for _ in range(SCRIPTS):
            case: Json = {"script": scripts.script()}
            for client in clients:
                trace = session.trace(case["script"], "default", {}, beeline=client == "beeline")
                sent = [command["text"] for command in trace["commands"]]
                case[client] = {
                    "sent": sent,
                    "ran": "error" not in trace,
                    "name": trace["values"].get("mapreduce.job.name"),
                }
            print(json.dumps(case), file=out)


def main() -> None:
    parser = argparse.ArgumentParser(prog="lab/record", description=__doc__)
    parser.add_argument("what", choices=["plans", "snapshots", "texts", "random", "keys", "demo", "scripts", "iceberg"])
    parser.add_argument("--release", choices=RELEASES, action="append")
    parser.add_argument("--corpus", choices=corpora.NAMES, action="append")
    parser.add_argument("--engine", choices=["mr", "tez", "spark"], help="for `plans`: only on this one")
    parser.add_argument("--again", action="store_true", help="for `plans`: those that are recorded too")
    parser.add_argument("--details", type=Path, metavar="FOLDER", help="for `plans`: keeps Hive's whole answers there")
    options = parser.parse_args()
    names, lines = options.corpus or corpora.NAMES, options.release or list(RELEASES)
    whole = [line for line in lines if line in WHOLE_RELEASES]
    if options.what == "plans":
        for line in (line for line in lines if line in MIRRORED_RELEASES):
            record_plans(line, names, options.engine, options.details, is_again=options.again)
    elif options.what == "snapshots":
        for line in whole:
            record_snapshots(line, names)
    elif options.what == "demo":
        demo.record()
    elif options.what == "iceberg":
        iceberg.record()
    elif options.what == "texts":
        corpora.fetch_texts(names)
    elif options.what == "random":
        corpora.draw_cases(names)
    elif options.what == "keys":
        for line in lines:
            record_keys(line)
    else:
        for line in whole:
            record_scripts(line)


if __name__ == "__main__":
    main()
