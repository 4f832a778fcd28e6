"""Times the default fit of a usual table, and of ten times its rows, columns, levels or classes.

    python3 benchmarks/tenfold.py [SEED]

It prints the whole process's time and its peak of resident memory. It runs on Linux.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import launcher
import numpy as np
import pandas as pd

USUAL = {"rows": 10_000, "columns": 20, "levels": 50, "classes": 3}


def table(random: np.random.Generator, rows: int, columns: int, levels: int, classes: int) -> pd.DataFrame:
    """The classes are the quantiles of a noisy score, which has a curve, an interaction and a category."""
    x = random.standard_normal((rows, columns))
    level = random.integers(levels, size=rows)
    score = x[:, 0] + np.sin(2 * x[:, 1]) + 0.5 * x[:, 0] * x[:, 2] + 0.5 * random.standard_normal(levels)[level]
    label = pd.qcut(score + 0.3 * random.standard_normal(rows), classes, labels=False)
    return pd.DataFrame(x).add_prefix("x").assign(site=[f"s{k}" for k in level], y=[f"c{k}" for k in label])


def measure(file: Path) -> str:
    start = time.perf_counter()
    command = [launcher.ZONAL, "fit", file, "--model", file.with_suffix(".json"), "--json", "--quiet"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    fit = json.load(process.stdout)
    kilobytes = os.wait4(process.pid, 0)[2].ru_maxrss
    return f"{time.perf_counter() - start:.1f} | {kilobytes / 1e6:.1f} | {fit['heldOut']['auc']:.3f}"


def main(seed: str = "0") -> None:
    print("| Ten times the | Seconds | GB | Held-out AUC |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for larger in ("", *USUAL):
            sizes = {name: size * (10 if name == larger else 1) for name, size in USUAL.items()}
            file = Path(folder, "rows.csv")
            table(np.random.default_rng(int(seed)), **sizes).to_csv(file, index=False, float_format="%.5g")
            print(f"| {larger or 'nothing'} | {measure(file)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
