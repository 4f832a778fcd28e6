"""Python and the command line give the same numbers, and exchange models."""

import io
import json

import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import zonal

pytestmark = pytest.mark.slow


@pytest.fixture
def csv(flats, tmp_path):
    flats.to_csv(tmp_path / "flats.csv", index=False)
    return tmp_path / "flats.csv"


def table(text):
    return pd.read_csv(io.StringIO(text))


def test_a_model_of_the_command_line_is_the_one_that_python_fits(command, regressor, flats, X, csv, tmp_path):
    command("fit", csv, "--seed", 3, "--model", tmp_path / "model.json", "--quiet")
    expected = table(command("predict", tmp_path / "model.json", csv, "--interval", 0.9, "--quiet"))
    assert_allclose(regressor.predict(X), expected["prediction"], rtol=0, atol=1e-6)
    assert_allclose(regressor.predict_interval(X), expected[["lower", "upper"]], rtol=0, atol=1e-6)
    assert_allclose(zonal.load(tmp_path / "model.json").predict(flats.iloc[:, ::-1]), expected["prediction"])


def test_a_saved_classifier_opens_in_both(command, classifier, X, csv, tmp_path):
    classifier.save(tmp_path / "model.json")
    printed = table(command("predict", tmp_path / "model.json", csv, "--quiet"))
    assert_allclose(classifier.predict_proba(X), printed[["p(2)", "p(10)", "p(30)"]], atol=1e-9)
    assert_array_equal(zonal.load(tmp_path / "model.json").predict(X), printed["prediction"])


def test_another_file_is_no_model(csv):
    with pytest.raises(ValueError, match=r"flats\.csv"):
        zonal.load(csv)


def test_simulate(command, tmp_path):
    command("simulate", "--link", "product", "--dim", 5, "--samples", 9000, "--seed", 4, "--out", tmp_path / "a.csv")
    X, y, directions = zonal.simulate("product", dim=5, samples=9000, random_state=4)
    written = pd.read_csv(tmp_path / "a.csv")
    assert_allclose(X, written.iloc[:, :-1], rtol=1e-6)
    assert_allclose(y, written["y"], rtol=1e-6)
    assert_allclose(directions, json.loads((tmp_path / "a.csv.truth.json").read_text())["directions"])


def test_plan(command):
    printed = command("plan", "--link", "sign-pattern:k=3", "--dim", 20, "--samples", 500, "--json")
    assert zonal.plan("sign-pattern:k=3", dim=20, samples=500) == json.loads(printed)
