"""The library's explanations, as data frames."""

import json

import numpy as np
import pandas as pd

from zonal import _java


def reasons(found: _java.Floats, cells: pd.DataFrame) -> pd.DataFrame:
    """Takes for each row and reason the position of a column among the cells, or -1, and its part."""
    rows, ranks = np.nonzero(found[..., 0] >= 0)
    columns = found[rows, ranks, 0].astype(int)
    return pd.DataFrame(
        {
            "reason": ranks + 1,
            "column": cells.columns.to_numpy()[columns],
            "value": cells.to_numpy(dtype=object)[rows, columns],
            "part": found[rows, ranks, 1],
        },
        index=cells.index[rows],
    )


def points(shown: str) -> pd.DataFrame:
    """Takes what ``zonal show --json`` prints."""
    model = json.loads(shown)
    names = ["points"] if model["link"]["kind"] == "sum" else [f"index{k + 1}" for k in range(len(model["indices"]))]
    rows = [[None, "base", None, *(index["base"] for index in model["indices"])]]
    for column in model["columns"]:
        rows.extend(
            [column["name"], entry["kind"], entry.get("value", entry.get("level")), *entry["points"]]
            for entry in column["entries"]
        )
        if any(column.get("slopes", [])):
            rows.append([column["name"], "slope", None, *column["slopes"]])
    return pd.DataFrame(rows, columns=["column", "kind", "value", *names])
