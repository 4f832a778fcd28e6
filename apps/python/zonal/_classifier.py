"""The estimator for classes."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils import assert_all_finite, check_consistent_length
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d, validate_data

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
        positive = self._spelt(self.positive, classes, names)
        # The library may sort two classes otherwise, and of more, no one is the event in a fit.
        event = (positive or names[1]) if len(names) == 2 else None
        self._fit(X, [(name, pd.Categorical.from_codes(codes, pd.Index(names)))], True, sample_weight, groups, event)
        self.classes_ = np.asarray(classes)
        self._class_names = names
        return self

    def predict_proba(self, X: Any) -> _java.Floats:
        """Return the probability of each of ``classes_``."""
        return self._by_class(X, lambda scores: scores.probabilities())

    def predict(self, X: Any, threshold: float | None = None) -> NDArray[Any]:
        """Return the likeliest class; or given a threshold, the positive one wherever its chance is at least that."""
        if threshold is None:
            marks = self.predict_proba(X)
        else:
            marks = self._by_class(X, lambda scores: scores.classesAt(float(threshold)))
        return np.asarray(self.classes_[marks.argmax(axis=1)])

    def costs(
        self, X: Any, y: ArrayLike, false_positive: float, false_negative: float, sample_weight: ArrayLike | None = None
    ) -> pd.DataFrame:
        """Return the mean ``cost`` of a row at each threshold, and mark the ``best``. Give rows that the fit lacked."""
        model = self._event_models()[0]
        table = _tables.as_table(X)
        labels = column_or_1d(y)
        check_consistent_length(table, labels, sample_weight)
        if self._names is not None:
            validate_data(self, table, reset=False, skip_check_array=True)
        with _java.library_errors():
            names = self._names or _tables.names_of(table)
            others = [j for j, name in enumerate(names) if name != str(model.target())]
            columns = _tables.Columns(pd.DataFrame(table).iloc[:, others], [names[j] for j in others])
            columns.add_beside(str(model.target()), labels, as_levels=True)
            weights = None if sample_weight is None else columns.add_beside("weight", checked_weights(sample_weight))
            prices = float(false_positive), float(false_negative)
            found = json.loads(
                str(_java.finish(_java.bridge("ModelViews").costs(model, columns.java, weights, *prices)))
            )
        _java.warn(found["warnings"])
        frame = pd.DataFrame(found["costs"]["table"])
        frame["best"] = frame["threshold"] == found["threshold"]
        spelling = {"falsePositives": "false_positives", "falseNegatives": "false_negatives"}
        return frame.rename(columns=spelling).set_index("threshold")

    @staticmethod
    def _spelt(label: object, classes: Any, names: list[str]) -> str | None:
        if label is not None and label not in list(classes):
            raise ValueError(f"positive must be one of the classes {names}, not {label!r}")
        return None if label is None else names[list(classes).index(label)]

    def _event_models(self) -> list[Any]:
        models = self._models()
        positive = self._spelt(self.positive, self.classes_, self._class_names)
        with _java.library_errors():
            return models if positive is None else [model.withPositive(positive) for model in models]

    def predict_set(self, X: Any, level: float = 0.9) -> NDArray[np.bool_]:
        """Mark the plausible ones among ``classes_``, which hold the true one for about this share of new rows."""
        return self._by_class(X, lambda scores: scores.plausibleClasses(float(level))) > 0

    def _by_class(self, X: Any, job: Callable[[Any], Any]) -> _java.Floats:
        """A class that was left with no rows, as by weights of 0, gets 0."""
        model = self._event_models()[0]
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
