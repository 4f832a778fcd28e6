"""Runs the methods of docs/survey.md on ten seeds each, and prints its table.

    python3 benchmarks/survey.py FIRST_SEED [ESTIMATOR_PREFIX]
"""

import csv
import statistics
import sys
import tempfile
from pathlib import Path

import launcher

SPARSE = "sparse:link=sign:flip=0.05,nonzero=10"
CUBIC = "formula:y=g1^3+g1*g2^2-g2^2+g1*g2"

# Estimators, of which all but the first are rivals; link, inputs, predictors, rows, target; whether the link is known.
PROBLEMS = [
    (["amp"], "phase-retrieval", "gaussian", 1000, 1400, 0.99, True),
    (["amp"], "product", "gaussian", 300, 900, 0.95, True),
    (["spectral:degree=2"], "product", "gaussian", 500, 1000, 0.3, True),
    (["sparse-linear", "linear"], SPARSE, "gaussian", 5000, 1000, 0.9, False),
    (["sir:predictors=sparse"], SPARSE, "gaussian", 5000, 1000, 0.9, False),
    (["auto"], SPARSE, "gaussian", 5000, 1000, 0.9, False),
    (["phd"], "convex-body", "gaussian", 20, 2000, 0.95, False),
    (["gradient-iteration"], "hermite:k=3", "gaussian", 30, 20000, 0.95, False),
    (["two-timescale"], "staircase", "gaussian", 30, 5000, 0.95, False),
    (["filtered-pca"], CUBIC, "gaussian", 30, 1200, 0.95, False),
    (["filtered-pca"], CUBIC, "gaussian", 240, 9600, 0.95, False),
    (["score", "linear"], "relu", "skewed", 30, 20000, 0.99, False),
    (["score", "linear"], "phase-retrieval", "skewed", 30, 20000, 0.95, False),
    (["hermite-penalty"], "formula:y=sin(g1)+g1*g2", "uniform", 20, 2000, 0.95, False),
    (["query-gradient"], "staircase", "gaussian", 100, 10000, 0.95, False),
    (["network:mode=one-step", "phd"], "product", "gaussian", 30, 20000, 0.95, False),
    (["network:mode=layer-wise"], "staircase", "gaussian", 30, 10000, 0.95, False),
    (["network:mode=shared"], "phase-retrieval", "gaussian", 30, 5000, 0.95, False),
    (["network:mode=langevin"], "parity:k=2", "gaussian", 30, 5000, 0.95, False),
    (["network:mode=sgd"], "parity:k=2", "gaussian", 30, 5000, 0.95, False),
    (["network:mode=reuse", "network:mode=reuse,repeats=1"], "hermite:k=3", "gaussian", 1024, 51200, 0.9, False),
]


def overlaps(estimator: str, problem, seed: str) -> list[float]:
    _, link, inputs, dimension, rows, _, known = problem
    with tempfile.TemporaryDirectory() as folder:
        grid = ["--estimator", estimator, "--link", link, "--inputs", inputs, "--dims", dimension, "--samples", rows]
        launcher.run("sweep", *grid, *["--known-link"] * known, "--seeds", 10, "--seed", seed, "--out", folder)
        with Path(folder, "runs.csv").open() as runs:
            return [float(run["overlap"] or 0) for run in csv.DictReader(runs)]


def main(seed: str, prefix: str = "") -> None:
    print("| Estimator | Link | `d` | `m` | Median | Runs at the target | Rival |\n|---|---|---|---|---|---|---|")
    for problem in PROBLEMS:
        (name, *rivals), link, inputs, dimension, rows, target, _ = problem
        if name.startswith(prefix):
            found = overlaps(name, problem, seed)
            others = ", ".join(f"`{rival}` {statistics.median(overlaps(rival, problem, seed)):.3f}" for rival in rivals)
            law = "" if inputs == "gaussian" else f", {inputs}"
            scores = f"{statistics.median(found):.3f} | {sum(value >= target for value in found)} at {target}"
            print(f"| `{name}` | `{link}`{law} | {dimension} | {rows} | {scores} | {others} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
