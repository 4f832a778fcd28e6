"""The estimator for a numeric target."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.utils import check_array

from zonal import _java
from zonal._base import ZonalEstimator, require_target
from zonal._options import Options


class ZonalRegressor(RegressorMixin, ZonalEstimator):
    __doc__ = f"Predicts a number from the few directions of X that it depends on.\n\n{Options.__doc__}"

    _has_target_columns: bool

    def fit(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> "ZonalRegressor":
        """Fit an array or a data frame, which may hold text, categories and gaps.

        Several columns of ``y`` share one set of directions. Rows with the same value in ``groups`` are held out
        together.
        """
        name = require_target(self, y)
        values = check_array(y, ensure_2d=False, dtype=np.float64, input_name="y", estimator=self)
        if values.ndim == 1:
            targets = [(name, values)]
        else:
            names = getattr(y, "columns", [f"y{k + 1}" for k in range(values.shape[1])])
            targets = list(zip(map(str, names), values.T, strict=True))
        self._fit(X, targets, False, sample_weight, groups, None if self.positive is None else str(self.positive))
        self._has_target_columns = values.ndim == 2
        return self

    def predict(self, X: Any) -> _java.Floats:
        """Return the mean of the target for each row."""
        return self._by_row(self._scores(X, self._models(), 1, lambda scores: scores.means()))[..., 0]

    def predict_interval(self, X: Any, level: float = 0.9) -> _java.Floats:
        """Return, along the last axis, the two ends of an interval that holds this share of new rows."""
        return self._by_row(self._scores(X, self._models(), 2, lambda scores: scores.intervals(float(level))))

    def _by_row(self, by_target: _java.Floats) -> _java.Floats:
        return by_target.swapaxes(0, 1) if self._has_target_columns else by_target[0]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
