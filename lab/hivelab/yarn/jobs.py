"""What a job of a workload is made of."""

from dataclasses import dataclass
from enum import Enum


class State(Enum):
    BADLY_SET = "Badly set"
    DIES = "Dies of its memory settings"
    # No setting helps, or none is needed.
    FINE = "Fine, or beyond settings"


@dataclass(frozen=True)
class Job:
    """With `columns`, the query is what follows the name of a new table that has those."""

    trouble: str
    state: State
    query: str
    # The job's own SET lines, as `key=value`.
    settings: tuple[str, ...] = ()
    engine: str = "tez"
    columns: str = ""
    # For a job that dies: the settings that a search by hand would try.
    cures: tuple[tuple[str, ...], ...] = ()


WIDE = "(id bigint, visitor bigint, item int, shop int, kind string, code string, cents bigint, page string)"
BY_DAY = f"{WIDE} partitioned by (day string)"
DYNAMIC = "hive.exec.dynamic.partition.mode=nonstrict"


def containers(*sizes: int) -> list[tuple[str, ...]]:
    """Each with the usual heap."""
    return [(f"hive.tez.container.size={it}", f"hive.tez.java.opts=-Xmx{it * 4 // 5}m") for it in sizes]
