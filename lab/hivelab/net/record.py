"""Has Hive plan the cases of each corpus, and takes the snapshots that hivetune plans them from."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from .. import corpus, hivetune, postgres
from ..corpus import Case, Profile
from ..paths import RECORDED
from ..session import TRANSACTIONS, HiveError, Json, Session
from ..warehouse import Warehouse
from . import corpora
from .recording import REFUSED, Recording, plan_text

MADE_UP_LOCATION = "hdfs://namenode.invalid:8020/warehouse"


def snapshot_path(name: str, warehouse: Warehouse) -> Path:
    return RECORDED / name / f"{warehouse.release.host.line}.snapshot"


def snapshot_text(name: str, warehouse: Warehouse) -> str:
    """A snapshot of the database, without this machine's paths."""
    text = hivetune.output("snapshot", name, "--metastore", warehouse.uri, "-o", "-")
    return text.replace(f"file:{warehouse.dir}/warehouse", MADE_UP_LOCATION)


def take_snapshot(name: str, warehouse: Warehouse) -> None:
    text = snapshot_text(name, warehouse)
    snapshot_path(name, warehouse).parent.mkdir(parents=True, exist_ok=True)
    snapshot_path(name, warehouse).write_text(re.sub(r'"(owner|last_modified_by)":"[^"]*"', r'"\1":"etl"', text))


def load(names: Sequence[str], warehouse: Warehouse) -> None:
    """Makes the databases with the release that the metastore belongs to. Only a new corpus gets a snapshot."""
    missing = [name for name in names if not corpus.is_loaded(name, warehouse, corpora.tables(name))]
    if missing:
        with Session(warehouse.as_host()) as session:
            for name in missing:
                corpus.load(name, warehouse, session, corpora.tables(name))
    for name in names:
        if not snapshot_path(name, warehouse).exists():
            take_snapshot(name, warehouse)


def running(line: str, name: str) -> AbstractContextManager[Warehouse]:
    """The warehouse that the corpus lives in."""
    return postgres.either(line, is_wanted=name in corpora.ON_POSTGRES)


def by_warehouse(names: Sequence[str]) -> Iterator[list[str]]:
    groups = ([it for it in names if (it in corpora.ON_POSTGRES) == is_on] for is_on in (False, True))
    return filter(None, groups)


def record_snapshots(line: str, names: Sequence[str]) -> None:
    for group in by_warehouse(names):
        with running(line, group[0]) as warehouse:
            load(group, warehouse)
            for name in group:
                take_snapshot(name, warehouse)


def ask(session: Session, name: str, profile: Profile, case: Case) -> tuple[str, Json]:
    """The plan as a recording has it, and Hive's whole answer, with what each operator computes."""
    transactions = TRANSACTIONS if name == "transactional" else {}
    try:
        plan = session.plan(case.sql, name, transactions | profile.settings | case.settings | {"lab.details": "true"})
    except HiveError as error:
        return REFUSED, {"case": case.name, "error": str(error)}
    return plan_text(plan), {"case": case.name, "stages": plan["stages"]}


def record_plans(line: str, names: Sequence[str], engine: str | None, details: Path | None, *, is_again: bool) -> None:
    corpora.fetch_texts(names)
    for group in by_warehouse(names):
        with running(line, group[0]) as warehouse:
            load(group, warehouse)
            with Session(warehouse) as session:
                for name in group:
                    for profile in (it for it in corpus.profiles(line, name) if engine in (None, it.engine)):
                        record_profile(session, name, profile, details, is_again=is_again)


def record_profile(session: Session, name: str, profile: Profile, details: Path | None, *, is_again: bool) -> None:
    cases, answers = corpus.cases(name), []
    recording = Recording(RECORDED / name / "plans.txt", cases)
    for case in cases:
        if is_again or profile not in recording.of(case):
            recording.of(case)[profile], answer = ask(session, name, profile, case)
            answers.append(answer)
    recording.write()
    if details:
        (details / name).mkdir(parents=True, exist_ok=True)
        with (details / name / f"{profile}.jsonl").open("w" if is_again else "a") as out:
            out.writelines(f"{json.dumps(answer)}\n" for answer in answers)
    if answers:
        refused = sum("error" in answer for answer in answers)
        print(f"{name} {profile}: {len(answers) - refused} planned, {refused} refused", file=sys.stderr)
