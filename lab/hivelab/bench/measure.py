"""Times a whole process."""

import os
import resource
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
    own_processor: float
    other_processor: float
    stdout: str
    stderr: str


def processor_seconds() -> tuple[float, float]:
    """The processor time so far of our finished children, and of everything else on the machine."""
    user, nice, system, _, _, irq, softirq = map(int, Path("/proc/stat").read_text().split()[1:8])
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    children = usage.ru_utime + usage.ru_stime
    return children, (user + nice + system + irq + softirq) / os.sysconf("SC_CLK_TCK") - children


def timed(*args: object, stdin: str = "") -> Run:
    """Output goes to a file, so that reading it is not timed."""
    with tempfile.TemporaryFile("w+") as out:
        command = [str(hivetune.BINARY), *map(str, args)]
        own_before, other_before = processor_seconds()
        start = time.perf_counter()
        done = subprocess.run(
            command, input=stdin, stdout=out, stderr=subprocess.PIPE, text=True, env=hivetune.ENVIRONMENT
        )
        seconds = time.perf_counter() - start
        own, other = processor_seconds()
        if done.returncode > 1:
            raise RuntimeError(done.stderr)
        out.seek(0)
        return Run(seconds, own - own_before, other - other_before, out.read(), done.stderr)


def peak_megabytes(*args: object) -> float:
    """GNU time measures it, since a child of Python starts out with Python's own peak."""
    command = [need("time"), "-f", "%M", str(hivetune.BINARY), *map(str, args)]
    done = subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=hivetune.ENVIRONMENT
    )
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
