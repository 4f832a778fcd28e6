"""What the regressor and the classifier share."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import check_array, check_consistent_length, estimator_html_repr
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from zonal import _explaining, _java, _tables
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
        positive: str | None,
    ) -> None:
        table = _tables.as_table(X, fewest_rows=2)
        weights = None if sample_weight is None else checked_weights(sample_weight)
        check_consistent_length(table, weights, groups, *(values for _, values in targets))
        if groups is not None and self.group is not None:
            raise ValueError("give either groups or the parameter group, not both")
        names = _tables.names_of(table)
        with _java.library_errors():
            options = self._fit_options(len(table) if weights is None else int(np.count_nonzero(weights)), has_classes)
            options = self._constrained(options if positive is None else options.withPositive(positive), names)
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
                messages.extend(
                    _java.finish(job(_java.bridge("ScoreBuffers")(model, columns.java, _java.buffer(room))))
                )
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
        """Mark numbers beyond the fit's range, levels that it never saw, and values that are odd only together."""
        model = self._models()[0]
        names = [str(name) for name in model.columns()]
        marks = self._scores(X, [model], len(names), lambda scores: scores.outside())[0]
        return pd.DataFrame(marks > 0, columns=names, index=_tables.index_of(X))

    def _event_models(self) -> list[Any]:
        """Return the models, with any class named that is the event."""
        return self._models()

    def _by_target(self, frame: Callable[[Any], pd.DataFrame], axis: Literal[0, 1] = 1) -> pd.DataFrame:
        with _java.library_errors():
            frames = {str(model.target()): frame(model) for model in self._event_models()}
        return next(iter(frames.values())) if len(frames) == 1 else pd.concat(frames, axis=axis, names=["target"])

    def explain(self, X: Any) -> pd.DataFrame:
        """Return each row's ``score``, and the ``base`` and each ``part(COLUMN)`` that add up to it.

        The score is the prediction, its logarithm, or the log odds of the positive class. Among three or more classes
        without a positive one, it is that of the likeliest.
        """

        def frame(model: Any) -> pd.DataFrame:
            names = ["score", "base", *(f"part({name})" for name in model.columns())]
            values = self._scores(X, [model], len(names), lambda scores: scores.explanations())[0]
            return pd.DataFrame(values, columns=names, index=_tables.index_of(X))

        return self._by_target(frame)

    def reasons(self, X: Any, n: int = 3, threshold: float | None = None) -> pd.DataFrame:
        """Return for each row of X up to ``n`` rows, with the ``column`` that pushes most, its ``value`` and ``part``.

        For a number they push either way. For classes they push towards the positive one if that is set, and otherwise
        towards the predicted one, which a threshold may decide.
        """
        if _java.whole("n", n) < 1:
            raise ValueError(f"n must be at least 1, not {n}")
        table = _tables.as_table(X)
        limit = np.nan if threshold is None else float(threshold)

        def frame(model: Any) -> pd.DataFrame:
            used = [str(name) for name in model.columns()]
            most = max(1, min(n, len(used)))
            found = self._scores(X, [model], 2 * most, lambda scores: scores.reasons(most, limit))[0]
            cells = pd.DataFrame(table).set_axis(self._names or _tables.names_of(table), axis=1)
            return _explaining.reasons(found.reshape(len(table), most, 2), cells[used])

        return self._by_target(frame, axis=0)

    def show(self) -> str:
        """Return what ``zonal show`` prints: the points of each column, and the link."""
        with _java.library_errors():
            return str(_java.bridge("ModelViews").text(_java.listed(self._models())))

    def points(self) -> pd.DataFrame:
        """Return the same points, with a row for each value or level of each column, and a column for each index."""
        return self._by_target(lambda model: _explaining.points(str(_java.bridge("ModelViews").json(model))), axis=0)

    def to_sql(self, table: str = "data", keep: Sequence[str] = ()) -> str:
        """Return one query for SQLite or PostgreSQL that predicts each row of a table, beside some of its columns."""
        with _java.library_errors():
            return str(self._export().sql(str(table), _java.strings([keep] if isinstance(keep, str) else keep)))

    def to_python(self) -> str:
        """Return a module whose ``predict(row)`` needs only the standard library."""
        with _java.library_errors():
            return str(self._export().python())

    def to_excel(self, path: _java.FilePath, rows: int = 1000) -> None:
        """Write a workbook with the points, and formulas that score so many rows."""
        with _java.library_errors():
            name = str(Path(path).absolute())
            _java.bridge("ModelFiles").writeWorkbook(name, self._export(), _java.whole("rows", rows))

    def _export(self) -> Any:
        export = _java.runner("Model").export(_java.listed(self._models()))
        _java.warn(notice.text() for notice in export.notices())
        return export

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
