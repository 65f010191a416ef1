"""Wall time beside processor time. Other work on the machine changes the second far less."""

import os
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from ..session import Json
from .measure import Run, print_table


class Cost(NamedTuple):
    """In seconds. The metastore's processor time is left out, and so is that of the JVM's compiler and collector."""

    wall: float
    processor: float

    def scaled(self, factor: float) -> "Cost":
        return Cost(self.wall * factor, self.processor * factor)


def of_run(run: Run) -> Cost:
    return Cost(run.seconds, run.own_processor)


def of_compiles(plans: Iterable[Json]) -> Cost:
    each = list(plans)
    return Cost(*(sum(plan[key] for plan in each) / 1e3 for key in ("compile_ms", "compile_processor_ms")))


def usual(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def compared(first: Cost, second: Cost) -> list[str]:
    """Both and their ratio: by the wall clock, and then by the processor's."""
    return [figure(it) for a, b in zip(first, second, strict=True) for it in (a, b, a / b)]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def headings(first: str, second: str) -> list[str]:
    return [it for clock in ("wall", "processor") for it in (f"{first}, {clock}", f"{second}, {clock}", "Ratio")]


def print_with_load(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print_table(header, rows)
    minute, five_minutes, _ = os.getloadavg()
    print(
        f"Load on {os.cpu_count()} cores: {minute:.1f} over the last minute, {five_minutes:.1f} over five", flush=True
    )
