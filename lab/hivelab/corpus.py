"""Warehouses and queries kept in tests/corpus, and the profiles that they are planned under."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from . import old_statistics
from .fuzz.tables import Table
from .paths import CORPUS
from .releases import RELEASES
from .session import Session
from .warehouse import Warehouse

VARIANTS = {
    "default": {},
    # What Ambari sets up.
    "vendor": {
        "hive.exec.reducers.bytes.per.reducer": "67108864",
        "hive.tez.auto.reducer.parallelism": "true",
        "hive.stats.fetch.column.stats": "true",
        "hive.auto.convert.join.noconditionaltask.size": "1145324612",
    },
    # Without dynamic allocation, Hive asks a live Spark for its cores.
    "dynamic": {"spark.dynamicAllocation.enabled": "true"},
}
# The files of `daily` are empty, so only the plans for Tez tell anything. The others would take long on every engine.
FOR_TEZ_ONLY = {"daily", "suite", "tpch", "tpcds", "tpcds_by_day", "random_wide", "keys"}
SET_LINE = re.compile(r"^set ([^=\s]+)\s*=\s*(.*);\n", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Profile:
    line: str
    engine: str
    variant: str

    def __str__(self) -> str:
        return f"{self.line}-{self.engine}-{self.variant}"

    @property
    def settings(self) -> dict[str, str]:
        return {"hive.execution.engine": self.engine, **VARIANTS[self.variant]}

    @property
    def flags(self) -> list[str]:
        return [f"--hiveconf={key}={value}" for key, value in self.settings.items()]


def profiles(line: str, corpus: str = "shop") -> list[Profile]:
    variants = {"mr": ["default"], "tez": ["default", "vendor"], "spark": ["dynamic"]}
    engines = ["tez"] if corpus in FOR_TEZ_ONLY else RELEASES[line].engines
    return [Profile(line, engine, variant) for engine in engines for variant in variants[engine]]


@dataclass(frozen=True)
class Case:
    """Any number of one-line SET statements, then one query."""

    name: str
    text: str

    @classmethod
    def of(cls, name: str, sql: str, settings: Mapping[str, str]) -> Self:
        return cls(name, "".join(f"set {key}={value};\n" for key, value in settings.items()) + f"{sql};\n")

    @property
    def settings(self) -> dict[str, str]:
        return dict(SET_LINE.findall(self.text))

    @property
    def sql(self) -> str:
        return SET_LINE.sub("", self.text).strip().rstrip(";")


def read_cases(path: Path) -> list[Case]:
    parts = re.split(r"^-- case: (\S+).*\n", path.read_text(), flags=re.MULTILINE)
    return [Case(name, text.strip() + "\n") for name, text in zip(parts[1::2], parts[2::2], strict=True)]


def write_cases(path: Path, about: str, cases: Iterable[Case]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"-- {about}\n" + "".join(f"\n-- case: {case.name}\n{case.text}" for case in cases))


def case_files(corpus: str) -> list[Path]:
    return sorted(path for path in (CORPUS / corpus).glob("*.hql") if path.name != "warehouse.hql")


def cases(corpus: str) -> list[Case]:
    return [case for path in case_files(corpus) for case in read_cases(path)]


def script_of(corpus: str, tables: Sequence[Table]) -> str:
    return f"create database {corpus};" if tables else (CORPUS / corpus / "warehouse.hql").read_text()


def version_of(corpus: str, tables: Sequence[Table]) -> str:
    whole = script_of(corpus, tables) + "".join(repr((it.ddl, it.parts)) for it in tables)
    return hashlib.sha256(whole.encode()).hexdigest()


def is_loaded(corpus: str, warehouse: Warehouse, tables: Sequence[Table]) -> bool:
    marker = warehouse.dir / f"loaded-{corpus}"
    return marker.exists() and marker.read_text() == version_of(corpus, tables)


def load(corpus: str, warehouse: Warehouse, session: Session, tables: Sequence[Table] = ()) -> None:
    """Makes the corpus's database from `tables`, or else from its script, unless this version is there already."""
    if not is_loaded(corpus, warehouse, tables):
        warehouse.drop_files(corpus)
        if tables:
            session.new_database(corpus)
        elif not session.release.is_mirrored:
            session.script(f"drop database if exists {corpus} cascade;")
            old_statistics.run_script(script_of(corpus, tables), corpus, session)
        else:
            session.script(f"drop database if exists {corpus} cascade;\n{script_of(corpus, tables)}")
        for table in tables:
            table.create(session, corpus)
        (warehouse.dir / f"loaded-{corpus}").write_text(version_of(corpus, tables))
