"""What a fit says about itself."""

import html
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from zonal import _java

_KEYS = {
    "role": "role",
    "type": "type",
    "missing": "missing",
    "importance": "importance",
    "standardError": "standard_error",
    "pValue": "p_value",
    "selected": "selected",
    "trend": "trend",
    "effectSize": "effect_size",
    "set": "set",
    "reason": "reason",
}


@dataclass(frozen=True, repr=False)
class Report:
    """A fit, explained. A notebook shows its page, and ``print`` its sentences.

    Attributes
    ----------
    text : the findings, in plain sentences
    html : the page that ``zonal fit --report`` writes
    details : what ``zonal fit --json`` prints
    """

    text: str
    html: str
    details: dict[str, Any]

    def save(self, path: _java.FilePath) -> None:
        """Write the page."""
        _java.write_file(path, self.html)

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and its script out of the notebook.
        style = "width: 100%; height: 80vh; border: 0"
        page = html.escape(self.html)
        return f'<iframe title="Zonal report" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


def of_each_target(report: Report) -> list[dict[str, Any]]:
    targets: list[dict[str, Any]] = report.details.get("targets", [report.details])
    return targets


def column_table(details: dict[str, Any], names: list[str]) -> pd.DataFrame:
    """Return a row for each column of X, and for each part of a date."""
    known = set(names)
    own = [column for column in details["columns"] if _source(column) in known]
    table = pd.DataFrame(own).set_index("name").reindex(columns=list(_KEYS))
    table["selected"] = table["selected"].eq(True)
    return table.rename(columns=_KEYS).rename_axis(index="column")


def importances(details: dict[str, Any], names: list[str]) -> list[float]:
    """Return that of each column of X. A date has the sum of its parts'."""
    sums: dict[str, float] = defaultdict(float)
    for column in details["columns"]:
        sums[_source(column)] += column.get("importance") or 0
    return [sums[name] for name in names]


def _source(column: dict[str, Any]) -> str:
    return str(column.get("source", column["name"]))
