"""Tables drawn from a known model, and how hard a link is to learn."""

import json
from typing import Any, NamedTuple

import numpy as np

from zonal import _java
from zonal._jvm import java_class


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
