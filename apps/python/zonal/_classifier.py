"""The estimator for classes."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils import assert_all_finite, check_consistent_length
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from zonal import _java, _tables
from zonal._base import ZonalEstimator, checked_weights, require_target
from zonal._jvm import java_class
from zonal._options import Options


class ZonalClassifier(ClassifierMixin, ZonalEstimator):
    __doc__ = f"Predicts a class from the few directions of X that it depends on.\n\n{Options.__doc__}"

    classes_: NDArray[Any]
    #: How the model spells each of them.
    _class_names: list[str]

    def fit(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> "ZonalClassifier":
        """Fit an array or a data frame, which may hold text, categories and gaps.

        Rows with the same value in ``groups`` are held out together.
        """
        name = require_target(self, y)
        labels = column_or_1d(y, warn=True)
        if pd.isna(labels).any():
            raise ValueError("Input y contains NaN: every row needs a class")
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        codes, classes = pd.factorize(labels, sort=True)
        check_consistent_length(codes, sample_weight)
        if len(np.unique(codes if sample_weight is None else codes[checked_weights(sample_weight) != 0])) == 1:
            raise ValueError("all rows that count are of one class, and a fit needs two")
        names = _distinct_names(classes)
        self._fit(X, [(name, pd.Categorical.from_codes(codes, pd.Index(names)))], True, sample_weight, groups)
        self.classes_ = np.asarray(classes)
        self._class_names = names
        return self

    def predict_proba(self, X: Any) -> _java.Floats:
        """Return the probability of each of ``classes_``."""
        return self._by_class(X, lambda scores: scores.probabilities())

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the likeliest class."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def predict_set(self, X: Any, level: float = 0.9) -> NDArray[np.bool_]:
        """Mark the plausible ones among ``classes_``, which hold the true one for about this share of new rows."""
        return self._by_class(X, lambda scores: scores.plausibleClasses(float(level))) > 0

    def _by_class(self, X: Any, job: Callable[[Any], Any]) -> _java.Floats:
        """A class that was left with no rows, as by weights of 0, gets 0."""
        model = self._models()[0]
        positions = [self._class_names.index(str(name)) for name in model.classes()]
        scores = self._scores(X, [model], len(positions), job)[0]
        ordered = np.zeros((len(scores), len(self.classes_)))
        ordered[:, positions] = scores
        return ordered


def _distinct_names(classes: Any) -> list[str]:
    """The library takes spellings that differ only in case or spacing as one class, and an empty one as a gap."""
    names = [_tables.text_of(label).strip() for label in classes]
    seen = {"": "a gap"}
    for label, name in zip(classes, names, strict=True):
        key = str(java_class("io.zonal.tables.source.Cells").folded(name))
        if key in seen:
            raise ValueError(f"the class {label!r} cannot be told from {seen[key]}; respell it")
        seen[key] = repr(label)
    return names
