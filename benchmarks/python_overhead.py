"""Times a fit of 1,000,000 x 50 through the Python package and on the command line, each from start to exit.

    python benchmarks/python_overhead.py ROUNDS ESTIMATOR...

Run it with a Python that has the package. Both read the same .npy file. Python's time is also given without its imports,
which a notebook has behind it.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LAUNCHER = str(Path(__file__).parent.parent / "zonal")
PROGRAM = """
import sys, numpy, zonal
table = numpy.load(sys.argv[1])
print(zonal.ZonalRegressor(estimator=sys.argv[2]).fit(table[:, :-1], table[:, -1]).report_)
"""


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    print("| Estimator | Command line | Python | Ratio | Without the imports |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        rows = f"{folder}/rows.npy"
        seconds(
            [LAUNCHER, "simulate", "--link", "tanh:noise=0.1", "--dim", "50", "--samples", "1000000", "--out", rows]
        )
        for estimator in sys.argv[2:]:
            commands = [
                [LAUNCHER, "fit", rows, "--estimator", estimator, "--model", f"{folder}/model.json"],
                [sys.executable, "-c", PROGRAM, rows, estimator],
                [sys.executable, "-c", "import zonal"],
            ]
            rounds = [[seconds(command) for command in commands] for _ in range(int(sys.argv[1]))]
            line, python, imports = (statistics.median(times) for times in zip(*rounds))
            ratios = f"{python / line:.2f} | {(python - imports) / line:.2f}"
            print(f"| `{estimator}` | {line:.1f} s | {python:.1f} s | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
