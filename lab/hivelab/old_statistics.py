"""Runs a script with UPDATE STATISTICS on Hive 1.2 and 2.1, by turning those lines into calls to the metastore.

Both refuse the statement for an integer column, and 1.2 has none for a count of rows.
"""

import re
from datetime import date

from .session import Json, Session

UPDATE = re.compile(
    r"^alter table (?P<table>\w+) (partition \((?P<partition>.*?)\) )?"
    r"update statistics (for column (?P<column>\w+) )?set (?P<figures>.*)\n",
    re.MULTILINE,
)
NAMES = {
    "numDVs": "distinct",
    "numNulls": "nulls",
    "lowValue": "low",
    "highValue": "high",
    "avgColLen": "mean_length",
    "maxColLen": "longest",
    "numTrues": "trues",
    "numFalses": "falses",
}


def run_script(script: str, database: str, session: Session) -> None:
    """The script makes `database`, and uses it."""
    start = 0
    for update in UPDATE.finditer(script):
        if update["column"] or session.release.is_hive_1:
            session.script(script[start : update.start()], database if start else "default")
            session.ask({"database": database, "create": {"table": update["table"], "parts": [as_part(update)]}})
            start = update.end()
    session.script(script[start:], database if start else "default")


def as_part(update: re.Match[str]) -> Json:
    part = {"values": re.findall(r"='?([^',]+)", update["partition"] or ""), "exists": True, "bytes": 0}
    figures = dict(re.findall(r"'(\w+)'='(.*?)'", update["figures"]))
    if not update["column"]:
        return part | {"parameters": figures, "columns": {}}
    return part | {"columns": {update["column"]: {NAMES[key]: as_number(it) for key, it in figures.items()}}}


def as_number(text: str) -> str:
    is_date = re.fullmatch(r"\d+-\d+-\d+", text)
    return str((date.fromisoformat(text) - date(1970, 1, 1)).days) if is_date else text
