"""The queries of TPC-DS on Tez, with statistics that a seed draws."""

import sys
from collections.abc import Iterator

from .. import corpus, tpc
from ..bench import tpcds
from ..session import HiveError, Session
from ..warehouse import Warehouse
from .judge import DATABASE, Case, create

# Whether the fact tables have partitions.
KINDS = {"tpcds": False, "tpcds_by_day": True}


def ask_hive(warehouse: Warehouse, session: Session, seed: int, kind: str) -> Iterator[tuple[str, list[Case]]]:
    """Makes the tables, and yields the name of each profile with the cases that Hive accepts under it."""
    create(warehouse, session, tpcds.tables(seed, by_day=KINDS[kind]), "")
    for profile in corpus.profiles(warehouse.release.line, kind):
        cases, settings = [], profile.settings | tpc.SETTINGS
        for name, sql in tpc.queries("tpcds").items():
            try:
                cases.append(Case(f"-- {name}\n{sql}", settings, session.plan(sql, DATABASE, settings)))
            except HiveError:
                print(f"Hive refuses {name} on {profile}", file=sys.stderr)
        yield str(profile), cases
