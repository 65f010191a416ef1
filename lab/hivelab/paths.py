"""Where the project and the lab's state live."""

import os
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
CORPUS = PROJECT / "tests/corpus"
RECORDED = PROJECT / "tests/recorded"
HOME = Path(os.environ.get("HIVETUNE_LAB_HOME", Path.home() / ".cache/hivetune-lab"))
