"""Races Zonal against its peers in alternating rounds, checks that their answers agree, and prints the ratios.

    benchmarks/run [--rounds N] [--ais AIS.csv] [RACE...]

JAVA_HOME and JAVA_OPTS are honoured. Run it on a quiet machine.
"""

import argparse
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import jmh
import launcher
import numpy as np
import pandas
import peers
from threadpoolctl import threadpool_limits

RANDOM = np.random.default_rng(0)
SMALL_FIT = """
import sys, pandas
from statsmodels.regression.dimred import SIR
table = pandas.read_csv(sys.argv[1])
print(SIR(table.pop("LBM"), table).fit(slice_n=len(table) // 11).params.iloc[:, 0].tolist())
"""
LARGE_FIT = """
import os, sys
os.environ["OPENBLAS_NUM_THREADS"] = "2"
import numpy, peers
table = numpy.load(sys.argv[1])
print(peers.Quartic(table[:, :-1], table[:, -1] - table[:, -1].mean()).direction().tolist())
"""


def timed(work, runs: int = 1, threads: int = 1):
    """Returns a side that gives its best time, and its answer."""

    def once():
        start = time.perf_counter()
        answer = work()
        return time.perf_counter() - start, answer

    def side():
        with threadpool_limits(threads):
            return min((once() for _ in range(runs)), key=lambda run: run[0])

    return side


def cold(key: str, *arguments):
    """Returns a side that runs a new process, and gives one of the times that it reports."""

    def side():
        fit = launcher.run("fit", *arguments, "--threads", 2)
        return fit["seconds"][key], fit["directions"][0]

    return side


def cosine(first, second) -> float:
    return abs(np.dot(first, second)) / np.linalg.norm(first) / np.linalg.norm(second)


def store(folder: Path, x, y):
    np.column_stack([x, y]).tofile(folder / "rows")
    return lambda work, threads=1, flags=jmh.VECTOR: lambda: jmh.best(work, folder, x.shape[1], threads, flags)


def noise(folder: Path, d: int, rows: int):
    x, y = RANDOM.standard_normal((rows, d)), RANDOM.standard_normal(rows)
    v = peers.traceless(RANDOM.standard_normal((d, d)))
    peers.packed(v).tofile(folder / "vector")
    return store(folder, x, y), peers.Quartic(x, y), v


# Each race yields a name, a target, the peer's side, Zonal's side, and the least cosine between their answers.


def contraction(folder: Path, _):
    for d in (32, 50, 64, 128, 256):
        zonal, moment, v = noise(folder, d, 2**23 // d)
        yield f"contraction, d={d}", 1.5, timed(lambda: peers.packed(moment.times(v)), 9), zonal("contraction"), 0.9999


def tiled(side: int) -> int:
    """Returns the multiply-adds that tiles of six columns spend on a triangle, for each row."""
    return sum(6 * end for end in range(side, 0, -6))


def rate(folder: Path, _):
    """The peer's time is what sgemm would take for the multiply-adds that Zonal's tiles and polynomials execute."""
    square = RANDOM.standard_normal((2048, 2048), dtype=np.float32)
    # Its best time so far, as a slow moment of sgemm would flatter Zonal.
    sgemm = itertools.accumulate((timed(lambda: square @ square, 5)()[0] for _ in itertools.count()), min)
    for d in (64, 128, 256):
        for work, rows, per_row in (
            ("contraction", 2**23 // d, 2 * tiled(d)),
            ("packed", 2**24 // d, sum(tiled(side) for side in range(1, d + 1))),
            # Blocks of 512 rows meet once. A pair takes two products of length d, and 10 steps of two in its polynomials.
            ("pairs", 12288, (12288 + 512) / 2 * (2 * d + 20)),
        ):
            share, zonal = rows * per_row / 2048**3, noise(folder, d, rows)[0]
            yield f"sgemm rate, {work}, d={d}", 0.65, lambda: (next(sgemm) * share, ()), zonal(work), 0


def fit(folder: Path, _):
    x, y, _ = launcher.simulate("sign-pattern:k=4", "normalized", 100, 200_000, 1)
    np.save(folder / "rows.npy", np.column_stack([x, y]))
    zonal = cold("fit", folder / "rows.npy", "--estimator", "unfolding:degree=4", "--transform", "identity")
    yield "degree-4 fit, seconds.fit of a cold process", 2, timed(
        lambda: peers.Quartic(x, y - y.mean()).direction(), 1, 2
    ), zonal, 0.999
    python = [sys.executable, "-c", LARGE_FIT, folder / "rows.npy"]
    peer = timed(lambda: json.loads(subprocess.check_output(python, cwd=Path(__file__).parent)))
    yield "the same, whole process", 0, peer, timed(lambda: zonal()[1]), 0.999


def classical(folder: Path, _):
    x, y, _ = launcher.simulate("formula:y=g+g^2+eps", "gaussian", 50, 1_000_000, 1)
    zonal = store(folder, x, y)
    peers.classical("sir", x[:1000], y[:1000])  # The import is not part of the race.
    for name in ("sir", "save", "phd"):
        yield name, 10, timed(lambda: peers.classical(name, x, y), 1, 2), zonal(name, 2), 0.9999


def sgd(folder: Path, _):
    x, y, _ = launcher.simulate("sign-pattern:k=3", "normalized", 64, 300_000, 1)
    yield "sgd", 10, timed(lambda: peers.online_sgd(x, y)), store(folder, x, y)("sgd"), 0.95


def csv(folder: Path, _):
    file = folder / "rows.csv"
    launcher.run("simulate", "--link", "linear", "--dim", 50, "--samples", 200_000, "--out", file)

    def read():
        seconds, table = timed(lambda: pandas.read_csv(file).to_numpy(), 1, 2)()
        return seconds, np.linalg.lstsq(table[:, :-1], table[:, -1])[0]

    yield f"reading {file.stat().st_size // 10**6} MB of CSV", 1, read, cold(
        "read", file, "--estimator", "linear"
    ), 0.9999


def threads(folder: Path, _):
    zonal = noise(folder, 128, 2**17)[0]
    yield "two threads, against one", 1.8, zonal("contraction"), zonal("contraction", 2), 0.9999


def twins(folder: Path, _):
    for work, rows in (("contraction", 2**16), ("packed", 2**15), ("pairs", 4096)):
        zonal = noise(folder, 64, rows)[0]
        for width, target in ((16, 1), (32, 1), (64, 4)):
            flag = f"-XX:MaxVectorSize={width}"
            name = f"vector against scalar, {work}, up to {8 * width} bits"
            yield name, target, zonal(work, 1, [flag]), zonal(work, 1, [*jmh.VECTOR, flag]), 0.9999


def start(_, arguments):
    file = arguments.ais
    python = [sys.executable, "-c", SMALL_FIT, file]
    x = pandas.read_csv(file).drop(columns="LBM")
    x -= x.mean()
    peer = timed(lambda: x @ json.loads(subprocess.check_output(python)), 3)
    zonal = timed(lambda: x @ launcher.run("fit", file, "--target", "LBM", "--estimator", "sir")["directions"][0], 3)
    yield "sir on a small file, whole process", 1, peer, zonal, 0.99


RACES = {race.__name__: race for race in (contraction, rate, fit, classical, sgd, csv, threads, twins, start)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--ais", default=jmh.ROOT.parent / "shared/data/ais-log.csv", help="the athletes' table")
    parser.add_argument("races", nargs="*", choices=RACES)
    arguments = parser.parse_args()
    jmh.build()
    print("race", "peer s", "Zonal s", "ratio", "range", "target", sep="\t")
    for race in arguments.races or RACES:
        with tempfile.TemporaryDirectory() as folder:
            for name, target, peer, zonal, agreement in RACES[race](Path(folder), arguments):
                rounds = [(*peer(), *zonal()) for _ in range(arguments.rounds)]
                if agreement and not cosine(rounds[0][1], rounds[0][3]) >= agreement:
                    raise SystemExit(f"{name}: the answers have a cosine of {cosine(rounds[0][1], rounds[0][3])}")
                ratios = [theirs / ours for theirs, _, ours, _ in rounds]
                ratio = statistics.median(ratios)
                times = (f"{statistics.median(run[side] for run in rounds):.4f}" for side in (0, 2))
                verdict = f"{target or 'none'}{'' if ratio >= target else ', missed'}"
                print(
                    name,
                    *times,
                    f"{ratio:.2f}",
                    f"{min(ratios):.2f} to {max(ratios):.2f}",
                    verdict,
                    sep="\t",
                    flush=True,
                )


if __name__ == "__main__":
    main()
