"""Tunes the script of Airflow's HiveOperator just before it runs. Pass `tune` as `pre_execute`."""

import logging
import subprocess
from collections.abc import Mapping
from typing import Any

SECONDS = 60

log = logging.getLogger(__name__)


def tune(context: Mapping[str, Any]) -> None:
    """Airflow has rendered the template by now. If hivetune fails, the task keeps its script."""
    task = context["task"]
    command = ["hivetune", "advise", "-f", "-", "--format", "hql", f"--database={task.schema or 'default'}"]
    command += [f"--hiveconf={key}={value}" for key, value in task.hiveconfs.items()]
    try:
        done = subprocess.run(command, input=task.hql.encode(), capture_output=True, timeout=SECONDS, check=False)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        # The error's own text would repeat the command, whose values may be secrets.
        log.warning("Running untuned, since hivetune did not answer: %s", type(error).__name__)
        return
    if done.returncode == 0:
        task.hql = done.stdout.decode()
    else:
        log.warning("Running untuned: %s", done.stderr.decode(errors="replace"))
