"""Fits a file that is many times the heap, and compares the result with a fit in memory.

    python3 benchmarks/out_of_core.py HEAP_MB ROWS csv|npy [ESTIMATOR...]

The rows have 50 predictors, so each takes 408 bytes as an array. It fails if a result differs, or a file is left behind.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ZONAL = Path(__file__).resolve().parent.parent / "zonal"
LINK = "formula:y=tanh(g)+g^2/2+(g*(abs(g)-1.17741)>0)+0.1*eps"


def zonal(options: str, *arguments, **more) -> subprocess.CompletedProcess:
    command = [ZONAL, *map(str, arguments)]
    return subprocess.run(command, env={**os.environ, "JAVA_OPTS": options}, capture_output=True, text=True, **more)


def directions(result: subprocess.CompletedProcess) -> list[list[float]]:
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["directions"]


def full_disk() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))


def main(heap: str, rows: str, kind: str, *estimators: str) -> None:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as scratch:
        file, model, out = (Path(folder, name) for name in (f"rows.{kind}", "model.json", "out.csv"))
        small = f"-Xmx{heap}m -Djava.io.tmpdir={scratch}"
        truth = directions(
            zonal("", "simulate", "--link", LINK, "--dim", 50, "--samples", rows, "--out", file, "--json")
        )
        print(f"{file.stat().st_size / int(heap) / 2**20:.1f} times the heap")
        for estimator in estimators or ("sir", "spectral", "unfolding", "auto"):
            fit = ["fit", file, "--estimator", estimator, "--json"]
            start = time.monotonic()
            found = directions(zonal(small, *fit, *["--model", model] * (estimator == "auto")))
            seconds = time.monotonic() - start
            expected = truth if estimator == "auto" else directions(zonal("", *fit))
            cosine = abs(sum(a * b for a, b in zip(found[0], expected[0])))
            print(f"{estimator}\t{seconds:.1f} s\tcosine {cosine:.7f}", flush=True)
            assert len(found) == 1 and cosine > 0.9999

        if model.exists():
            assert zonal(small, "predict", model, file, "--out", out).returncode == 0
            assert sum(1 for _ in out.open()) == int(rows) + 1
            out.unlink()
            refused = zonal(small, "predict", model, file, "--out", out, preexec_fn=full_disk)
            assert refused.returncode == 2 and "cannot write" in refused.stderr, refused.stderr
            model.unlink()
        refused = zonal(small, "fit", file, "--model", model, preexec_fn=full_disk)
        assert refused.returncode == 2 and "make room" in refused.stderr, refused.stderr
        assert not os.listdir(scratch) and len(os.listdir(folder)) == 2, "a file was left behind"


if __name__ == "__main__":
    if len(sys.argv) < 4:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
