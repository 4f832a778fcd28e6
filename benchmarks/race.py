"""Races Zonal against its peers in alternating rounds, checks that their answers agree, and prints the ratios.

    benchmarks/run [--rounds N] [--shared DIR] [RACE...]

JAVA_HOME and JAVA_OPTS are honoured, and ZONAL names another command for the whole processes. Run it on a quiet machine.
"""

import argparse
import itertools
import json
import math
import os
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
from threadpoolctl import threadpool_info, threadpool_limits

RANDOM = np.random.default_rng(0)
PROGRAMS = Path(__file__).with_name("peer_programs.py")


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
    for d, target in ((32, 2), (64, 2.5), (128, 2), (256, 1.5)):
        zonal, moment, v = noise(folder, d, 2**23 // d)
        yield f"contraction, d={d}", target, timed(lambda: peers.packed(moment.times(v)), 9), zonal(
            "contraction"
        ), 0.9999


def rate(folder: Path, _):
    """The peer's time is what sgemm would take for the useful multiply-adds, without the padding of Zonal's tiles."""
    square = RANDOM.standard_normal((2048, 2048), dtype=np.float32)
    # Its best time so far, as a slow moment of sgemm would flatter Zonal.
    sgemm = itertools.accumulate((timed(lambda: square @ square, 5)()[0] for _ in itertools.count()), min)
    for d in (64, 128, 256):
        for work, rows, per_row in (
            ("contraction", 2**23 // d, d * (d + 1)),
            ("packed", 2**24 // d, math.comb(d + 2, 3)),
            # Each pair of rows takes two products of length d.
            ("pairs", 12288, 12288 * d),
        ):
            share, zonal = rows * per_row / 2048**3, noise(folder, d, rows)[0]
            yield f"sgemm rate, {work}, d={d}", 0.6, lambda: (next(sgemm) * share, ()), zonal(work), 0


def classical(folder: Path, _):
    x, y, _ = launcher.simulate("formula:y=g+g^2+eps", "gaussian", 50, 1_000_000, 1)
    zonal = store(folder, x, y)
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


def process(*command):
    """Returns a side that runs a Python program from start to exit, on two threads."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "2"}
    return timed(lambda: json.loads(subprocess.check_output([sys.executable, *command], env=environment)))


def whole_fit(*arguments):
    return timed(lambda: launcher.run("fit", *arguments, "--threads", 2)["directions"][0])


def whole_quartic(folder: Path, arguments):
    file = folder / "rows.npy"
    sizes = ["--dim", 100, "--samples", 200_000, "--seed", 1]
    launcher.run("simulate", "--link", "sign-pattern:k=4", "--inputs", "normalized", *sizes, "--out", file)
    zonal = whole_fit(file, "--estimator", "unfolding:degree=4", "--transform", "identity")
    baseline = process(arguments.shared / "peers/numpy_baseline.py", file)

    def peer():
        seconds, printed = baseline()
        return seconds, printed["direction"]

    yield "degree-4 fit, whole process", 1.6, peer, zonal, 0.999


def whole_sir(folder: Path, _):
    for rows, target in ((1_000_000, 6), (200, 1)):
        file, d = folder / f"{rows}.npy", min(50, rows // 20)
        launcher.run("simulate", "--link", "formula:y=g+g^2+eps", "--dim", d, "--samples", rows, "--out", file)
        peer, zonal = process(PROGRAMS, "sir", file), whole_fit(file, "--estimator", "sir")
        yield f"sir, {rows} x {d}, whole process", target, peer, zonal, 0.99


def whole_auto(folder: Path, arguments):
    for name in ("abalone", "naca", "tecator", "kin8nm", "concrete"):
        file = arguments.shared / f"data/{name}.csv"
        peer, zonal = process(PROGRAMS, "boost", file, folder / "trees"), whole_fit(file, "--model", folder / "model")
        yield f"auto, {name}, whole process", 0.8, peer, zonal, 0


def whole_predict(folder: Path, arguments):
    file, rows = arguments.shared / "data/concrete.csv", folder / "rows.csv"
    pandas.read_csv(file).iloc[:200, :-1].to_csv(rows, index=False)
    process(PROGRAMS, "boost", file, folder / "trees")()
    launcher.run("fit", file, "--model", folder / "model")
    zonal = timed(lambda: [float(line) for line in list(launcher.predict(folder / "model", rows))[1:]])
    yield "predict, 200 rows, whole process", 3, process(PROGRAMS, "predict", folder / "trees", rows), zonal, 0.99


def million(folder: Path):
    """Returns rows whose target has a curve, an interaction and noise."""
    x, y, _ = launcher.simulate("formula:y=g1+sin(2*g2)+0.5*g1*g3,noise=0.5", "gaussian", 20, 1_000_000, 1)
    np.save(folder / "rows.npy", np.column_stack([x, y]))
    return x, y


def whole_large_auto(folder: Path, _):
    million(folder)
    file = folder / "rows.npy"
    zonal = whole_fit(file, "--model", folder / "model")
    yield "auto, 1,000,000 x 20, whole process", 1, process(PROGRAMS, "catboost", file), zonal, 0


def whole_large_predict(folder: Path, _):
    x, y = million(folder)
    table = pandas.DataFrame(x).add_prefix("x")
    table.to_csv(folder / "rows.csv", index=False, float_format="%.6g")
    table.assign(y=y).head(20_000).to_csv(folder / "some.csv", index=False)
    process(PROGRAMS, "boost", folder / "some.csv", folder / "trees")()
    launcher.run("fit", folder / "some.csv", "--model", folder / "model")

    def written(side, file: Path):
        return lambda: (side()[0], pandas.read_csv(file)["prediction"])

    peer = process(PROGRAMS, "write_predictions", folder / "trees", folder / "rows.csv", folder / "theirs.csv")
    zonal = timed(lambda: launcher.predict(folder / "model", folder / "rows.csv", "--out", folder / "ours.csv"))
    # The two models differ, so their predictions agree only roughly.
    sides = written(peer, folder / "theirs.csv"), written(zonal, folder / "ours.csv")
    yield "predict, 1,000,000 rows, whole process", 1.5, *sides, 0.8


WHOLE = (whole_quartic, whole_sir, whole_auto, whole_large_auto, whole_predict, whole_large_predict)
RACES = {race.__name__: race for race in (*WHOLE, contraction, rate, classical, sgd, csv, threads, twins)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--shared", type=Path, default=jmh.ROOT.parent / "shared", help="the reference data")
    parser.add_argument("races", nargs="*", choices=RACES)
    arguments = parser.parse_args()
    if not set(arguments.races or RACES) <= {race.__name__ for race in WHOLE}:
        jmh.build()
    kernels = {
        f"OpenBLAS {pool['version']}, {pool['architecture']}" for pool in threadpool_info() if "architecture" in pool
    }
    print("The peers' kernels:", "; ".join(sorted(kernels)))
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
