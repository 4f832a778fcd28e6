"""Rows with gaps, dates and hostile text, for the checks of exports and pages."""

import csv
import math
import random
from datetime import datetime, timedelta
from pathlib import Path

NAMES = ['a "quoted" name', "x'); DROP TABLE t; --", "=1+1", "größe\\n", "when", "years"]
LEVELS = ["it's", 'say "no"', "=SUM(A1)", "a;b", "*", "Ünï", "_x0041_", "042", "0.50", "%s\\", "1.1", "1.10", "1.2.0"]

Cell = str | float | datetime | None
Row = dict[str, Cell]


def awkward(draw: random.Random, count: int, kind: str, reach: float = 1) -> list[Row]:
    """The kind is rate, targets or classes. With a longer reach, the rows go further out and have new levels."""
    rows = []
    for _ in range(count):
        x, z = draw.gauss(0, reach), draw.uniform(-2, 2) * reach
        level, shop = draw.randrange(len(LEVELS)), draw.randrange(300)
        when = datetime(2021, 1, 1) + timedelta(minutes=draw.randrange(int(1_500_000 * reach)))
        years = round(draw.uniform(0.1, 2), 2)
        time = math.sin(when.hour / 24 * math.tau) + (when.weekday() > 4) + math.cos(when.month / 12 * math.tau)
        score = math.tanh(x) * z + level / 4 + shop % 2 + time + (when.year - 2022) / 2 + draw.gauss(0, 0.2)
        is_new = reach > 1 and draw.random() < 0.1
        cells = [x, "new'" if is_new else LEVELS[level], z, f"shop {shop}", when]
        row: Row = {name: None if draw.random() < 0.04 else cell for name, cell in zip(NAMES, cells)}
        if kind == "rate":
            row |= {"years": years, "y": float(round(years * math.exp(score / 2) * 5))}
        elif kind == "targets":
            row |= {"y": score, "=class": LEVELS[score > 1]}
        else:
            row["y"] = LEVELS[min(4, max(0, int(score)))]
        rows.append(row)
    return rows


def write(path: Path, rows: list[Row]) -> None:
    with open(path, "w", newline="", encoding="utf-8") as file:
        cells = ([int(c) if isinstance(c, float) and c.is_integer() else c for c in row.values()] for row in rows)
        csv.writer(file).writerows([rows[0], *cells])
