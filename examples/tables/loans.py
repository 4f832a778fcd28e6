"""Writes loans.csv and later-loans.csv beside this file. No row is a real person's."""

import csv
import math
import random
from pathlib import Path

HOMES = {"owns": -0.5, "mortgage": -0.1, "rents": 0.4}
REGIONS = ["north", "south", "east", "west"]


def loan(number: int, draw: random.Random) -> dict[str, object]:
    income = round(draw.lognormvariate(3.8, 0.4))
    debt = round(60 * draw.betavariate(2, 4))
    years = int(draw.expovariate(1 / 6))
    late = sum(draw.random() < 0.1 for _ in range(5))
    home = draw.choice(list(HOMES))
    is_stated = draw.random() > 0.08
    log_odds = -3.2 + 0.05 * debt + 0.7 * late + 1.5 * math.exp(-years / 2) + HOMES[home]
    log_odds += -1.5 * math.log(income / 45) if is_stated else 1
    return {
        "loan_id": f"L{number:05}",
        "income": income if is_stated else "",
        "debt": debt,
        "years_in_job": years,
        "late_payments": late,
        "home": home,
        "region": draw.choice(REGIONS),
        "outcome": "defaulted" if draw.random() < 1 / (1 + math.exp(-log_odds)) else "repaid",
    }


def main() -> None:
    draw = random.Random(1)
    for name, numbers in {"loans.csv": range(1, 4001), "later-loans.csv": range(4001, 6001)}.items():
        rows = [loan(number, draw) for number in numbers]
        with Path(__file__).with_name(name).open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([rows[0], *(row.values() for row in rows)])


if __name__ == "__main__":
    main()
