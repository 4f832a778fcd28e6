"""What the regressor and the classifier share."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import check_array, check_consistent_length, estimator_html_repr
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from zonal import _java, _tables
from zonal._options import Options, named
from zonal._report import Report, column_table, importances, of_each_target


@lru_cache(maxsize=32)
def parsed_models(text: str) -> list[Any]:
    """An estimator holds only the text of its model, so that it pickles."""
    return list(_java.runner("Model").allFromJson(text))


class ZonalEstimator(Options, TransformerMixin, BaseEstimator):
    components_: _java.Floats
    component_features_: NDArray[np.object_]
    rank_: int
    columns_: pd.DataFrame
    feature_importances_: _java.Floats
    report_: Report
    _model: str
    #: The names that the columns of X had in the fit. A model from a file finds its own among any.
    _names: list[str] | None

    def _fit(
        self,
        X: Any,
        targets: list[tuple[str, Any]],
        has_classes: bool,
        sample_weight: ArrayLike | None,
        groups: ArrayLike | None,
    ) -> None:
        table = _tables.as_table(X, fewest_rows=2)
        weights = None if sample_weight is None else checked_weights(sample_weight)
        check_consistent_length(table, weights, groups, *(values for _, values in targets))
        if groups is not None and self.group is not None:
            raise ValueError("give either groups or the parameter group, not both")
        names = _tables.names_of(table)
        with _java.library_errors():
            options = self._fit_options(len(table) if weights is None else int(np.count_nonzero(weights)), has_classes)
            zonal = _java.engine(self.plugins, self.n_jobs)
            columns = _tables.Columns(table, names, as_levels=named(self.group, names))
            labels = [columns.add_beside(name, values) for name, values in targets]
            categories = [names[j] for j in _tables.declared_categories(table)] + (labels if has_classes else [])
            roles = self._roles(names, categories, [] if has_classes else labels).withTargets(_java.strings(labels))
            if weights is not None:
                roles = roles.withWeights(columns.add_beside("sample_weight", weights))
            if groups is not None:
                roles = roles.withGroup(columns.add_beside("groups", column_or_1d(groups), as_levels=True))
            fitted = _java.finish(_java.bridge("Fitted").start(zonal, columns.java, roles, options))

        validate_data(self, table, skip_check_array=True)
        self._adopt(str(fitted.model()), names)
        self.report_ = Report(str(fitted.text()), str(fitted.html()), json.loads(str(fitted.json())))
        tables = [column_table(details, names) for details in of_each_target(self.report_)]
        self.columns_ = tables[0] if len(tables) == 1 else pd.concat(tables, keys=labels, names=["target"])
        self.feature_importances_ = np.mean(
            [importances(details, names) for details in of_each_target(self.report_)], axis=0
        )
        _java.warn(self.report_.details["warnings"])

    def _adopt(self, model: str, names: list[str] | None) -> None:
        first = parsed_models(model)[0]
        self._model = model
        self._names = names
        self.components_ = _java.matrix(first.directions())
        self.component_features_ = np.array([str(name) for name in first.features()], dtype=object)
        self.rank_ = len(self.components_)

    def _models(self) -> list[Any]:
        check_is_fitted(self, "rank_")
        return parsed_models(self._model)

    def _scores(self, X: Any, models: list[Any], width: int, job: Callable[[Any], Any]) -> _java.Floats:
        """Return ``width`` numbers for each model and each row."""
        table = _tables.as_table(X)
        if self._names is not None:
            validate_data(self, table, reset=False, skip_check_array=True)
        messages: list[object] = []
        scores = np.empty((len(models), len(table), width))
        with _java.library_errors():
            columns = _tables.Columns(table, self._names or _tables.names_of(table))
            for model, out in zip(models, scores, strict=True):
                room = out if width else np.empty(1)
                messages.extend(_java.finish(job(_java.bridge("Scores")(model, columns.java, _java.buffer(room)))))
        _java.warn(messages)
        return scores

    def transform(self, X: Any) -> _java.Floats:
        """Return each row's indices, curves included. Where there is no signal, there are none."""
        indices: _java.Floats = self._scores(X, self._models()[:1], self.rank_, lambda scores: scores.indices())[0]
        return indices

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """Return ``index1``, ``index2``, ..., as ``zonal project`` does."""
        check_is_fitted(self, "rank_")
        return np.array([f"index{k + 1}" for k in range(self.rank_)], dtype=object)

    def outside(self, X: Any) -> pd.DataFrame:
        """Mark the numbers beyond the range of the fit, and the levels that it never saw, in the columns it uses."""
        model = self._models()[0]
        names = [str(name) for name in model.columns()]
        marks = self._scores(X, [model], len(names), lambda scores: scores.outside())[0]
        return pd.DataFrame(marks > 0, columns=names, index=X.index if isinstance(X, pd.DataFrame) else None)

    def save(self, path: _java.FilePath) -> None:
        """Write the model, for ``zonal predict`` and :func:`zonal.load`. Unlike a pickle, later releases open it."""
        check_is_fitted(self, "rank_")
        _java.write_file(path, self._model)

    def _repr_html_(self) -> str:
        return self.report_._repr_html_() if hasattr(self, "report_") else str(estimator_html_repr(self))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        return tags


def checked_weights(sample_weight: ArrayLike) -> _java.Floats:
    weights: _java.Floats = check_array(sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.ndim != 1:
        raise ValueError(f"sample_weight must have one number for each row, not the shape {weights.shape}")
    return weights


def require_target(estimator: ZonalEstimator, y: object) -> str:
    """Return the target's name."""
    if y is None:
        raise ValueError(f"{type(estimator).__name__} requires y to be passed, but the target y is None")
    name = getattr(y, "name", None)
    return str(name) if name else "y"
