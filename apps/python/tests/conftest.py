import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import zonal

CHECKOUT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def command():
    """Runs the command line, and returns what it printed. With ZONAL_BUILT, it builds nothing and archives no class."""
    launcher, environment = CHECKOUT / "zonal", dict(os.environ)
    if folder := os.environ.get("ZONAL_BUILT"):
        launcher, built = CHECKOUT / "apps/cli/src/dist/bin/zonal", CHECKOUT / "apps/cli" / folder
        jars = f"{built / 'zonal-cli.jar'}:{(built / 'dependencies.path').read_text()}"
        environment |= {"ZONAL_MODULE_PATH": jars, "ZONAL_CACHE": os.devnull}

    def run(*arguments):
        line = [launcher, *map(str, arguments)]
        return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout

    return run


@pytest.fixture(scope="session")
def python():
    """Starts some code in a Python of its own."""

    def start(code, **environment):
        environment = {**os.environ, "PYTHONPATH": str(Path(zonal.__file__).parents[1]), **environment}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", code], env=environment, **pipes)

    return start


@pytest.fixture(scope="session")
def flats():
    """The rent rises with the area and by 200 in the centre. The floor and the lift do nothing."""
    random = np.random.default_rng(5)
    rows = 300
    area = random.uniform(20, 120, rows)
    district = random.choice(["centre", "harbour", "s\u00fcd"], rows)
    return pd.DataFrame(
        {
            "area": area,
            "district": district,
            "floor": np.where(random.random(rows) < 0.1, np.nan, random.integers(0, 9, rows)),
            "lift": random.random(rows) < 0.5,
            "rent": 10 * area + 200 * (district == "centre") + random.normal(0, 30, rows),
        }
    )


@pytest.fixture(scope="session")
def X(flats):
    return flats.drop(columns="rent")


@pytest.fixture(scope="session")
def regressor(X, flats):
    return zonal.ZonalRegressor(random_state=3).fit(X, flats["rent"])


@pytest.fixture(scope="session")
def bands(flats):
    """Their order as numbers is not their order as text."""
    return pd.Series(np.select([flats["rent"] < 600, flats["rent"] < 1000], [2, 10], 30), name="band")


@pytest.fixture(scope="session")
def classifier(X, bands):
    return zonal.ZonalClassifier().fit(X, bands)
