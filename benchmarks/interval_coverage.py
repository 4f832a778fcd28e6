"""Measures how often 90% intervals hold new rows of y = g1 + exp(g2) noise, after a fit to 3,000 rows of 10 columns.

    python3 benchmarks/interval_coverage.py SEED...

The noisiest quarter is that of the largest g2. For real tables, see table_scores.py.
"""

import sys
import tempfile
from pathlib import Path

import launcher
import numpy as np

FITTED, TESTED, COLUMNS = 3000, 20_000, 10


def run(seed: int) -> str:
    random = np.random.default_rng(seed)
    x = random.standard_normal((FITTED + TESTED, COLUMNS))
    g = x @ np.linalg.qr(random.standard_normal((COLUMNS, 2)))[0]
    y = g[:, 0] + np.exp(g[:, 1]) * random.standard_normal(len(x))
    with tempfile.TemporaryDirectory() as folder:
        model, rows = Path(folder, "model.json"), Path(folder, "new.npy")
        launcher.fit(x[:FITTED], y[:FITTED], "--model", model, "--seed", seed)
        np.save(rows, x[FITTED:])
        predicted = launcher.predict(model, rows, "--interval", 0.9)
    _, lower, upper = np.loadtxt(predicted, delimiter=",", skiprows=1, unpack=True)
    covered = (lower <= y[FITTED:]) & (y[FITTED:] <= upper)
    quiet, *_, noisy = np.array_split(np.argsort(g[FITTED:, 1]), 4)
    return (
        f"{seed}\tall {covered.mean():.3f}\tnoisiest {covered[noisy].mean():.3f}\tquietest {covered[quiet].mean():.3f}"
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    for seed in sys.argv[1:]:
        print(run(int(seed)), flush=True)
