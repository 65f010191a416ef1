"""Queries from Hive's own tests. They are not ours to keep, so they are read from a copy in Apache Spark's tests."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from .. import tpc
from .warehouses import SUITE

EXPLAIN = re.compile(r"explain\s+((extended|formatted|logical|dependency)\s+)?", re.IGNORECASE)
SHUFFLING_WORDS = {"join", "by", "distinct", "over", "union", "exists", "count", "sum", "min", "max", "avg"}
# A write, a variable, or text that only a client could cut rightly.
UNFIT = re.compile(r"\binsert\b|\$\{|\\;|--")


def statements() -> Iterator[tuple[str, str]]:
    """Each is named by its file and its position there."""
    with tpc.archive("spark-hive_2.12") as jar:
        for path in sorted(map(PurePosixPath, jar.namelist())):
            if path.parent.name == "clientpositive" and path.suffix == ".q":
                script = re.sub(r"(?m)^\s*--.*", "", jar.read(str(path)).decode(errors="replace"))
                for at, text in enumerate(re.split(r"(?<!\\);", script)):
                    text = text.strip()
                    yield f"{path.stem}.{at}", text[found.end() :] if (found := EXPLAIN.match(text)) else text


def is_wanted(plain: str) -> bool:
    """Whether it is a query on the standard tables alone, which may need a shuffle."""
    if not plain.startswith(("select", "from", "with")) or UNFIT.search(plain):
        return False
    named = set(re.findall(r"\b(?:from|join) (\w+)", plain)) - set(re.findall(r"(\w+) as ?\(", plain))
    may_shuffle = SHUFFLING_WORDS & set(re.findall(r"\w+", plain)) or re.search(r"\bin ?\( ?select", plain)
    return bool(may_shuffle and named and named <= {table.name for table in SUITE})


def queries() -> dict[str, str]:
    """By name. Of those that differ only in case and spacing, the first."""
    first: dict[str, tuple[str, str]] = {}
    for name, text in statements():
        first.setdefault(" ".join(text.lower().split()), (name, text))
    return dict(query for plain, query in first.items() if is_wanted(plain))
