"""`conda_install.py FOLDER CACHE SPEC` installs a package of conda-forge, with what it needs, into a folder."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def main(folder: Path, cache: Path, spec: str) -> None:
    gateway = Gateway(cache_dir=cache / "index")
    records = await solve(["conda-forge"], [spec], gateway=gateway, virtual_packages=VirtualPackage.detect())
    await install(records, folder, cache_dir=cache / "packages", show_progress=False)


asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]))
# rattler's threads outlive the install, and can abort the process if they run while Python shuts down.
os._exit(0)
