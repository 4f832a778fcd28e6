"""Counts how often auto reports a direction in rows that are not independent, with the right flag and without any.

    python3 benchmarks/dependent_rows.py FIRST_SEED RUNS DESIGN...

There are 8 predictors. These designs have no signal:
    subjects:S   40 subjects with 5 rows each, which differ by noise of S standard deviations
    shuffled:S   the same in random order
    copies       60 rows, each copied 1 to 9 times, in random order
    ar:R         400 rows of autoregressions with the coefficient R
    walks        400 rows of random walks
These add an effect of B standard deviations to 500 rows of ar:0.9:
    slope:B      a straight one
    square:B     a square
"""

import subprocess
import sys

import jmh

if __name__ == "__main__":
    if len(sys.argv) < 4:
        raise SystemExit(__doc__)
    jmh.build()
    subprocess.run([*jmh.command("io.zonal.benchmarks.DependentRows"), *sys.argv[1:]], check=True)
