"""Times a whole process."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import hivetune
from ..releases import need


@dataclass(frozen=True)
class Run:
    seconds: float
    stdout: str
    stderr: str


def timed(*args: object, stdin: str = "") -> Run:
    """Output goes to a file, so that reading it is not timed."""
    with tempfile.TemporaryFile("w+") as out:
        command = [str(hivetune.BINARY), *map(str, args)]
        start = time.perf_counter()
        done = subprocess.run(
            command, input=stdin, stdout=out, stderr=subprocess.PIPE, text=True, env=hivetune.ENVIRONMENT
        )
        seconds = time.perf_counter() - start
        if done.returncode > 1:
            raise RuntimeError(done.stderr)
        out.seek(0)
        return Run(seconds, out.read(), done.stderr)


def peak_megabytes(*args: object) -> float:
    """GNU time measures it, since a child of Python starts out with Python's own peak."""
    command = [need("time"), "-f", "%M", str(hivetune.BINARY), *map(str, args)]
    done = subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=hivetune.ENVIRONMENT
    )
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def processor_seconds(*args: object) -> tuple[float, float]:
    """The processor time of one run, and of everything else on the machine meanwhile."""

    def spent() -> tuple[float, float]:
        user, nice, system, _, _, irq, softirq = map(int, Path("/proc/stat").read_text().split()[1:8])
        children = os.times().children_user + os.times().children_system
        return children, (user + nice + system + irq + softirq) / os.sysconf("SC_CLK_TCK") - children

    before = spent()
    timed(*args)
    after = spent()
    return after[0] - before[0], after[1] - before[1]


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
