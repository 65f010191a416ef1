"""Runs each job as it is, with the blanket factors and with our advice, in turns, and compares the medians."""

import sys
from dataclasses import dataclass, field
from statistics import geometric_mean, median

from ..bench.measure import print_table
from .jobs import State
from .runner import Runner
from .trial import Trial

STOCK, BLANKET, OURS, BY_HAND = "stock", "blanket", "hivetune", "by hand"
FACTORS = (
    "hive.tez.auto.reducer.parallelism=true",
    "hive.tez.min.partition.factor=0.01",
    "hive.tez.max.partition.factor=1",
)
LEAST_SAVING, MOST_LOSS, MOST_OVER_HAND = 0.25, 0.10, 1.3


@dataclass
class Samples:
    seconds: list[float] = field(default_factory=list)
    mb_seconds: list[float] = field(default_factory=list)
    rows: set[str] = field(default_factory=set)
    has_failed: bool = False

    @property
    def cost(self) -> tuple[float, float]:
        return median(self.seconds), median(self.mb_seconds)

    def cells(self) -> list[str]:
        if self.has_failed:
            return ["fails", ""]
        return [f"{self.cost[0]:.1f}", f"{self.cost[1] / 1000:.0f}"]


class Comparison:
    """Variants whose scripts are the same share their runs."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.job = trial, trial.job
        self.advice = trial.recommended()
        self.scripts = {STOCK: trial.script(), OURS: trial.advise("--format=hql") if self.advice else trial.script()}
        if self.job.state == State.BADLY_SET:
            self.scripts[BLANKET] = trial.script(*FACTORS * (self.job.engine == "tez"))
        self.samples: dict[str, Samples] = {}

    def __getitem__(self, variant: str) -> Samples:
        return self.samples[self.scripts[variant]]

    def take(self, script: str, runner: Runner) -> Samples:
        samples = self.samples.setdefault(script, Samples())
        run, rows = self.trial.run(runner, script)
        samples.seconds.append(run.seconds)
        samples.mb_seconds.append(run.mb_seconds)
        samples.has_failed |= run.error is not None
        samples.rows |= set() if run.error else {rows}
        variants = [name for name, it in self.scripts.items() if it == script] or [BY_HAND]
        outcome = "fails" if run.error else f"rows {rows[:12]}"
        print(self.job.trouble, variants, run.seconds, run.mb_seconds, run.tasks, outcome, file=sys.stderr)
        return samples

    def search_by_hand(self, runner: Runner) -> None:
        """Its runs only choose the cure, and do not count."""
        tried = {script: self.take(script, runner) for script in (self.trial.script(*it) for it in self.job.cures)}
        self.scripts[BY_HAND] = min((it for it in tried if not tried[it].has_failed), key=lambda it: tried[it].cost[1])
        self.samples.clear()

    def take_turn(self, turn: int, runner: Runner) -> None:
        """A job that failed, or has nothing to be compared with, runs once."""
        scripts = list(dict.fromkeys(self.scripts.values()))
        for script in scripts[turn % len(scripts) :] + scripts[: turn % len(scripts)]:
            if script not in self.samples or (len(scripts) > 1 and not self.samples[script].has_failed):
                self.take(script, runner)

    def ratios(self, variant: str, to: str) -> list[float]:
        return [own / other for own, other in zip(self[variant].cost, self[to].cost, strict=True)]

    def faults(self) -> list[str]:
        rows = set().union(*(it.rows for it in self.samples.values()))
        found = {
            "fails with the advice": self[OURS].has_failed,
            "gives other rows, or none": len(rows) != 1 or rows == {""},
            "does not end as the workload says": self[STOCK].has_failed != (self.job.state == State.DIES),
            "is worse with the advice": not self[STOCK].has_failed and max(self.ratios(OURS, STOCK)) > 1 + MOST_LOSS,
            "has a cheaper cure": BY_HAND in self.scripts and self.ratios(OURS, BY_HAND)[1] > MOST_OVER_HAND,
        }
        return [f"{self.job.trouble} {fault}" for fault, is_found in found.items() if is_found]

    def row(self) -> list[str]:
        other = next((self[it].cells() for it in (BLANKET, BY_HAND) if it in self.scripts), ["", ""])
        return [self.job.trouble, self.job.engine, *self[STOCK].cells(), *other, *self[OURS].cells()]


def report_savings(bad: list[Comparison]) -> list[str]:
    """Prints what the badly set jobs save together, and returns the marks that this misses."""
    faults = []
    for at, what in enumerate(["time", "MB-seconds"]):
        ours, blanket = (1 - geometric_mean(it.ratios(name, STOCK)[at] for it in bad) for name in (OURS, BLANKET))
        print(
            f"Of the {what} of {len(bad)} badly set jobs, hivetune saves {ours:.0%}, the blanket factors {blanket:.0%}"
        )
        if ours < LEAST_SAVING or ours <= blanket:
            faults.append(f"too little of the {what} is saved")
    return faults


def main(trials: list[Trial], runner: Runner, rounds: int) -> bool:
    """Whether the advice meets every mark."""
    comparisons = [Comparison(it) for it in trials]
    for it in comparisons:
        print(it.job.trouble, it.advice, file=sys.stderr)
        if it.job.cures:
            it.search_by_hand(runner)
    for turn in range(rounds):
        for it in comparisons:
            it.take_turn(turn, runner)
    for state in State:
        other = BY_HAND if state == State.DIES else BLANKET
        headings = [f"{name}: {what}" for name in (STOCK, other, OURS) for what in ("s", "GB s")]
        print(f"\n{state.value}")
        print_table(["Trouble", "Engine", *headings], [it.row() for it in comparisons if it.job.state == state])
    faults = [fault for it in comparisons for fault in it.faults()]
    if bad := [it for it in comparisons if it.job.state == State.BADLY_SET]:
        faults += report_savings(bad)
    print(*faults, sep="\n")
    return not faults
