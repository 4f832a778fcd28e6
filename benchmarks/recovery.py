"""Runs 'zonal fit FILE', with no other flag, on hard links: as drawn, and after mixing and shifting the columns.

    python3 benchmarks/recovery.py [--seeds FIRST LAST] [--rows N...]

A run succeeds if the rank is right, no column is curved, and the least canonical correlation with the true
indices reaches the target.
"""

import argparse
import statistics

import launcher
import numpy as np

# Link, inputs, predictors, rows, target.
PROBLEMS = [
    ("sign-pattern:k=3", "gaussian", 50, 2500, 0.99),
    ("sign-pattern:k=4", "normalized", 30, 3500, 0.99),
    ("bump:noise=0.01", "gaussian", 30, 4000, 0.99),
    ("phase-retrieval", "gaussian", 100, 1000, 0.99),
    ("formula:y=g1+exp(g2)*eps", "gaussian", 20, 3000, 0.95),
    ("staircase:k=3", "gaussian", 50, 5000, 0.95),
    ("parity:k=3", "gaussian", 30, 4000, 0.95),
]


def attempt(problem, seed: int, mixed: bool) -> tuple[float, float]:
    """Returns the least canonical correlation, or 0 for a wrong rank or any curve, and the seconds of the fit."""
    x, y, truth = launcher.simulate(*problem[:4], seed)
    indices = x @ truth.T
    if mixed:
        random = np.random.default_rng(seed)
        x = x @ random.standard_normal((x.shape[1],) * 2) + 10 * random.standard_normal(x.shape[1])
    fit = launcher.fit(x, y)
    if fit["rank"] != len(truth) or fit["curvedColumns"]:
        return 0, fit["seconds"]["fit"]
    return launcher.canonical_correlations(indices, x @ np.array(fit["directions"]).T)[-1], fit["seconds"]["fit"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs=2, default=[1, 10])
    parser.add_argument("--rows", type=int, nargs="+", default=range(len(PROBLEMS)), help="which problems, from 0")
    arguments = parser.parse_args()
    seeds = range(arguments.seeds[0], arguments.seeds[1] + 1)
    print("link", "columns", "successes", "median correlation", "median seconds", sep="\t")
    for problem in (PROBLEMS[row] for row in arguments.rows):
        for mixed in (False, True):
            correlations, seconds = zip(*(attempt(problem, seed, mixed) for seed in seeds))
            successes = f"{sum(value >= problem[4] for value in correlations)} of {len(seeds)}"
            medians = f"{statistics.median(correlations):.4f}\t{statistics.median(seconds):.1f}"
            print(problem[0], "mixed" if mixed else "as drawn", successes, medians, sep="\t", flush=True)


if __name__ == "__main__":
    main()
