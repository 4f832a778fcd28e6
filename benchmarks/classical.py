"""Times sir, save and phd on 1,000,000 x 50 in Zonal and in statsmodels, in alternating rounds.

    python3 benchmarks/classical.py [--rounds N]

Both sides may use every core, and start from rows in memory. This Python needs statsmodels.
"""

import argparse
import statistics
import timeit

import jmh
import numpy as np
from statsmodels.regression.dimred import PHD, SAVE, SIR

ROWS, COLUMNS = 1_000_000, 50
PER_SLICE = ROWS // (COLUMNS + 3)


def time_statsmodels() -> dict[str, float]:
    random = np.random.default_rng(0)
    x = random.standard_normal((ROWS, COLUMNS))
    y = x[:, 0] + x[:, 1] ** 2 + random.standard_normal(ROWS)
    fits = {
        "sir": lambda: SIR(y, x).fit(slice_n=PER_SLICE),
        "save": lambda: SAVE(y, x).fit(slice_n=PER_SLICE),
        "phd": lambda: PHD(y, x).fit(resid=True),
    }
    return {name: min(timeit.repeat(fit, number=1, repeat=2)) for name, fit in fits.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    count = parser.parse_args().rounds
    jmh.build()
    rounds = [(time_statsmodels(), jmh.best_seconds("ClassicalBenchmark", "estimator")) for _ in range(count)]
    print("      statsmodels s  Zonal s  times faster (medians over rounds, and the range of the ratio)")
    for name in rounds[0][0]:
        ratios = [peer[name] / zonal[name] for peer, zonal in rounds]
        peer_s, zonal_s = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        ratio = f"{statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        print(f"{name:4}  {peer_s:13.2f}  {zonal_s:7.2f}  {ratio}")


if __name__ == "__main__":
    main()
