"""The file of a corpus's plans. `tests/replay/recording.rs` reads it, and describes its format."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..corpus import Case, Profile
from ..session import Json

REFUSED = "  refused\n"
OPERATOR = re.compile(r"(\S+)( -?\d+ -?\d+)?(.*)", re.DOTALL)


class Recording:
    """The plans of the cases as they read today. Those of a case that has changed or gone are dropped."""

    def __init__(self, path: Path, cases: Sequence[Case]) -> None:
        self.path = path
        self.plans: dict[str, dict[Profile, str]] = {heading(case): {} for case in cases}
        for block in path.read_text().split("\ncase ")[1:] if path.exists() else []:
            title, *answers = re.split(r"^on (.*)\n", block, flags=re.MULTILINE)
            plans = self.plans.get(title.strip(), {})
            for names, plan in zip(answers[::2], answers[1::2], strict=True):
                plans.update({Profile(*name.split("-")): plan for name in names.split()})

    def of(self, case: Case) -> dict[Profile, str]:
        return self.plans[heading(case)]

    def write(self) -> None:
        profiles = sorted({profile for plans in self.plans.values() for profile in plans}, key=str)
        text = "".join(f"profile {it} {' '.join(map('='.join, it.settings.items()))}\n" for it in profiles)
        for title, plans in self.plans.items():
            alike: dict[str, list[str]] = {}
            for profile in sorted(plans, key=str):
                alike.setdefault(plans[profile], []).append(str(profile))
            text += f"\ncase {title}\n" + "".join(f"on {' '.join(names)}\n{plan}" for plan, names in alike.items())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(text)


def heading(case: Case) -> str:
    return f"{case.name} {hashlib.sha256(case.text.encode()).hexdigest()[:8]}"


def plan_text(plan: Json) -> str:
    stages = sorted(plan["stages"], key=lambda it: int(re.sub(r"\D", "", it["name"]) or 0))
    return "".join(f"  {' | '.join(fields)}".rstrip(" |") + "\n" for stage in stages for fields in stage_lines(stage))


def stage_lines(stage: Json) -> Iterator[list[str]]:
    kinds = stage.get("inputs") or stage.get("spark_inputs", {})
    kinds = kinds | dict.fromkeys(kinds.keys() & stage.get("semijoins", []), "SEMIJOIN")
    edges = ", ".join(f"{sender} {kind.removesuffix('_EDGE')}" for sender, kind in sorted(kinds.items()))
    sides = [stage, stage["reduce"]] if "reduce" in stage else [stage]
    yield [stage["name"], count_text(stage), edges or "-", ", ".join(it for side in sides for it in operators(side))]
    for merged in stage.get("merged", []):
        yield [merged["name"], f"in {stage['name']}", "-", ", ".join(operators(merged))]


def count_text(stage: Json) -> str:
    if "conditional" in stage:
        return "conditional"
    start = stage.get("reducers", "-")
    if start is None:
        return "?"
    return f"{stage['lowest']}..{start}" if stage.get("lowest", start) != start else str(start)


def operators(stage: Json) -> Iterator[str]:
    last_size, last_depth = None, None
    for text, depth in zip(stage.get("operators", []), stage.get("depths", []), strict=True):
        found = OPERATOR.fullmatch(text.split(" -- ")[0])
        assert found is not None
        name, size, place = found.groups("")
        branch = "" if last_depth is None or depth == last_depth + 1 else f"^{depth} "
        yield branch + name + (" =" if size and size == last_size else size) + place
        last_size, last_depth = size, depth
