"""Runs 'zonal fit FILE' on problems with few rows or a high degree, and prints a table.

    python3 benchmarks/frontier.py FIRST_SEED [ROW...]

The overlap is the smallest principal cosine with the true directions, and 0 if the rank is wrong.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import launcher
import numpy as np

SEEDS = 5

# Link, inputs, predictors, rows, flags.
PROBLEMS = [
    ("staircase", "gaussian", 100, 4000, ["--link", "staircase"]),
    ("phase-retrieval", "gaussian", 200, 300, ["--link", "phase-retrieval"]),
    ("phase-retrieval", "gaussian", 100, 280, []),
    ("sign-pattern:k=5", "normalized", 50, 16000, []),
    ("formula:y=g1+sign(g2*g3*g4)", "gaussian", 100, 40000, []),
    ("parity:k=5", "gaussian", 16, 40000, ["--estimator", "unfolding:degree=5+refine", "--rank", "5"]),
    ("sparse:link=phase-retrieval,nonzero=10", "gaussian", 1000, 1500, []),
    ("sparse:link=(sign-pattern:k=3),nonzero=4", "gaussian", 500, 6000, []),
    ("formula:y=sin(g1)+g1*g2", "gaussian", 50, 60, ["--gradients", "d_"]),
]


def fit_with_gradients(x, y, truth, flags: list[str]) -> dict:
    """Adds the gradient of sin(g1) + g1 g2."""
    first, second = truth @ x.T
    gradients = np.column_stack([np.cos(first) + second, first]) @ truth
    names = [f"x{j}" for j in range(x.shape[1])]
    header = ",".join([*names, *(f"d_{name}" for name in names), "y"])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.csv")
        np.savetxt(file, np.column_stack([x, gradients, y]), "%.6g", ",", header=header, comments="")
        return launcher.run("fit", file, *flags)


def attempt(problem, seed: int) -> float:
    *drawn, flags = problem
    x, y, truth = launcher.simulate(*drawn, seed)
    fit = fit_with_gradients(x, y, truth, flags) if "--gradients" in flags else launcher.fit(x, y, *flags)
    if fit["rank"] != len(truth):
        return 0
    found, true = (np.linalg.qr(np.transpose(rows))[0] for rows in (fit["directions"], truth))
    return np.linalg.svd(found.T @ true, compute_uv=False)[-1]


def main(first: int, *rows: int) -> None:
    print("| Link | Flags | `d` | `m` | Median overlap | Least |\n|---|---|---|---|---|---|")
    for problem in [PROBLEMS[row] for row in rows] or PROBLEMS:
        link, inputs, dimension, count, flags = problem
        overlaps = [attempt(problem, seed) for seed in range(first, first + SEEDS)]
        name = f"`{link}`" + ("" if inputs == "gaussian" else f", {inputs}")
        given = f"`{' '.join(flags)}`" if flags else ""
        figures = f"{statistics.median(overlaps):.3f} | {min(overlaps):.3f}"
        print(f"| {name} | {given} | {dimension} | {count} | {figures} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*map(int, sys.argv[1:]))
