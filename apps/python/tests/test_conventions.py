"""The estimators keep scikit-learn's conventions."""

import pickle

import numpy as np
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from zonal import ZonalClassifier, ZonalRegressor, simulate

EXPECTED_FAILURES = {
    "check_sample_weight_equivalence_on_dense_data": (
        "a row of weight 3 is held out once and counts once as evidence, so the folds differ from those of three rows"
    )
}


@pytest.mark.slow
@parametrize_with_checks(
    [ZonalRegressor(), ZonalClassifier()], expected_failed_checks=lambda _: EXPECTED_FAILURES, xfail_strict=True
)
def test_check_estimator(estimator, check):
    check(estimator)


def test_a_pickle_predicts_alike_in_another_process(regressor, X, python, tmp_path):
    (tmp_path / "pickled").write_bytes(pickle.dumps((regressor, X[:5])))
    code = "import os, pickle; model, X = pickle.load(open(os.environ['FILE'], 'rb')); print(*model.predict(X))"
    printed, _ = python(code, FILE=str(tmp_path / "pickled")).communicate()
    assert_array_equal(np.array(printed.split(), dtype=float), regressor.predict(X[:5]))


def test_a_clone_has_the_parameters_and_no_fit(regressor):
    assert clone(regressor).get_params() == regressor.get_params()
    assert not hasattr(clone(regressor), "components_")


def test_the_indices_feed_a_pipeline(X, flats):
    pipeline = make_pipeline(ZonalRegressor(estimator="ridge", missing="fill"), LinearRegression())
    pipeline.set_output(transform="pandas").fit(X, flats["rent"])
    assert list(pipeline[:1].transform(X).columns) == ["index1"]
    assert pipeline.score(X, flats["rent"]) > 0.98


@pytest.mark.slow
def test_a_grid_search_in_two_processes_finds_the_estimator_that_sees_an_even_link():
    X, y, _ = simulate("phase-retrieval", dim=6, samples=400)
    search = GridSearchCV(ZonalRegressor(), {"estimator": ["linear", "phd"]}, cv=2, n_jobs=2, error_score="raise")
    assert search.fit(X, y).best_params_ == {"estimator": "phd"}
    assert search.cv_results_["mean_test_score"][0] < 0.5 < search.best_score_


def test_scores_do_not_depend_on_the_number_of_jobs(X, bands):
    scores = [
        cross_val_score(ZonalClassifier(estimator="sir", missing="fill"), X, bands, cv=2, n_jobs=jobs)
        for jobs in (1, 2)
    ]
    assert_array_equal(*scores)
    assert min(scores[0]) > 0.85


def test_bad_input_comes_back_from_a_worker(X, flats):
    with pytest.raises(ValueError, match="there is no estimator 'sirr'"):
        cross_val_score(ZonalRegressor(estimator="sirr"), X, flats["rent"], cv=2, n_jobs=2, error_score="raise")


def test_groups_are_routed_to_the_fit(X, flats):
    with sklearn.config_context(enable_metadata_routing=True):
        estimator = ZonalRegressor(estimator="ridge", missing="fill").set_fit_request(groups=True)
        groups = {"groups": np.arange(len(X)) // 5}
        results = cross_validate(estimator, X, flats["rent"], params=groups, cv=GroupKFold(2), return_estimator=True)
    assert {"name": "groups", "role": "group"}.items() <= results["estimator"][0].report_.details["columns"][-1].items()


def test_whole_weights_give_the_directions_of_repeated_rows():
    X, y, _ = simulate("tanh:noise=0.3", dim=4, samples=200)
    counts = np.arange(200) % 4
    weighted = ZonalRegressor(estimator="sir").fit(X, y, sample_weight=counts)
    repeated = ZonalRegressor(estimator="sir", independent=True).fit(X.repeat(counts, axis=0), y.repeat(counts))
    assert_allclose(weighted.components_, repeated.components_, atol=1e-6)
