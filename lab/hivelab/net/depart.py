"""Prints Hive's plan beside ours, and names the first operator at which we depart from it.

A recorded case needs no Java. For a new statement, Hive is started and asked.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .. import corpus
from ..corpus import Case, Profile
from ..paths import PROJECT, RECORDED
from ..releases import RELEASES, need
from ..session import Session
from . import corpora, record
from .recording import REFUSED, Recording


def replay(name: str, profile: Profile, case: Case, variables: dict[str, str]) -> int:
    """The comparison is that of `tests/replay`, so it is always of the code as it stands."""
    command = [need("cargo"), "test", "-q", "--test", "replay", "--", "--include-ignored", "--exact", name]
    variables = variables | {"REPLAY_PROFILE": str(profile), "REPLAY_CASE": case.name}
    return subprocess.run(command, cwd=PROJECT, env=os.environ | variables).returncode


def show_recorded(name: str, profile: Profile, title: str) -> int:
    corpora.fetch_texts([name])
    cases = corpus.cases(name)
    case = next((it for it in cases if it.name == title), None)
    if case is None:
        sys.exit(f"{name} has no case {title}")
    plan = Recording(RECORDED / name / "plans.txt", cases).of(case).get(profile)
    if plan is None:
        sys.exit(
            f"{title} is not recorded on {profile}; run `lab/record plans --corpus {name} --release {profile.line}`"
        )
    if plan == REFUSED:
        sys.exit(f"Hive refuses {title} on {profile}")
    print(case.text, flush=True)
    return replay(name, profile, case, {})


def show_new(name: str, profile: Profile, case: Case) -> int:
    with record.running(profile.line, name) as warehouse:
        record.load([name], warehouse)
        with Session(warehouse) as session:
            plan, answer = record.ask(session, name, profile, case)
    if plan == REFUSED:
        sys.exit(f"Hive refuses it: {answer['error']}")
    for stage in answer["stages"]:
        print(stage["name"], *stage.get("operators", []), sep="\n    ", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        corpus.write_cases(Path(folder, "cases.hql"), "A new statement.", [case])
        recording = Recording(Path(folder, "plans.txt"), [case])
        recording.of(case)[profile] = plan
        recording.write()
        return replay(name, profile, case, {"REPLAY_FROM": folder})


def main() -> int:
    parser = argparse.ArgumentParser(prog="lab/depart", description=__doc__)
    parser.add_argument("corpus", choices=corpora.NAMES)
    profiles = {str(it): it for line in RELEASES for it in corpus.profiles(line)}
    parser.add_argument("profile", choices=profiles, metavar="PROFILE", help="such as 4.0-tez-default")
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("case", nargs="?", help="the name of a recorded case")
    subject.add_argument("-e", metavar="SQL", help="a new statement on the corpus's tables")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="for a new statement")
    options = parser.parse_args()
    profile = profiles[options.profile]
    if options.case:
        return show_recorded(options.corpus, profile, options.case)
    settings = dict(pair.split("=", 1) for pair in options.set)
    return show_new(options.corpus, profile, Case.of("new", options.e.strip().rstrip(";"), settings))


sys.exit(main())
