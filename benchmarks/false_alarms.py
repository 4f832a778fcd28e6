"""Counts how often auto reports a direction in 200 runs with the target shuffled.

    python3 benchmarks/false_alarms.py FIRST_SEED SOURCE...

A source is an input law, for 500 rows of 10 predictors, or a numeric CSV file with a header and the target last.
"""

import subprocess
import sys

import jmh

if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    jmh.build()
    subprocess.run([*jmh.command("io.zonal.benchmarks.FalseAlarms"), *sys.argv[1:]], check=True)
