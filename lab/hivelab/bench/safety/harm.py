"""Has Hive plan the tuned and the untuned jobs in one world, and finds the reducers that the advice has starved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...fuzz.tables import Table
from ...releases import RELEASES
from ...session import Json
from ..jobs import Adviser, Job
from .cases import with_plain_window
from .planner import Planner
from .shuffles import Shuffle, counterparts, map_reduce_shuffles, planned_shuffles, shape, with_sizes
from .worlds import TARGET, Databases, World

NOT_COMPILED = "Not compiled"
HARMS = {"mid": "Harmed", "high": "Harmed at the high end"}
FIGURES = ["Statements", "Shuffles", "Without a size", "Start fewer", "Start fewer, without a size"]
# With complete statistics a plan may lack a shuffle that Hive has without them, or the other way round.
# These bring it back, so that it gets a size.
OTHER_JOINS = [{"hive.auto.convert.join": "false"}, {"hive.auto.convert.join.noconditionaltask.size": str(10**12)}]
# From 4.0 on, statistics also decide whether a write to dynamic partitions is sorted.
OTHER_WRITES = [{"hive.optimize.sort.dynamic.partition.threshold": it} for it in ("1", "-1")]


@dataclass(frozen=True)
class Failure:
    kind: str
    job: Job
    detail: str


@dataclass
class Outcome:
    world: World
    seen: Adviser
    real: Adviser
    figures: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)


@dataclass
class Planned:
    plan: Json
    # The job whose estimate gives the sizes.
    sized_by: Job
    shuffles: list[Shuffle] = field(default_factory=list)


def judge(world: World, jobs: list[Job], tables: list[Table], databases: Databases, planner: Planner) -> Outcome:
    seen = world.seen(tables)
    outcome = Outcome(world, databases.adviser(seen), databases.adviser(world.real(tables)))
    trials = []
    for job in (world.moved(it) for it in jobs if world.concerns(it)):
        untuned, tuned = (planner.plan(it, outcome.seen.database, seen) for it in (job.untuned, job))
        if "error" in untuned:
            continue
        if "error" in tuned:
            outcome.failures.append(Failure(NOT_COMPILED, job, tuned["error"]))
            continue
        # Where only the counts change, the same bytes go through both plans.
        sized_by = job.untuned if shape(tuned) == shape(untuned) else job
        trials.append((job, Planned(tuned, sized_by), Planned(untuned, job.untuned)))
    find_shuffles([it for _, *both in trials for it in both], outcome.real)
    for job, after, before in trials:
        outcome.figures += figures(after, before)
        for end, kind in HARMS.items():
            if starved := list(harms(after, before, end)):
                outcome.failures.append(Failure(kind, job, "; ".join(starved)))
    return outcome


def find_shuffles(plans: list[Planned], real: Adviser) -> None:
    for settings in [{}, *OTHER_JOINS, *(OTHER_WRITES if RELEASES[real.line].sorts_writes_by_cost else [])]:
        asked = [with_plain_window(it.sized_by).under(settings) for it in plans]
        distinct = {job.script: job for job in asked}
        statements = dict(zip(distinct, real.statements(list(distinct.values())), strict=True))
        for planned, job in zip(plans, asked, strict=True):
            statement = statements[job.script]
            if not statement:
                raise RuntimeError(f"hivetune gives no sizes from {real.snapshot} for:\n{job.script}")
            if job.settings["hive.execution.engine"] == "mr":
                planned.shuffles = planned.shuffles or map_reduce_shuffles(planned.plan, statement)
            else:
                planned.shuffles = with_sizes(planned.shuffles or planned_shuffles(planned.plan), statement)
        plans = [it for it in plans if not all(shuffle.size for shuffle in it.shuffles)]


def figures(tuned: Planned, untuned: Planned) -> Counter[str]:
    counts = Counter(Statements=1)
    for shuffle, before in zip(tuned.shuffles, counterparts(tuned.shuffles, untuned.shuffles), strict=True):
        is_cut = bool(before and before.start and shuffle.start and shuffle.start < before.start)
        counts["Shuffles"] += 1
        counts["Without a size"] += not shuffle.size
        counts["Start fewer"] += is_cut
        counts["Start fewer, without a size"] += is_cut and not shuffle.size
    return counts


def harms(tuned: Planned, untuned: Planned, end: str) -> Iterator[str]:
    """Each reducer above twice the target that gets more than it did. One that has no counterpart is held against
    the worst reducer of the untuned plan."""
    sized = [it for it in untuned.shuffles if it.size]
    worst = max(sized, key=lambda it: it.load(untuned.plan, end), default=None)
    for shuffle, counterpart in zip(tuned.shuffles, counterparts(tuned.shuffles, untuned.shuffles), strict=True):
        before = counterpart if counterpart and counterpart.size else worst
        limit = max(2 * TARGET, before.load(untuned.plan, end) if before else 0)
        if shuffle.size and shuffle.load(tuned.plan, end) > limit:
            was = describe(before, untuned.plan, end) if before else "no shuffle"
            yield f"{describe(shuffle, tuned.plan, end)}, against {was} untuned"


def describe(shuffle: Shuffle, plan: Json, end: str) -> str:
    return f"{shuffle.name} with {shuffle.reducers(plan, end)} x {shuffle.load(plan, end) / 1e6:,.0f} MB"
