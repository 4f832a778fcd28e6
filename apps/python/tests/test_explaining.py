"""Constraints, explanations, thresholds and exports."""

import sqlite3
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import zonal


@pytest.fixture(scope="module")
def dear(flats):
    return pd.Series(np.where(flats["rent"] > 900, "dear", "fair"), name="price")


@pytest.fixture(scope="module")
def judge(X, dear):
    return zonal.ZonalClassifier(positive="dear", monotone={"area": 1}).fit(X, dear)


def test_the_parts_follow_the_law_and_add_up(regressor, X):
    rows = X.set_index(X.index + 100)
    parts = regressor.explain(rows)
    assert parts.index.equals(rows.index)
    assert_allclose(parts.drop(columns="score").sum(axis=1), regressor.predict(rows))
    assert_allclose(parts["part(area)"], 10 * (rows["area"] - rows["area"].mean()), atol=25)


def test_reasons_name_the_column_and_its_value(regressor, X):
    reasons = regressor.reasons(X[:2].assign(area=[115, 70], district=["harbour", "centre"]), n=1)
    assert reasons[["column", "value"]].to_numpy().tolist() == [["area", 115], ["district", "centre"]]


def test_the_positive_class_is_what_is_held_and_explained(judge, X):
    chances = judge.predict_proba(
        X[:1].merge(pd.DataFrame({"wide": range(0, 300, 5)}), "cross").eval("area = wide")[X.columns]
    )
    assert list(judge.classes_) == ["dear", "fair"]
    assert (np.diff(chances[:, 0]) >= -1e-12).all()
    assert chances[-1, 0] > 0.9
    assert_allclose(1 / (1 + np.exp(-judge.explain(X)["score"])), judge.predict_proba(X)[:, 0], atol=1e-9)


def test_a_threshold_makes_the_errors_that_its_cost_counts(judge, X, dear):
    costs = judge.costs(X, dear, 1, 5)
    threshold = costs["best"].idxmax()
    decided = judge.predict(X, threshold=threshold)
    assert_array_equal(decided == "dear", judge.predict_proba(X)[:, 0] >= threshold)
    errors = np.sum((decided == "dear") & (dear == "fair")) + 5 * np.sum((decided == "fair") & (dear == "dear"))
    assert costs["cost"].min() == pytest.approx(errors / len(X))


def test_the_points_are_a_frame(regressor):
    points = regressor.points().query("column == 'district' and kind == 'level'").set_index("value")["points"]
    assert points["centre"] - points["harbour"] == pytest.approx(200, abs=15)
    assert "'centre'" in regressor.show()


def test_the_exports_predict_the_same(regressor, X, tmp_path):
    module = {}
    exec(regressor.to_python(), module)
    assert_allclose([module["predict"](row)["prediction"] for row in X.to_dict("records")], regressor.predict(X))
    database = sqlite3.connect(":memory:")
    X.to_sql("flats", database)
    found = pd.read_sql(regressor.to_sql("flats", keep="index"), database, index_col="index").sort_index()
    assert_allclose(found["prediction"], regressor.predict(X))
    regressor.to_excel(tmp_path / "rent.xlsx", rows=5)
    assert b"Predictions" in zipfile.ZipFile(tmp_path / "rent.xlsx").read("xl/workbook.xml")


def test_a_loaded_model_explains_too(judge, X, tmp_path):
    judge.save(tmp_path / "judge.json")
    assert_allclose(zonal.load(tmp_path / "judge.json").explain(X), judge.explain(X))


@pytest.mark.parametrize("options", [{"monotone": ["area"]}, {"monotone": {"area": 2}}, {"positive": "cheap"}])
def test_bad_parameters_are_named(options, X, dear):
    with pytest.raises(ValueError, match=next(iter(options))):
        zonal.ZonalClassifier(**options).fit(X, dear)
