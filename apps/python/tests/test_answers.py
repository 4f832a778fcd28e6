"""What a fitted estimator says, beside the law that made the table."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from zonal import ZonalRegressor, simulate, sweep


def test_the_columns_that_matter_are_selected(regressor):
    assert list(regressor.columns_.query("selected").index) == ["area", "district"]
    assert list(regressor.feature_importances_.argsort()[::-1][:2]) == [0, 1]
    assert regressor.components_.shape == (regressor.rank_, len(regressor.component_features_))


def test_intervals_cover_new_rows(regressor, X):
    truth = 10 * X["area"] + 200 * (X["district"] == "centre")
    rents = np.random.default_rng(6).normal(truth, 30, (20, len(X)))
    lower, upper = regressor.predict_interval(X, 0.8).T
    assert np.mean((lower <= rents) & (rents <= upper)) == pytest.approx(0.8, abs=0.07)


def test_rows_outside_the_fit_are_marked(regressor, X):
    marks = regressor.outside(X[:3].assign(area=[50, 900, 50], district=["centre", "centre", "moon"]))
    assert marks[["area", "district"]].to_numpy().tolist() == [[False, False], [True, False], [False, True]]


def test_probabilities_and_sets_follow_the_order_of_the_classes(classifier, X, bands):
    assert_array_equal(classifier.classes_, [2, 10, 30])
    assert_allclose(classifier.predict_proba(X).sum(axis=1), 1)
    assert classifier.score(X, bands) > 0.9
    assert classifier.predict_set(X, 0.95)[bands.to_numpy()[:, None] == classifier.classes_].mean() > 0.92


def test_noise_gives_no_index():
    random = np.random.default_rng(7)
    X, y = random.normal(size=(100, 3)), random.normal(size=100)
    model = ZonalRegressor().fit(X, y)
    assert model.transform(X).shape == (100, 0)
    assert_allclose(model.predict(X), y.mean(), atol=1e-6)


def test_several_targets_keep_their_columns():
    X, y, _ = simulate("tanh", dim=3, samples=300)
    targets = pd.DataFrame({"up": y, "down": -10 * y})
    model = ZonalRegressor(estimator="sir").fit(X, targets)
    assert model.score(X, targets) > 0.95
    assert model.predict_interval(X).shape == (300, 2, 2)
    assert list(model.columns_.loc["down"].index) == ["x1", "x2", "x3"]


def test_a_notebook_shows_the_report_and_names_stay_text(X, flats):
    model = ZonalRegressor(estimator="ridge").fit(X.rename(columns={"area": '"><script>'}), flats["rent"])
    assert "<svg" in model.report_.html
    assert "<script>" not in model.report_.html
    assert model._repr_mimebundle_()["text/html"].count("<") == 2
    assert "for rent" in str(model.report_)


def test_a_sweep_gives_a_row_for_each_run():
    runs = sweep(["save", "sir"], "phase-retrieval", dims=8, samples=["100d"], seeds=3)
    medians = runs.groupby("estimator")["overlap"].median()
    assert len(runs) == 6
    assert medians["save"] > 0.95 > medians["sir"]
    assert [cosines[-1] for cosines in runs["cosines"]] == list(runs["overlap"])
