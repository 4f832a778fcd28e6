"""Times the degree-4 contraction in JMH and in NumPy, in alternating rounds, one thread each.

    python3 benchmarks/contraction.py NUMPY_BASELINE.py [--rounds N]

The baseline prints one JSON line per dimension, with "d" and "seconds" (its best of nine runs).
It runs on this Python, which therefore needs NumPy and SciPy. JAVA_HOME and JAVA_OPTS are honoured.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

import jmh


def time_zonal() -> dict[int, float]:
    return {int(d): seconds for d, seconds in jmh.best_seconds("ContractionBenchmark", "dimension").items()}


def time_numpy(baseline: Path) -> dict[int, float]:
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.run([sys.executable, baseline], env=environment, stdout=subprocess.PIPE, check=True)
    return {run["d"]: run["seconds"] for run in map(json.loads, output.stdout.splitlines())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    jmh.build()
    rounds = [(time_numpy(arguments.baseline), time_zonal()) for _ in range(arguments.rounds)]
    print("   d  NumPy ms  Zonal ms  times faster (medians over rounds, and the range of the ratio)")
    for d in sorted(rounds[0][1]):
        ratios = [numpy[d] / zonal[d] for numpy, zonal in rounds]
        numpy_ms, zonal_ms = (1000 * statistics.median(pair[side][d] for pair in rounds) for side in (0, 1))
        ratio = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"{d:4}  {numpy_ms:8.1f}  {zonal_ms:8.1f}  {ratio}")


if __name__ == "__main__":
    main()
