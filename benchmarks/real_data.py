"""Scores estimators on four public tables, at ranks 1 and 2.

    python3 benchmarks/real_data.py FOLDER ESTIMATOR... [--seeds FIRST LAST]

Every fourth row is held out. The score is the R^2 on those rows of distance-weighted nearest neighbours along the
standardised indices, with the root of the number of training rows as the number of neighbours.
"""

import argparse
from pathlib import Path

import launcher
import numpy as np

TABLES = ["concrete", "airfoil", "abalone-numeric", "kin8nm"]


def score(table, estimator: str, rank: int, seed: int) -> float:
    x, y = table[:, :-1], table[:, -1]
    test = np.arange(len(y)) % 4 == 3
    fit = launcher.fit(x[~test], y[~test], "--estimator", estimator, "--rank", rank, "--seed", seed)
    indices = x @ np.array(fit["directions"]).T
    indices /= indices[~test].std(axis=0)
    distances = np.linalg.norm(indices[test, None] - indices[None, ~test], axis=2)
    nearest = np.argsort(distances, axis=1)[:, : round(np.sqrt((~test).sum()))]
    weights = 1 / np.maximum(np.take_along_axis(distances, nearest, axis=1), 1e-12)
    predicted = (weights * y[~test][nearest]).sum(axis=1) / weights.sum(axis=1)
    return 1 - np.mean((predicted - y[test]) ** 2) / y[test].var()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("estimators", nargs="+")
    parser.add_argument("--seeds", type=int, nargs=2, default=[0, 0])
    arguments = parser.parse_args()
    seeds = range(arguments.seeds[0], arguments.seeds[1] + 1)
    tables = [np.loadtxt(arguments.folder / f"{name}.csv", delimiter=",", skiprows=1) for name in TABLES]
    print("estimator", "rank", *TABLES, "mean", sep="\t")
    for estimator in arguments.estimators:
        for rank in (1, 2):
            scores = [np.mean([score(table, estimator, rank, seed) for seed in seeds]) for table in tables]
            print(estimator, rank, *(f"{value:.3f}" for value in [*scores, np.mean(scores)]), sep="\t", flush=True)


if __name__ == "__main__":
    main()
