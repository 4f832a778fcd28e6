"""Fits and scores a file with text and gaps that is many times the heap, and compares with a fit in memory.

    python3 benchmarks/coded_out_of_core.py HEAP_MB ROWS [ESTIMATOR]

Beside numbers with gaps, it has a category, a column with 100,000 levels, and a remark that differs in every row.
"""

import json
import math
import random
import sys
import tempfile
import time
from pathlib import Path

from out_of_core import directions, zonal

NUMBERS = 8


def write(file: Path, rows: int) -> None:
    draw = random.Random(1)
    with file.open("w") as out:
        print(*(f"x{j}" for j in range(NUMBERS)), "site", "shop", "remark", "y", sep=",", file=out)
        for row in range(rows):
            x = [draw.gauss(0, 1) for _ in range(NUMBERS)]
            site = draw.randrange(6)
            y = math.tanh(x[0] - x[1] + site / 3) + draw.gauss(0, 0.1)
            cells = ["" if j % 4 == 1 and draw.random() < 0.1 else f"{value:.6f}" for j, value in enumerate(x)]
            shop = int(100_000 ** draw.random())
            print(*cells, f"site{site}", f"shop{shop}", f"seen on round {row}", f"{y:.6f}", sep=",", file=out)


def main(heap: str, rows: str, estimator: str = "sir") -> None:
    with tempfile.TemporaryDirectory() as folder:
        file, model, out = (Path(folder, name) for name in ("rows.csv", "model.json", "out.csv"))
        write(file, int(rows))
        fit = ["fit", file, "--estimator", estimator, "--missing", "fill", "--json"]
        start = time.monotonic()
        result = zonal(f"-Xmx{heap}m", *fit, "--model", model)
        seconds = time.monotonic() - start
        cosine = sum(a * b for a, b in zip(directions(result)[0], directions(zonal("", *fit))[0], strict=True))
        print(f"{file.stat().st_size / int(heap) / 2**20:.1f} times the heap\t{seconds:.1f} s\tcosine {cosine:.7f}")
        assert cosine > 0.9999 and json.loads(result.stdout)["rows"] == int(rows)

        assert zonal(f"-Xmx{heap}m", "predict", model, file, "--out", out).returncode == 0
        assert sum(line != '""\n' for line in out.open()) == int(rows) + 1


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
