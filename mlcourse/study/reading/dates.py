"""Read dates in their usual spellings, and refuse to guess between the day and the month."""

import re
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from mlcourse.study.reading.problems import examples

YEAR_FIRST = re.compile(r"\d{4}-\d\d?(-\d\d?([T ].+)?)?")
CLOCK = re.compile(r"[ ,T]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AaPp])?(?:\.?[Mm]\.?)?$")

#: Spellings of a day, in the codes of ``datetime.strptime``. With points, the day is never second.
FORMATS = [
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%Y/%m/%d", "%m/%Y", "%Y/%m"),
    *("%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y", "%m-%d-%y", "%y-%m-%d", "%Y-%m-%d", "%m-%Y"),
    *("%d.%m.%Y", "%d.%m.%y", "%Y.%m.%d"),
    *("%d %b %Y", "%d %b %y", "%b %d %Y", "%Y %b %d", "%b %Y"),
]
MONTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*")
ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*")


@dataclass(frozen=True, eq=False)
class Dates:
    """A moment for each word, and the one of ``FORMATS`` that was used, if any was."""

    moments: np.ndarray
    format: str | None = None


def are_dates(words: list[str]) -> bool:
    """Whether the first words are dates, even if the day cannot be told from the month."""
    first = words[:20]
    return bool(first) and all(_is_date(word) for word in first)


def read_dates(name: str, words: list[str], known_format: str | None = None) -> Dates:
    """Read words that hold no gap. ``known_format`` settles what they leave open."""
    if all(map(YEAR_FIRST.fullmatch, words)):
        moments = pd.to_datetime(words, format="ISO8601", errors="coerce", utc=True)
        if moments.notna().all():
            return Dates(moments.tz_localize(None).to_numpy())

    days = [_day(word) for word in words]
    readings = {}
    for format in _formats_of(days[0]):
        readings[format] = pd.to_datetime(days, format=format, errors="coerce")
    complete = {format: read for format, read in readings.items() if read.notna().all()}
    if not complete:
        raise ValueError(_why_no_dates(name, words, list(readings.values())))

    format = known_format if known_format in complete else next(iter(complete))
    for other in complete.values():
        differs = np.flatnonzero(other != complete[format])
        if len(differs) and format != known_format:
            row = differs[0]
            raise ValueError(
                f"{name!r} holds {words[row]!r}, which may be {complete[format][row]:%d %B %Y} or "
                f"{other[row]:%d %B %Y}, and no other cell settles it. Save its dates with the "
                "year first, as in 2024-12-31, or save the file as .xlsx."
            )
    clocks = pd.to_timedelta([_seconds(word) for word in words], unit="s")
    return Dates((complete[format] + clocks).to_numpy(), format)


def _is_date(word: str) -> bool:
    if sum(character.isdigit() for character in word) < 3:
        return False
    if YEAR_FIRST.fullmatch(word):
        return pd.notna(pd.to_datetime(word, format="ISO8601", errors="coerce"))
    return bool(_formats_of(_day(word)))


def _day(word: str) -> str:
    """Drop the time of day, and spell "Friday, March 1st, 2024" as "mar 1 2024"."""
    day = CLOCK.sub("", word).lower()
    if not MONTH.search(day):
        return day.replace(". ", ".")
    day = WEEKDAY.sub("", ORDINAL.sub("", day))
    day = MONTH.sub(r" \1 ", day)
    return " ".join(re.findall(r"\w+", day))


def _seconds(word: str) -> float:
    """Return the time of day, in seconds since midnight."""
    clock = CLOCK.search(word)
    if clock is None:
        return 0
    hours, minutes, seconds, half = clock.groups(default="")
    hour = int(hours)
    if half:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    return 3600 * hour + 60 * int(minutes) + float(seconds or 0)


def _formats_of(day: str) -> list[str]:
    """Return each of the ``FORMATS`` that fits."""
    fitting = []
    for format in FORMATS:
        try:
            datetime.strptime(day, format)
        except ValueError:
            continue
        fitting.append(format)
    return fitting


def _why_no_dates(name: str, words: list[str], readings: list[pd.DatetimeIndex]) -> str:
    remedy = "Write every date with the year first, as in 2024-12-31."
    if not readings:
        return (
            f"{name!r} holds text such as {examples(words, 1)}, whose order is unclear. {remedy} "
            "Or number the times, from the earliest up."
        )
    best = max(readings, key=lambda reading: reading.notna().sum())
    strays = [word for word, failed in zip(words, best.isna(), strict=True) if failed]
    return f"{name!r} holds {examples(strays)}, which is no date spelt as its others are. {remedy}"
