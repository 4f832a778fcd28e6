"""Tables drawn from a known model, how hard a link is to learn, and races of estimators."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from zonal import _java
from zonal._jvm import java_class
from zonal._options import constant, listed


class Simulation(NamedTuple):
    """Rows, their labels, and the true directions as orthonormal rows."""

    X: _java.Floats
    y: _java.Floats
    directions: _java.Floats


def simulate(
    link: str,
    *,
    dim: int,
    samples: int,
    inputs: str = "gaussian",
    random_state: _java.Seed = 0,
    plugins: _java.Plugins = None,
) -> Simulation:
    """Draw the rows that ``zonal simulate`` writes, for a link such as ``"sign-pattern:k=3"``."""
    with _java.library_errors():
        simulation = _java.engine(plugins).simulate(
            str(link), str(inputs), _java.whole("dim", dim), _java.whole("samples", samples), _java.seed(random_state)
        )
        if 8 * dim * samples > _java.LARGEST_BUFFER:
            raise ValueError(f"{samples} rows of {dim} columns are over 2 GB; write them with 'zonal simulate'")
        X, y = np.empty((samples, dim), order="F"), np.empty(samples)
        _java.finish(_java.bridge("Experiments").draw(simulation, _java.buffer(X), _java.buffer(y)))
        return Simulation(X, y, _java.matrix(simulation.directions()))


def plan(
    link: str,
    *,
    dim: int,
    inputs: str = "gaussian",
    samples: int | None = None,
    low_degree: int | None = None,
    random_state: _java.Seed = 0,
    plugins: _java.Plugins = None,
) -> dict[str, Any]:
    """Return what ``zonal plan --json`` prints: a link's spectrum, its bounds, and the estimators to use."""
    with _java.library_errors():
        job = _java.bridge("Experiments").plan(
            _java.engine(plugins),
            str(link),
            str(inputs),
            _java.whole("dim", dim),
            _java.seed(random_state),
            None if samples is None else java_class("java.lang.Long")(_java.whole("samples", samples, bits=64)),
            None if low_degree is None else java_class("java.lang.Integer")(_java.whole("low_degree", low_degree)),
        )
        result: dict[str, Any] = json.loads(str(_java.finish(job)))
    _java.warn(result["warnings"])
    return result


def sweep(
    estimators: str | Sequence[str],
    links: str | Sequence[str],
    *,
    dims: int | Sequence[int],
    samples: int | str | Sequence[int | str] | None = None,
    inputs: str | Sequence[str] = "gaussian",
    seeds: int = 10,
    overlap: float = 0.8,
    max_samples: int | str = "4e6",
    known_link: bool = False,
    choose_rank: bool = False,
    transformation: str | None = None,
    whiten: Literal["auto", "on", "off"] = "auto",
    random_state: _java.Seed = 0,
    plugins: _java.Plugins = None,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Race estimators as ``zonal sweep`` does, and return a row for each run.

    A size may be ``4000``, ``"10d"`` or ``"2d^1.5"``. Without any, it searches for where half the runs recover.
    """
    with _java.library_errors():
        dimensions = _java.listed(java_class("java.lang.Integer")(_java.whole("dims", d)) for d in listed(dims))
        options = (
            _java.runner("SweepOptions")
            .of(_java.strings(listed(estimators)), _java.strings(listed(links)), dimensions)
            .withInputs(_java.strings(listed(inputs)))
            .withSamples(_java.strings(listed(samples)))
            .withMaxSamples(str(max_samples))
            .withOverlap(float(overlap))
            .withSeeds(_java.whole("seeds", seeds), _java.seed(random_state))
            .withKnownLink(bool(known_link))
            .withChosenRank(bool(choose_rank))
            .withTransformation(transformation or "")
            .withWhitening(constant("whiten", whiten, "io.zonal.tables.Whitening"))
        )
        job = _java.bridge("Experiments").sweep(_java.engine(plugins, n_jobs), options)
        runs = pd.DataFrame(json.loads(str(_java.finish(job)))["runs"])
    failed = runs[runs["fault"] != ""].drop_duplicates("estimator")
    _java.warn(f"{run.estimator} gave no result in some runs: {run.fault}" for run in failed.itertuples())
    return runs
