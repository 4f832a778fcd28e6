"""Dates, codes and flags, as data frames hold them."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from zonal import ZonalRegressor

ROWS = 600


@pytest.fixture
def random():
    return np.random.default_rng(27)


@pytest.mark.parametrize("frame", [lambda table: table, pl.from_pandas, pa.table])
def test_a_time_stamp_gives_its_local_hour(random, frame):
    hours = random.integers(0, 24 * 60, ROWS)
    pickup = pd.Timestamp("2023-06-01", tz="Asia/Tokyo") + pd.to_timedelta(hours, unit="h")
    X = pd.DataFrame({"x": random.normal(size=ROWS), "pickup": pickup})
    truth = X["x"] + 2 * np.sin(hours * np.pi / 12)
    model = ZonalRegressor().fit(frame(X), truth + 0.3 * random.normal(size=ROWS))

    assert model.columns_.loc["pickup (hour)", "selected"]
    assert model.feature_importances_.shape == (2,)
    assert model.feature_importances_[1] > model.feature_importances_[0] > 0
    assert model.score(X.assign(pickup=pickup.strftime("%Y-%m-%d %H:%M")), truth) > 0.97


@pytest.mark.parametrize("frame", [lambda table: table, pl.from_pandas, pa.table])
def test_long_keys_and_durations_keep_their_meaning(random, frame):
    key = pd.array(2**60 + random.integers(0, 4, ROWS), dtype="Int64")
    key[:5] = None
    wait = random.uniform(0, 10, ROWS)
    X = pd.DataFrame({"key": key, "wait": pd.to_timedelta(wait, unit="s")})
    truth = wait + 5 * (key == 2**60 + 1).to_numpy(bool, na_value=False)
    model = ZonalRegressor(estimator="linear", missing="fill").fit(frame(X), truth)

    loadings = dict(zip(model.component_features_, model.components_[0], strict=True))
    assert loadings[f"key={2**60 + 1}"] / loadings["wait"] == pytest.approx(5, abs=1e-3)


def test_a_flag_and_a_float32_level_are_found_in_another_type(random):
    dose = np.resize(np.float32([1.1, 2.2, 3.3]), ROWS)
    X = pd.DataFrame({"member": random.random(ROWS) < 0.5, "dose": pd.Categorical(dose)})
    model = ZonalRegressor(estimator="linear").fit(X, X["member"] + dose**2)
    other = pd.DataFrame({"member": np.where(X["member"], "yes", "no"), "dose": dose})

    assert list(model.component_features_) == ["member", "dose=2.2", "dose=3.3"]
    np.testing.assert_array_equal(model.predict(other), model.predict(X))


def test_a_regressor_reads_a_label_as_a_number_and_sets_lists_aside(random):
    x = random.normal(size=ROWS)
    lists = pd.Series([[1, 2]] * ROWS, dtype=pd.ArrowDtype(pa.list_(pa.int64())))
    X = pd.DataFrame({"x": x, "lists": lists})
    y = pd.Series(np.digitize(x, [-1, 0, 1]), name="label")
    model = ZonalRegressor(estimator="linear").fit(X, y)

    assert model.columns_.loc["lists", "role"] == "unusable"
    assert model.score(X, y) > 0.85
