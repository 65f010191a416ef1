"""Programs from PyPI and conda-forge, installed into the lab's home on first use."""

import fcntl
import hashlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .paths import HOME, PROJECT

CONDA_CLIENT = "py-rattler==0.30.2"


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Waits for any other process that holds the lock of this name, since releases are tested side by side."""
    folder = HOME / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / name).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def from_pypi(folder: str, packages: list[str], program: str) -> Path:
    """A program of the virtual environment `folder`, which holds these packages."""
    home = HOME / folder
    marker = home / hashlib.sha256(" ".join(packages).encode()).hexdigest()[:12]
    with locked(folder):
        if not marker.exists():
            print(f"fetching {', '.join(packages)} with pip, once", file=sys.stderr)
            subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
            install = [str(home / "bin/pip"), "install", "-q", "--disable-pip-version-check", *packages]
            subprocess.run(install, check=True, stdout=sys.stderr)
            marker.touch()
    return home / "bin" / program


def from_conda_forge(folder: str, package: str, program: str) -> Path:
    """A program of the environment `folder`, which holds this package."""
    path = HOME / folder / "bin" / program
    with locked(folder):
        if not path.exists():
            python = from_pypi("conda-client", [CONDA_CLIENT], "python")
            print(f"fetching {package} from conda-forge, once", file=sys.stderr)
            with tempfile.TemporaryDirectory(dir=HOME) as cache:
                script = PROJECT / "lab/peers/conda_install.py"
                subprocess.run([python, script, HOME / folder, cache, package], check=True, stdout=sys.stderr)
    return path
