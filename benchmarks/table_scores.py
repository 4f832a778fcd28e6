"""Scores the saved model of 'zonal fit', or a peer, on rows that the fit never saw.

    python3 benchmarks/table_scores.py SUITE.json [NAME...] [--model zonal|catboost|ebm] [--shuffle SEED]

The suite gives each table's "file", with the target last, and whether it has "classes". Rows are shuffled and dealt into
quarters, which are tested in turn until 800 rows have been. A table marked "turned" is fitted to the quarter instead.
The score is the share of a constant's squared error, or log loss, that is removed. "claimed" is the same share by the
fit's own 'heldOut', and "covered" the share of the rows within their 90% interval or plausible classes. Seconds are
those of the whole slowest process. It needs pandas, and a peer its own package.
"""

import argparse
import json
import math
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import launcher
import numpy as np
import pandas as pd

ENOUGH_TESTED = 800
LEAST_CHANCE = 1e-6
LEVEL = 0.9


@dataclass
class Split:
    train: pd.DataFrame
    test: pd.DataFrame
    has_classes: bool

    def target(self, rows: pd.DataFrame) -> np.ndarray:
        return rows.iloc[:, -1].to_numpy(str if self.has_classes else float)

    def constant(self) -> np.ndarray:
        y = self.target(self.train)
        return np.unique(y, return_counts=True)[1] / len(y) if self.has_classes else np.array([y.mean()])

    def loss(self, predicted: np.ndarray) -> float:
        """Takes each tested row's mean, or its chance of each class in sorted order."""
        y = self.target(self.test)
        predicted = np.broadcast_to(predicted, (len(y), len(self.constant())))
        if not self.has_classes:
            return np.sum((y - predicted[:, 0]) ** 2)
        is_true = y[:, None] == np.unique(self.target(self.train))
        return -np.sum(np.log(np.clip((predicted * is_true).sum(axis=1), LEAST_CHANCE, 1)))


def splits(file: Path, entry: dict, seed: int) -> Iterator[Split]:
    rows = pd.read_csv(file, na_values=["NA", ""], keep_default_na=False)
    rows = rows.dropna(subset=rows.columns[-1])
    rows = rows.take(np.random.default_rng(seed).permutation(len(rows)))
    for first in range(min(4, math.ceil(4 * ENOUGH_TESTED / len(rows)))):
        parts = [rows.drop(rows.index[first::4]), rows.iloc[first::4]]
        yield Split(*(reversed(parts) if entry.get("turned") else parts), entry.get("classes", False))


def zonal(split: Split) -> tuple[np.ndarray, dict]:
    with tempfile.TemporaryDirectory() as folder:
        train, test, model = (Path(folder, name) for name in ("train.csv", "test.csv", "model.json"))
        split.train.to_csv(train, index=False)
        split.test.iloc[:, :-1].to_csv(test, index=False)
        flags = ["--categorical", split.train.columns[-1]] if split.has_classes else []
        start = time.perf_counter()
        fit = launcher.run("fit", train, "--model", model, *flags)
        seconds = time.perf_counter() - start
        out = pd.read_csv(launcher.predict(model, test, "--interval", LEVEL), dtype={"plausible": str})
    predicted = (out.iloc[:, 1:-1] if split.has_classes else out[["prediction"]]).to_numpy(float)
    if np.isnan(predicted).any():
        raise SystemExit("a row was not scored")
    shares, held = split.constant(), fit["heldOut"]
    claimed = 1 + held["logLoss"] / np.sum(shares * np.log(shares)) if split.has_classes else held["r2"]
    facts = {"claimed": claimed, "rank": fit["rank"], "curved": len(fit["curvedColumns"]), "seconds": seconds}
    return predicted, {**facts, "covered": coverage(split, out)}


def coverage(split: Split, out: pd.DataFrame) -> float:
    y = split.target(split.test)
    if split.has_classes:
        return np.mean([actual in plausible.split("|") for actual, plausible in zip(y, out.plausible)])
    return np.mean((out.lower <= y) & (y <= out.upper))


def peer(split: Split, name: str) -> np.ndarray:
    """Both peers have fewer bins or bags than by default, to run on one core."""
    words = list(split.train.iloc[:, :-1].select_dtypes(exclude="number"))
    if name == "catboost":
        from catboost import CatBoostClassifier, CatBoostRegressor

        settings = {"cat_features": words, "border_count": 64, "one_hot_max_size": 100, "thread_count": 1}
        kind = CatBoostClassifier if split.has_classes else CatBoostRegressor
        model = kind(verbose=0, allow_writing_files=False, **settings)
    else:
        from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

        kind = ExplainableBoostingClassifier if split.has_classes else ExplainableBoostingRegressor
        model = kind(outer_bags=2, n_jobs=1)
    train, test = (
        rows.iloc[:, :-1].fillna(dict.fromkeys(words, "")).astype(dict.fromkeys(words, str))
        for rows in (split.train, split.test)
    )
    model.fit(train, split.target(split.train))
    return model.predict_proba(test) if split.has_classes else model.predict(test)[:, None]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--model", choices=["zonal", "catboost", "ebm"], default="zonal")
    parser.add_argument("--shuffle", type=int, default=0)
    arguments = parser.parse_args()
    suite = json.loads(arguments.suite.read_text())
    results = {}
    for name in arguments.names or suite:
        cuts = list(splits(arguments.suite.parent / suite[name]["file"], suite[name], arguments.shuffle))
        runs = [zonal(cut) if arguments.model == "zonal" else (peer(cut, arguments.model), {}) for cut in cuts]
        left = sum(cut.loss(run[0]) for cut, run in zip(cuts, runs)) / sum(cut.loss(cut.constant()) for cut in cuts)
        facts = pd.DataFrame(run[1] for run in runs)
        results[name] = {"score": 1 - left}
        line = f"{name}\t{1 - left:.3f}"
        if not facts.empty:
            results[name]["claimed"] = facts.claimed.mean()
            line += f"\tclaimed {facts.claimed.mean():.3f}\tcovered {facts.covered.mean():.3f}"
            line += f"\tranks {facts['rank'].tolist()}"
            line += f"\tcurved {facts.curved.tolist()}\t{facts.seconds.max():.1f} s"
        print(line, flush=True)
    print("mean", pd.DataFrame(results).mean(axis=1).round(4).to_dict())


if __name__ == "__main__":
    main()
