"""Fits some tables, runs each export of their models, and compares what it gives with 'zonal predict'.

    /usr/bin/python3 .ci/check_exports.py FOLDER [SEED [NAME ...]]

It needs PostgreSQL, LibreOffice and openpyxl, and the reference data in ../shared. Its database listens only in a folder.
"""

import csv
import gzip
import json
import math
import os
import random
import runpy
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import openpyxl
from made_up import Cell, Row, awkward, write

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
TABLE = 'new "rows"; --'
TOLERANCE = 1e-6
ROWS = 120


@dataclass
class Case:
    """The rows to fit, whose last column is the target, the flags of the fit, and any rows to predict."""

    rows: list[Row]
    flags: tuple[str, ...] = ()
    new: list[Row] | None = None


def run(*command: object, **options: object) -> str:
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed: {done.stderr[-2000:]}")
    return done.stdout


def zonal(*arguments: object) -> str:
    return run(os.environ.get("ZONAL", ROOT / "zonal"), *arguments, "--quiet")


def is_number(cell: str) -> bool:
    return cell.lstrip("-").replace(".", "", 1).replace("e-", "", 1).isdigit()


def shared(name: str) -> list[Row]:
    with (gzip.open if name.endswith(".gz") else open)(DATA / name, "rt", newline="") as file:
        rows = [
            {key: None if cell in ("", "NA") else cell for key, cell in row.items()} for row in csv.DictReader(file)
        ]
    numbers = {key for key in rows[0] if all(row[key] is None or is_number(row[key]) for row in rows)}
    return [{key: float(cell) if cell and key in numbers else cell for key, cell in row.items()} for row in rows]


def cases(draw: random.Random) -> dict[str, Case]:
    def made_up(kind: str, *flags: str) -> Case:
        return Case(awkward(draw, 2000, kind), flags, awkward(draw, ROWS, kind, reach=3))

    return {
        "rate": made_up("rate", "--exposure", "years"),
        "classes": made_up("classes"),
        "targets": made_up("targets", "--target", "y,=class"),
        "ames": Case(shared("ames.csv")),
        "kin8nm": Case(shared("kin8nm.csv")),
        "credit": Case(shared("credit.csv"), ("--positive", "bad", "--monotone", "Debt:up,Income:down")),
        "motorcycles": Case(
            [row for row in shared("more/motorcycles.csv.gz") if row["years"]], ("--exposure", "years")
        ),
        "digits": Case(shared("digits.csv"), ("--categorical", "target")),
    }


def quoted(text: str, quote: str = '"') -> str:
    return quote + text.replace(quote, 2 * quote) + quote


def table_of(rows: list[Row]) -> str:
    """Returns the statements that make a typed table, with a key."""
    types = {float: "DOUBLE PRECISION", datetime: "TIMESTAMP", str: "TEXT"}
    kinds = {key: next((type(row[key]) for row in rows if row[key] is not None), str) for key in rows[0]}
    columns = ", ".join(f"{quoted(key)} {types[kind]}" for key, kind in kinds.items())
    values = (
        f"({i}, " + ", ".join("NULL" if cell is None else quoted(str(cell), "'") for cell in row.values()) + ")"
        for i, row in enumerate(rows)
    )
    name = quoted(TABLE)
    return f"CREATE TEMP TABLE {name} (row_key INTEGER, {columns}); INSERT INTO {name} VALUES {', '.join(values)};\n"


@contextmanager
def postgres() -> Iterator[list[str]]:
    """Yields the command of a client. The server refuses to run as root."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        how = {"user": user, "cwd": folder}
        run(programs / "initdb", "-D", "data", "-U", "zonal", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync", **how)
        control = [programs / "pg_ctl", "-D", "data", "-l", "log", "-w"]
        run(*control, "-o", f"-c listen_addresses='' -k {folder}", "start", **how)
        try:
            yield ["psql", "-h", folder, "-U", "zonal", "-d", "postgres", "-Xq", "--csv", "-v", "ON_ERROR_STOP=1"]
        finally:
            run(*control, "-m", "immediate", "stop", **how)


def in_sqlite(statements: str, query: str) -> list[Row]:
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    database.executescript(statements)
    return [dict(row) for row in database.execute(query)]


def in_workbook(model: Path, rows: list[Row]) -> list[Row]:
    """Pastes all columns, in another order than the sheet had them."""
    path = model.with_suffix(".xlsx")
    zonal("export", model, "--to", "xlsx", "--out", path, "--rows", len(rows))
    book = openpyxl.load_workbook(path)
    for i, cells in enumerate([list(rows[0]), *(list(row.values()) for row in rows)]):
        for j, value in enumerate(reversed(cells)):
            cell = book["Rows"].cell(i + 1, j + 1)
            cell.value = value.replace("_x0", "_x005F_x0") if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type = "s"
    pasted = path.with_name(f"{path.stem}-pasted.xlsx")
    book.save(pasted)
    profile = f"-env:UserInstallation={(path.parent / 'office').as_uri()}"
    second_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,false,false,false,false,2"
    run("soffice", profile, "--headless", "--convert-to", second_sheet, "--outdir", path.parent, pasted)
    with open(path.with_name(f"{pasted.stem}-Predictions.csv"), newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def error(expected: list[dict[str, str]], found: list[Row], has_classes: set[str]) -> float:
    """Returns the largest difference, as a share of any number above 1."""

    def apart(name: str, wanted: str, given: Cell) -> float:
        if name in has_classes:
            return 0 if wanted.removeprefix("'") == given else math.inf
        try:
            return abs(float(wanted) - float(given)) / max(1, abs(float(wanted)))
        except (TypeError, ValueError):
            return math.inf

    pairs = zip(expected, found, strict=True)
    return max(apart(name, cell, other[name]) for row, other in pairs for name, cell in row.items())


def parts_error(explained: list[dict[str, str]], suffix: str) -> float:
    def apart(row: dict[str, str]) -> float:
        parts = [
            float(cell) for name, cell in row.items() if name.startswith(("part(", "base")) and name.endswith(suffix)
        ]
        return abs(sum(parts) - float(row[f"score{suffix}"])) / max(1, abs(sum(parts)))

    return max(map(apart, explained))


def errors(folder: Path, name: str, case: Case, seed: int, client: list[str]) -> dict[str, float]:
    model, fitted, new = (folder / f"{name}{end}" for end in (".json", ".csv", "-new.csv"))
    rows = case.new or random.Random(seed).sample(case.rows, ROWS)
    write(fitted, case.rows)
    write(new, rows)
    zonal("fit", fitted, *case.flags, "--seed", seed, "--model", model)
    shown = json.loads(zonal("show", model, "--json"))
    suffixes = {f"({each['target']})": each for each in shown["targets"]} if "targets" in shown else {"": shown}
    has_classes = {f"prediction{suffix}" for suffix, each in suffixes.items() if each["classes"]}
    expected = list(csv.DictReader(zonal("predict", model, new).splitlines()))
    explained = list(csv.DictReader(zonal("predict", model, new, "--explain").splitlines()))
    zonal("export", model, "--to", "python", "--out", model.with_suffix(".py"))
    predict = runpy.run_path(str(model.with_suffix(".py")))["predict"]
    query = zonal("export", model, "--to", "sql", "--table", TABLE, "--keep", "row_key") + "ORDER BY row_key"
    found = {
        "Python": [predict(row) for row in rows],
        "SQLite": in_sqlite(table_of(rows), query),
        "PostgreSQL": list(csv.DictReader(run(*client, input=table_of(rows) + query).splitlines())),
        "LibreOffice": in_workbook(model, rows),
    }
    parts = {"parts": max(parts_error(explained, suffix) for suffix in suffixes)}
    return parts | {where: error(expected, given, has_classes) for where, given in found.items()}


def main(folder: str, seed: str = "1", *names: str) -> None:
    warnings.filterwarnings("ignore", "Workbook contains no default style")
    work = Path(folder).resolve()
    work.mkdir(parents=True, exist_ok=True)
    largest = []
    with postgres() as client:
        for name, case in cases(random.Random(int(seed))).items():
            if name in names or not names:
                found = errors(work, name, case, int(seed), client)
                print(f"{name}:", ", ".join(f"{where} {value:.0e}" for where, value in found.items()), flush=True)
                largest.extend(found.values())
    if not all(value <= TOLERANCE for value in largest):
        raise SystemExit(f"some differ by more than {TOLERANCE}")


if __name__ == "__main__":
    main(*sys.argv[1:])
