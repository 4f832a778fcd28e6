"""Runs the survey's methods on five seeds each, and prints two tables.

    python3 benchmarks/survey.py FIRST_SEED [ESTIMATOR_PREFIX]
"""

import csv
import itertools
import statistics
import sys
import tempfile
from pathlib import Path

import launcher

THREE_LINKS = launcher.CHECKOUT / "runner/src/test/resources/three-links.csv"
SPARSE = "sparse:link=sign:flip=0.05,nonzero=10"

# Estimators, of which all but the first are rivals; link, inputs, predictors, rows; whether the link is known.
LARGE = [
    (["amp"], "phase-retrieval", "gaussian", 1000, 1400, True),
    (["amp"], "committee", "gaussian", 100, 3000, True),
    (["amp", "spectral:degree=2"], "product", "gaussian", 500, 1000, True),
    (["blind-amp", "phd+refine"], "phase-retrieval", "gaussian", 500, 1250, False),
    (["sparse-linear", "sir:predictors=sparse", "linear"], SPARSE, "gaussian", 5000, 1000, False),
    (["filtered-pca"], "formula:y=g1^3+g1*g2^2-g2^2+g1*g2", "gaussian", 240, 9600, False),
    (["partial-trace:degree=3", "partial-trace:degree=3,phases=1"], "sign-pattern:k=3", "gaussian", 60, 8000, False),
    (["score", "linear"], "phase-retrieval", "skewed", 30, 20000, False),
    (["query-low-rank", "query-gradient"], "sparse:link=(cosine:noise=0.1),nonzero=3", "gaussian", 100, 20000, False),
    (["network:mode=reuse", "network:mode=reuse,repeats=1"], "hermite:k=3", "gaussian", 512, 25600, False),
]


def median_overlap(estimator: str, link: str, inputs: str, dimension, rows, known: bool, seed: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        grid = ["--estimator", estimator, "--link", link, "--inputs", inputs, "--dims", dimension, "--samples", rows]
        launcher.run("sweep", *grid, *["--known-link"] * known, "--seeds", 5, "--seed", seed, "--out", folder)
        with Path(folder, "runs.csv").open() as runs:
            return f"{statistics.median(float(run['overlap'] or 0) for run in csv.DictReader(runs)):.3f}"


def named(link: str, inputs: str) -> str:
    return f"`{link.removeprefix('formula:y=')}`" + ("" if inputs == "gaussian" else f", {inputs}")


def main(seed: str, prefix: str = "") -> None:
    print("| Estimator | First link | Second | Third |\n|---|---|---|---|")
    with THREE_LINKS.open() as file:
        problems = [row for row in list(csv.reader(file, delimiter="|"))[1:] if row[0].startswith(prefix)]
    for name, three in itertools.groupby(problems, key=lambda row: row[0].removesuffix(":degree=3")):
        cells = (f"{named(*row[1:3])} {median_overlap(*row[:5], row[5] == 'true', seed)}" for row in three)
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
    print("\n| Estimator | Link | `d` | `m` | Overlap | Rivals |\n|---|---|---|---|---|---|")
    for (name, *rivals), *problem in LARGE:
        if name.startswith(prefix):
            others = ", ".join(f"`{rival}` {median_overlap(rival, *problem, seed)}" for rival in rivals)
            cells = [f"`{name}`", named(*problem[:2]), *problem[2:4], median_overlap(name, *problem, seed), others]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
