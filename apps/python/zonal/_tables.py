"""Hands arrays and data frames to Java, one buffer for each column."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import as_strided
from pandas.api.types import infer_dtype
from sklearn.utils import check_array

from zonal import _java

Table = pd.DataFrame | _java.Floats

_NUMBERS = {"floating", "integer", "mixed-integer-float", "decimal", "empty"}
_DATES = {"datetime64", "datetime", "date", "time", "period"}
_DURATIONS = {"timedelta", "timedelta64"}
_OTHERS = {"bytes", "complex"}
#: From here on, doubles skip whole numbers.
_INEXACT = 2**53


def as_table(X: Any, fewest_rows: int = 1) -> Table:
    """Return a data frame, or a matrix of doubles."""
    if hasattr(X, "iter_columns"):  # Polars
        X = pd.DataFrame({column.name: _from_polars(column) for column in X.iter_columns()}, copy=False)
    elif hasattr(X, "to_pandas") and hasattr(X, "schema"):  # Arrow
        X = X.to_pandas(integer_object_nulls=True)
    if isinstance(X, pd.DataFrame):
        if len(X) < fewest_rows or X.columns.empty:
            raise ValueError(f"X has {len(X)} rows and {X.shape[1]} columns, which is too few")
        return X
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind in "SU":
        X = np.array(X, dtype=object)  # Numbers beside text stay numbers.
    array = check_array(X, dtype=None, ensure_all_finite=False, ensure_min_samples=fewest_rows, input_name="X")
    return np.asarray(array, dtype=np.float64) if array.dtype.kind in "biuf" else pd.DataFrame(array)


def _from_polars(column: Any) -> "pd.Series[Any]":
    """Polars' own conversion needs pyarrow."""
    if column.dtype.is_float() or (column.dtype.is_integer() and not column.has_nulls()):
        return pd.Series(column.to_numpy(), copy=False)
    is_category = type(column.dtype).__name__ in ("Categorical", "Enum")
    return pd.Series(column.to_list(), dtype="category" if is_category else object)


def has_names(table: Table) -> bool:
    return isinstance(table, pd.DataFrame) and not table.columns.equals(pd.RangeIndex(table.shape[1]))


def names_of(table: Table) -> list[str]:
    """Columns without names are x1, x2, ..., as on the command line."""
    if isinstance(table, pd.DataFrame) and has_names(table):
        return [text_of(name).strip() for name in table.columns]
    return [f"x{j + 1}" for j in range(table.shape[1])]


def index_of(X: Any) -> "pd.Index[Any] | None":
    return X.index if isinstance(X, pd.DataFrame) else None


def declared_categories(table: Table) -> list[int]:
    types = list(table.dtypes) if isinstance(table, pd.DataFrame) else []
    return [j for j, kind in enumerate(types) if isinstance(kind, pd.CategoricalDtype)]


def text_of(value: object) -> str:
    """A whole number has no decimals, so that a level keeps its name when a gap makes its column one of floats."""
    return str(int(value)) if isinstance(value, float | np.floating) and float(value).is_integer() else str(value)


class Columns:
    """The columns of one call."""

    def __init__(self, table: Table, names: Sequence[str], as_levels: Sequence[str] = ()) -> None:
        self.java = _java.bridge("BufferedColumns")(len(table))
        self._names = set(names)
        if isinstance(table, pd.DataFrame):
            for name, (_, column) in zip(names, table.items(), strict=True):
                self._add(name, column, name in as_levels)
        else:
            for name, values in zip(names, table.T, strict=True):
                self._add_numbers(name, values)

    def add_beside(self, name: str, values: Any, as_levels: bool = False) -> str:
        """Add a column that is no part of X, and return its name, which is changed if X has it too."""
        while name in self._names:
            name += "_"
        self._names.add(name)
        self._add(name, pd.Series(values), as_levels)
        return name

    def _add(self, name: str, column: "pd.Series[Any]", as_levels: bool) -> None:
        kind = infer_dtype(column)
        if kind in _DURATIONS:
            column, kind = pd.to_timedelta(column).dt.total_seconds(), "floating"
        if kind in _NUMBERS and not as_levels:
            numbers = column.to_numpy(dtype=np.float64, na_value=np.nan)
            if kind != "integer" or not (np.abs(numbers) >= _INEXACT).any():
                self._add_numbers(name, numbers)
                return
        try:
            codes, levels = pd.factorize(column)
        except (TypeError, NotImplementedError):  # Lists or dictionaries
            codes, levels, kind = np.where(column.isna(), -1, 0), pd.Index(["present"]), "bytes"
        # A float32 keeps its spelling only as one of NumPy.
        is_single = getattr(getattr(levels, "categories", levels), "dtype", None) == np.float32
        cells = [text_of(level) for level in (levels.to_numpy() if is_single else levels)]
        if kind == "boolean":
            field, cells = "BOOLEAN", [cell.lower() for cell in cells]
        elif kind == "integer" and not as_levels:
            field = "UNTYPED"  # As in a file, their digits tell whether they are keys or amounts.
        else:
            field = "DATE" if kind in _DATES else "OTHER" if kind in _OTHERS else "TEXT"
        self.java.addLevels(name, field, json.dumps(cells), _java.buffer(codes.astype(np.int32)))

    def _add_numbers(self, name: str, values: _java.Floats) -> None:
        """A column of a matrix stays where it is: Java gets the memory from its first cell to its last."""
        stride = values.strides[0] // values.itemsize
        if stride < 1 or not values.flags.aligned or len(values) * values.strides[0] > _java.LARGEST_BUFFER:
            values, stride = values.copy(), 1
        span = as_strided(values, [(len(values) - 1) * stride + 1], [values.itemsize])
        self.java.addNumbers(name, _java.buffer(span), stride)
