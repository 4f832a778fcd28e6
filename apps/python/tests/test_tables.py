"""A table gives one answer, however it is held."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

from zonal import ZonalClassifier, ZonalRegressor, ZonalWarning, simulate


def quick(**parameters):
    return ZonalRegressor(estimator="ridge", missing="fill", **parameters)


@pytest.mark.parametrize(
    "held",
    [
        lambda X: X.astype({"district": "category"}),
        lambda X: X.astype(object),
        lambda X: X.convert_dtypes(),
        lambda X: X.convert_dtypes(dtype_backend="pyarrow"),
        lambda X: X.set_axis(X.index[::-1]),
        lambda X: X.to_numpy(),
        lambda X: X.to_numpy().tolist(),
        pl.from_pandas,
        pa.Table.from_pandas,
    ],
    ids=["category", "objects", "nullable", "arrow types", "index", "array", "lists", "polars", "arrow"],
)
def test_frames(X, flats, held):
    expected = quick().fit(X, flats["rent"]).predict(X)
    assert_allclose(quick().fit(held(X), flats["rent"]).predict(held(X)), expected, rtol=1e-9)


@pytest.mark.parametrize(
    "held",
    [
        np.ascontiguousarray,
        np.asfortranarray,
        lambda X: X.repeat(2, axis=1)[:, ::2],
        lambda X: X[::-1].copy()[::-1],
        lambda X: X.astype(">f8"),
        lambda X: X.astype(np.float32),
        lambda X: X.astype(np.int16),
        pd.DataFrame,
    ],
)
def test_arrays(held):
    X = np.random.default_rng(1).integers(-50, 50, (100, 3)).astype(float)
    slopes = np.array([2, -1, 2])
    model = ZonalRegressor(estimator="linear").fit(held(X), X @ slopes)
    assert_allclose(model.components_, [slopes / 3], atol=1e-6)
    assert_allclose(model.transform(held(X))[:, 0], X @ slopes / 3, atol=1e-4)


def test_numbers_that_are_declared_a_category_are_levels():
    codes = np.arange(120) % 4
    X = pd.DataFrame({"code": pd.Categorical(codes), "dose": np.linspace(0, 1, 120)})
    y = np.array([0, 9, 1, 5])[codes] + X["dose"]
    assert list(quick().fit(X, y).component_features_) == ["code=1", "code=2", "code=3", "dose"]
    assert quick(categorical=[0]).fit(X.to_numpy(float), y).score(X.to_numpy(float), y) > 0.99


def test_dates_give_parts_also_if_they_order_the_rows(X, flats):
    dated = X.assign(listed=pd.date_range("2020-01-01", periods=len(X)))
    with pytest.warns(ZonalWarning, match="filled the gaps") as caught:
        roles = quick().fit(dated, flats["rent"]).columns_["role"]
    assert list(roles[["listed", "listed (trend)", "listed (weekday)"]]) == ["date", "predictor", "predictor"]
    assert caught[0].filename == __file__
    assert quick(time="listed").fit(dated, flats["rent"]).columns_.loc["listed", "role"] == "time"


def test_a_column_of_x_may_have_the_name_of_the_target():
    X, y, directions = simulate("tanh", dim=3, samples=300)
    model = quick().fit(pd.DataFrame(X, columns=["y", "groups", "sample_weight"]), y, np.ones(300), np.arange(300))
    assert abs(model.components_[0] @ directions[0]) > 0.99


def test_too_few_rows_to_hold_out_give_a_straight_direction():
    X = np.random.default_rng(2).normal(size=(12, 2))
    with pytest.warns(ZonalWarning, match="12 rows are too few"):
        assert_allclose(ZonalRegressor().fit(X, X @ [3, 4]).components_, [[0.6, 0.8]], atol=1e-6)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"estimator": "sirr"}, "there is no estimator 'sirr'"),
        ({"exclude": ["are"]}, "did you mean 'area'"),
        ({"exclude": [9]}, "no column at position 9"),
        ({"rank": 0}, "at least 1"),
        ({"rank": 1.5}, "whole number"),
        ({"effort": "fast"}, "quick, normal, thorough"),
        ({"fdr": 2}, "between 0 and 1"),
        ({"family": "binomial"}, "two classes"),
        ({"plugins": "absent.jar"}, "absent.jar"),
    ],
)
def test_a_bad_parameter_is_named(X, flats, parameters, message):
    with pytest.raises(ValueError, match=message):
        quick().set_params(**parameters).fit(X, flats["rent"])


def test_a_bad_cell_is_named(X, flats, regressor):
    infinite = X.assign(area=X["area"].mask(X.index == 6, np.inf))
    with pytest.raises(ValueError, match="row 7, column 'area'"):
        quick().fit(infinite, flats["rent"])
    with pytest.raises(ValueError, match="row 7"):
        regressor.predict(infinite)


def test_classes_that_the_library_would_merge_are_refused(X):
    with pytest.raises(ValueError, match="cannot be told from"):
        ZonalClassifier().fit(X, np.resize(["Aa", "aa"], len(X)))
