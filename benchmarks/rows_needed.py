"""Measures the rows that auto and its plugins need to reach an overlap of 0.9, and prints a table.

    python3 benchmarks/rows_needed.py FIRST_SEED FOLDER [LINK_PREFIX]

Each figure is a threshold of 'zonal sweep', which gives every estimator the rank. Links whose chance of recovery rises
slowly get more seeds. The folder keeps the runs, so that the measurement can be resumed.
"""

import math
import sys
from pathlib import Path

import launcher

LOW = ["sir+refine", "spectral:degree=1+refine", "spectral:degree=2+refine", "phd+refine", "blind-amp", "leap"]
CUBIC = ["unfolding:degree=3", "unfolding:degree=3+refine", "spectral:degree=1+refine", "leap"]
QUARTIC = ["unfolding:degree=4", "unfolding:degree=4+refine", "spectral:degree=2+refine", "leap"]

# Link, predictors, the most rows to try, seeds, the plugins that run blind, and those that are told the link.
PROBLEMS = [
    ("logistic:gain=2", 40, 1500, 15, ["ridge", *LOW], ["amp", "spectral:degree=1"]),
    ("sign:flip=0.05", 40, 1000, 5, ["ridge", *LOW], ["amp", "spectral:degree=1"]),
    ("phase-retrieval", 60, 1000, 5, LOW, ["amp", "spectral:degree=2"]),
    ("cosine:noise=0.1", 60, 1000, 5, LOW, ["amp", "spectral:degree=2"]),
    ("product", 40, 1000, 5, LOW, ["amp", "spectral:degree=2"]),
    ("staircase:k=2", 40, 1000, 5, LOW, ["amp", "spectral:degree=1+refine"]),
    ("sign-pattern:k=3", 30, 3000, 15, CUBIC, ["spectral:degree=1+boost", "unfolding:degree=3+refine"]),
    ("sign-pattern:k=4", 20, 6000, 15, QUARTIC, ["spectral:degree=2+refine", "unfolding:degree=4+refine"]),
]


def thresholds(estimators: list[str], flags: list, folder: Path) -> dict[str, float]:
    named = [word for estimator in estimators for word in ("--estimator", estimator)]
    summary = launcher.run("sweep", *named, *flags, "--overlap", 0.9, "--out", folder)
    return {
        series["estimator"]: next((found["samples"]["value"] for found in series["thresholds"]), math.inf)
        for series in summary["series"]
    }


def compared(rows: dict[str, float]) -> str:
    best = min((name for name in rows if name != "auto"), key=rows.__getitem__)
    return f"{rows['auto']:.0f} | `{best}` {rows[best]:.0f} | {rows['auto'] / rows[best]:.2f}"


def main(seed: str, folder: str, prefix: str = "") -> None:
    print("| Link | `d` | Blind | Best plugin | Ratio | Known link | Best plugin | Ratio | Blind over known |")
    print("|---" * 9 + "|")
    for link, dimension, most, seeds, blind_plugins, known_plugins in PROBLEMS:
        if link.startswith(prefix):
            flags = ["--link", link, "--dims", dimension, "--max-samples", most, "--seed", seed, "--seeds", seeds]
            blind = thresholds(["auto", *blind_plugins], flags, Path(folder, link, "blind"))
            known = thresholds(["auto", *known_plugins], [*flags, "--known-link"], Path(folder, link, "known"))
            cells = f"{compared(blind)} | {compared(known)} | {blind['auto'] / known['auto']:.2f}"
            print(f"| `{link}` | {dimension} | {cells} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
