"""Runs the scripts in lab/peers, which need packages that the lab itself does without."""

import json
import subprocess
from pathlib import Path
from typing import Any

from .downloads import from_pypi
from .hivetune import ENVIRONMENT
from .paths import PROJECT

PACKAGES = ["pyiceberg[hive,pyarrow,pyiceberg-core,snappy]==0.12.0", "moto[glue,s3]==5.2.7", "flask", "flask-cors"]
# No client may look for credentials of this machine's, or leave it through a proxy.
VARIABLES = {
    "AWS_ACCESS_KEY_ID": "lab-access-key",
    "AWS_SECRET_ACCESS_KEY": "FAKE-VALUE-of-the-lab",
    "AWS_DEFAULT_REGION": "eu-west-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": "/dev/null",
    "AWS_SHARED_CREDENTIALS_FILE": "/dev/null",
    "NO_PROXY": "127.0.0.1",
    "no_proxy": "127.0.0.1",
}


def program(name: str) -> Path:
    return from_pypi("peers", PACKAGES, name)


def ask(script: str, *args: object) -> Any:
    """The JSON that the script prints."""
    command = [str(it) for it in (program("python"), PROJECT / "lab/peers" / script, *args)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, env=ENVIRONMENT | VARIABLES).stdout)
