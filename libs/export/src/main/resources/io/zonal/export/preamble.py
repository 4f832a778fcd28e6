"""A model that Zonal fitted. predict(row) takes a dict of cells by column, with None for a gap, and returns a dict.

A number must be plain, and a date must be in digits, as in 2024-03-15 14:30. Any other cell raises ValueError.
"""

from __future__ import annotations

import math
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII)
_DATE = re.compile(
    r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})"
    r"(?:[t, ] ?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(am|pm)? ?(?:z|[a-z]{3,4}|([+-])(\d\d):?(\d\d)?)?)?",
    re.ASCII,
)


def _text(row: Mapping[str, object], column: str) -> str:
    cell = row[column]
    return "" if cell is None else str(cell).strip()


def _number(row: Mapping[str, object], column: str, gaps: Sequence[str], words: Mapping[str, int]) -> tuple[float, int]:
    text = _text(row, column).lower()
    if text in gaps:
        return 0.0, 1
    if text not in words and not _NUMBER.fullmatch(text):
        raise ValueError(f"{column!r}: {row[column]!r} is not a plain number")
    return float(words.get(text, text)), 0


def _level(
    row: Mapping[str, object], column: str, exact: Mapping[str, int], folded: Mapping[str, int], other: int
) -> int:
    text = _text(row, column)
    is_decimal = re.fullmatch(r"-?\d+\.\d*", text)
    plain = text.rstrip("0").rstrip(".") if is_decimal else " ".join(text.lower().split())
    return exact.get(text, folded.get(plain, other))


def _date(row: Mapping[str, object], column: str, gaps: Sequence[str]) -> tuple[float, ...]:
    """Returns 1 for a gap, its three numbers, 1 if the year is first, and the seconds of its time and of its zone."""
    text = _text(row, column).lower()
    if text in gaps or not re.search(r"\d", text) or re.match(r"(0000|0001|9999)[-/.]", text):
        return 1, 1970, 1, 1, 1, 0, 0
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(\.0)?$", r"\1-\2-\3", text)
    text = re.sub(r"^\d{4}[-/]\d\d$", r"\g<0>-01", text)
    text = re.sub(r"^\d\d?:", r"0000-01-01 \g<0>", text)
    match = _DATE.fullmatch(text)
    if not match:
        raise ValueError(f"{column!r}: {row[column]!r} is no date such as 2024-03-15")
    first, second, third, hour, minute, seconds, half, sign, zone_hour, zone_minute = match.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "pm")
    time = 3600 * hours + 60 * int(minute) + float(seconds)
    zone = (3600 * int(zone_hour) + 60 * int(zone_minute)) * (-1 if sign == "-" else 1)
    return 0, int(first), int(second), int(third), len(first) == 4, time, zone


def _curve(value: float, gap: float, knots: Sequence[float], points: Sequence[float], slope: float) -> float:
    """Straight lines join the points at the knots, and go on beyond them at a slope. The last points are a gap's."""
    if gap:
        return points[-1]
    above = bisect_right(knots, value)
    below = max(0, above - 1)
    if 0 < above < len(knots):
        slope = (points[above] - points[below]) / (knots[above] - knots[below])
    return points[below] + slope * (value - knots[below])


def _clip(value: float, least: float, largest: float) -> float:
    return max(least, min(largest, value))


def _sum(*terms: float) -> float:
    return math.fsum(terms)
