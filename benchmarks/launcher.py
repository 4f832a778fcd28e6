"""Runs ./zonal on arrays, or the command that ZONAL names."""

import io
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

CHECKOUT = Path(__file__).resolve().parent.parent
ZONAL = Path(os.environ.get("ZONAL", CHECKOUT / "zonal"))


def run(*arguments) -> dict:
    result = subprocess.run([ZONAL, *map(str, arguments), "--json", "--quiet"], capture_output=True, text=True)
    if result.returncode != 0:
        raise SystemExit(result.stderr)
    return json.loads(result.stdout)


def simulate(link: str, inputs: str, dimension: int, rows: int, seed: int):
    """Returns x, y and the true directions."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.npy")
        sizes = ["--dim", dimension, "--samples", rows]
        truth = run("simulate", "--link", link, "--inputs", inputs, *sizes, "--seed", seed, "--out", file)
        table = np.load(file)
    return table[:, :-1], table[:, -1], np.array(truth["directions"])


def fit(x, y, *flags) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.npy")
        np.save(file, np.column_stack([x, y]))
        return run("fit", file, *flags)


def predict(model: Path, rows: Path, *flags) -> io.StringIO:
    """Returns the CSV."""
    command = [ZONAL, "predict", model, rows, *map(str, flags)]
    return io.StringIO(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def canonical_correlations(first, second):
    """Returns those of two sets of indices, given as columns, in descending order."""
    first, second = (np.linalg.qr(indices - indices.mean(axis=0))[0] for indices in (first, second))
    return np.linalg.svd(first.T @ second, compute_uv=False)
