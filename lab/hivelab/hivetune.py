"""Runs the program under test."""

import json
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from .paths import PROJECT
from .session import Json

BINARY = Path(os.environ.get("HIVETUNE_BINARY", PROJECT / "target/release/hivetune"))
# The developer's own cluster must not leak into a test.
ENVIRONMENT = {
    key: value for key, value in os.environ.items() if not key.startswith(("HIVE", "HADOOP", "TEZ", "AWS", "KRB5"))
}


def run(
    *args: object, stdin: str = "", variables: Mapping[str, object] | None = None
) -> subprocess.CompletedProcess[str]:
    environment = ENVIRONMENT | {name: str(value) for name, value in (variables or {}).items()}
    command = [str(BINARY), *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=environment, timeout=600)


def output(*args: object, stdin: str = "") -> str:
    """What a command printed. Findings are no failure."""
    done = run(*args, stdin=stdin)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"hivetune exited with {done.returncode}: {done.stderr}")
    return done.stdout


def report(*args: object, stdin: str = "") -> Json:
    parsed: Json = json.loads(output(*args, "--format=json", stdin=stdin))
    return parsed


def reducer_counts(statement: Json, which: str = "reducers") -> list[int | None]:
    """As `session.reducer_counts`, from one statement of an `advise` report."""
    counts = [stage[which]["start"] for stage in statement["stages"] if stage[which]]
    return sorted((count for count in counts if count != 0), key=lambda count: -(count or 0))
