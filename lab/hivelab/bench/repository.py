"""Random scripts over the tables of one warehouse, as a team's repository holds them."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from ..fuzz import joins
from ..fuzz.queries import random_query
from ..fuzz.tables import Table, random_dimension, random_table

TABLES = 500
# A script works on this many of them.
TABLES_OF_SCRIPT = 6
SETTINGS = {"hive.exec.dynamic.partition.mode": "nonstrict", "hive.strict.checks.cartesian.product": "false"}


@dataclass(frozen=True)
class Script:
    statements: list[str]

    @property
    def text(self) -> str:
        lines = [f"set {key}={value}" for key, value in SETTINGS.items()] + self.statements
        return "".join(f"{line};\n" for line in lines)


def tables(seed: int) -> list[Table]:
    rng = Random(seed)
    return [(random_table if at % 3 else random_dimension)(rng, f"t{at}") for at in range(TABLES)]


def random_script(rng: Random, warehouse: list[Table]) -> Script:
    own = rng.sample(warehouse, TABLES_OF_SCRIPT)

    def statement(at: int) -> str:
        sql = random_query(rng, rng.choice(own)) if rng.random() < 0.4 else joins.random_statement(rng, own)
        return sql.replace("create table made ", f"create table made_{at} ")

    return Script([statement(at) for at in range(rng.randint(3, 7))])


def write(folder: Path, scripts: list[Script]) -> Path:
    for at, script in enumerate(scripts):
        path = folder / f"team{at // 100}" / f"job{at}.hql"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(script.text)
    return folder
