"""Installs hivetune in each way that docs/installing.md gives, outside the checkout, and uses every copy.

The wheel and the archive are those in dist/, so run scripts/dist first. The other ways build the last commit. They
build it without optimizing, and share their compiled dependencies in target/installs. `-k TEXT` picks some of them.
"""

import json
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lab"))

from hivelab.downloads import from_pypi
from hivelab.hivetune import ENVIRONMENT
from hivelab.paths import PROJECT
from hivelab.secure import secured
from hivelab.session import Session
from hivelab.warehouse import Warehouse, site_file

DIST = PROJECT / "dist"
BUILD = {
    "CARGO_TARGET_DIR": str(PROJECT / "target/installs"),
    "CARGO_INCREMENTAL": "0",
    "MATURIN_PEP517_ARGS": "--profile dev",
}
TABLE = """drop database if exists installed cascade; create database installed;
create table installed.t (id int); alter table installed.t update statistics set ('numRows'='7');"""
HOOK_FROM_WHEEL = """repos:
  - repo: local
    hooks:
      - id: hivetune-check
        name: hivetune check
        entry: hivetune check
        language: python
        additional_dependencies: [{wheel}]
        files: '\\.hql$'
"""
HOOK_FROM_REPOSITORY = """repos:
  - repo: {url}
    rev: {commit}
    hooks:
      - id: hivetune-check
      - id: hivetune-lint
"""


def built(pattern: str) -> Path:
    found = list(DIST.glob(pattern))
    if len(found) != 1:
        raise FileNotFoundError(f"dist/ should hold one {pattern}; run scripts/dist")
    return found[0]


class Installs(unittest.TestCase):
    # Those with which a client gets into the metastore. It wants Kerberos, whose library hivetune loads at run time.
    login: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        warehouse = Warehouse("3.1", "installs")
        if not (warehouse.dir / "has-table").exists():
            with warehouse.running(), Session(warehouse) as session:
                session.script(TABLE)
            (warehouse.dir / "has-table").touch()
        server = cls.enterClassContext(secured(warehouse, "kerberos-conf"))
        (server.dir / "hive-site.xml").write_text(site_file({"hive.metastore.uris": server.uri(), **server.settings}))
        cls.login = {"HIVE_CONF_DIR": str(server.dir), **server.variables}

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command: object, at: str = ".", variables: Mapping[str, str] | None = None, status: int = 0) -> str:
        """What a command prints in the test's folder, or in `at` below it."""
        done = subprocess.run(
            [str(it) for it in command],
            cwd=self.folder / at,
            env={**ENVIRONMENT, **BUILD, **(variables or {})},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def clone(self) -> Path:
        """The last commit. What an earlier test built of hivetune itself goes, or Cargo might take it for fresh."""
        self.call("git", "clone", "--quiet", PROJECT, "clone")
        self.call("cargo", "clean", "--package", "hivetune", at="clone")
        return self.folder / "clone"

    def check_program(self, program: Path) -> None:
        self.assertIn("reducers", self.call(program, "advise", "--demo"))
        audit = self.call(program, "audit", "installed", "--format=json", "--fail-on=never", variables=self.login)
        self.assertEqual([(it["name"], it["rows"]) for it in json.loads(audit)["tables"]], [("installed.t", 7)])

    def check_pip_install(self, *what: object) -> None:
        self.call(sys.executable, "-m", "venv", "venv")
        self.call(self.folder / "venv/bin/pip", "install", *what)
        self.check_program(self.folder / "venv/bin/hivetune")

    def check_cargo_install(self, *what: object) -> None:
        self.call("cargo", "install", "--locked", "--debug", "--root", "root", *what)
        self.check_program(self.folder / "root/bin/hivetune")

    def check_hooks(self, config: str) -> None:
        """They pass a sound script, and stop one that Hive would refuse."""
        pre_commit = from_pypi("pre-commit", ["pre-commit==4.7.0"], "pre-commit")
        command = [pre_commit, "run", "--files", "job.hql"]
        variables = {"PRE_COMMIT_HOME": str(self.folder / "hooks")}
        self.call("git", "init", "--quiet", "jobs")
        (self.folder / "jobs/.pre-commit-config.yaml").write_text(config)
        (self.folder / "jobs/job.hql").write_text("set hive.exec.reducers.max=200;\n")
        self.assertIn("Passed", self.call(*command, at="jobs", variables=variables))
        (self.folder / "jobs/job.hql").write_text("set hive.exec.reducers.max=many;\n")
        self.assertIn("job.hql:1", self.call(*command, at="jobs", variables=variables, status=1))

    def test_wheel(self) -> None:
        self.check_pip_install("--no-index", built("*.whl"))

    def test_archive(self) -> None:
        archive = built("*.tar.gz")
        self.call("sha256sum", "--check", "SHA256SUMS", at=str(DIST))
        self.call("tar", "--extract", "--file", archive, "--strip-components=1")
        self.check_program(self.folder / "hivetune")

    def test_pip_from_source(self) -> None:
        self.check_pip_install(self.clone())

    def test_crate(self) -> None:
        self.clone()
        self.call("cargo", "package", "--locked", "--no-verify", "--target-dir", self.folder, at="clone")
        [crate] = self.folder.glob("package/*.crate")
        self.call("tar", "--extract", "--file", crate)
        self.check_cargo_install("--path", crate.stem)

    def test_git_url(self) -> None:
        self.check_cargo_install("--git", self.clone().as_uri())

    def test_hook_from_wheel(self) -> None:
        self.check_hooks(HOOK_FROM_WHEEL.format(wheel=built("*.whl")))

    def test_hook_from_repository(self) -> None:
        clone = self.clone()
        commit = self.call("git", "rev-parse", "HEAD", at="clone").strip()
        self.check_hooks(HOOK_FROM_REPOSITORY.format(url=clone.as_uri(), commit=commit))


if __name__ == "__main__":
    unittest.main(verbosity=2)
