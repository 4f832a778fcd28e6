"""Reads the files that ``save`` and ``zonal fit --model`` write."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zonal import _java
from zonal._base import parsed_models
from zonal._classifier import ZonalClassifier
from zonal._regressor import ZonalRegressor


def load(path: _java.FilePath) -> ZonalRegressor | ZonalClassifier:
    """Read a model. It finds its columns by name, in any order and among others, as ``zonal predict`` does.

    A file holds neither the report nor the importances, and the parameters are left at their defaults.
    """
    with _java.library_errors():
        text = str(_java.bridge("ModelFiles").read(str(Path(path).absolute())))
    classes = [[str(name) for name in model.classes()] for model in parsed_models(text)]
    if not any(classes):
        regressor = ZonalRegressor()
        regressor._adopt(text, None)
        regressor._has_target_columns = len(classes) > 1
        return regressor
    if len(classes) > 1:
        raise ValueError(f"{path} has several targets with classes among them, which only 'zonal predict' scores")
    classifier = ZonalClassifier()
    classifier._adopt(text, None)
    labels = _labels(classes[0])
    order = labels.argsort()
    classifier.classes_ = labels[order]
    classifier._class_names = [classes[0][k] for k in order]
    return classifier


def _labels(names: list[str]) -> NDArray[Any]:
    """A file spells every class as text. Whole numbers and truth values get their types back."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in names):
        return np.array([int(name) for name in names])
    if {name.lower() for name in names} == {"false", "true"}:
        return np.array([name.lower() == "true" for name in names])
    return np.array(names, dtype=object)
