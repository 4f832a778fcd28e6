"""Measures the false discovery rate and the power of the columns that 'zonal fit' selects.

    python3 benchmarks/column_tests.py FIRST_SEED RUNS [--correlation R] [--noise S] [--skewed]

There are 1,000 rows of 30 normal columns, and columns k apart have the correlation R^k. Five of them, drawn anew in each
run, act through two indices: y = tanh(2 g1) + g2^2 / 2 + S noise. With --skewed, the file holds their exponentials.
"""

import argparse

import launcher
import numpy as np

ROWS, COLUMNS = 1000, 30


def run(seed: int, correlation: float, noise: float, skewed: bool) -> tuple[float, float]:
    random = np.random.default_rng(seed)
    covariance = correlation ** np.abs(np.subtract.outer(range(COLUMNS), range(COLUMNS)))
    x = random.multivariate_normal(np.zeros(COLUMNS), covariance, ROWS)
    active = random.choice(COLUMNS, 5, replace=False)
    first, second = (index / index.std() for index in (x[:, active[:3]].sum(axis=1), x[:, active[3:]].sum(axis=1)))
    y = np.tanh(2 * first) + second**2 / 2 + noise * random.standard_normal(ROWS)
    fit = launcher.fit(np.exp(x) if skewed else x, y, "--seed", seed, "--spectrum", 0)
    selected = {j for j, column in enumerate(fit["columns"]) if column.get("selected")}
    return len(selected - set(active)) / max(1, len(selected)), len(selected & set(active)) / len(active)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", type=int)
    parser.add_argument("runs", type=int)
    parser.add_argument("--correlation", type=float, default=0.7)
    parser.add_argument("--noise", type=float, default=0.5)
    parser.add_argument("--skewed", action="store_true")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.runs)
    rate, power = np.mean([run(seed, given.correlation, given.noise, given.skewed) for seed in seeds], axis=0)
    print(f"false discovery rate {rate:.3f}, power {power:.3f}, over {given.runs} runs")


if __name__ == "__main__":
    main()
