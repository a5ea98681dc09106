"""Look for one rule that turns the expected numbers into the student's, on every case."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mlcourse.exercises.feedback import Notice
from mlcourse.exercises.running.values import is_number, leaves, show

EVERY = "On every case"
NOT_FINITE = (
    "Look for a division by zero, a gap in the data, the root of a negative number, or the mean "
    "of nothing."
)
ROUNDING = "Return the numbers as they are. An array of integers holds no fractions."


def pattern(
    subject: str, returned: list[Any], expected: list[Any], sizes: dict[str, list[float]]
) -> Notice | None:
    """Say how results of the right form differ."""
    if not all(map(is_number, leaves(expected))):
        return None
    got = [np.array(leaves(result), dtype=float) for result in returned]
    wanted = [np.array(leaves(result), dtype=float) for result in expected]
    if all(near(a, b).all() for a, b in zip(got, wanted, strict=True)):
        return None  # They differ by less than these rules can see.
    with np.errstate(all="ignore"):
        for text, hint in (*by_value(got, wanted, sizes), *by_position(got, wanted, expected)):
            explains = text.startswith(EVERY)
            return Notice(
                text.format(subject, Subject=subject[0].upper() + subject[1:]), hint, explains
            )
    return None


def near(a: Any, b: Any) -> np.ndarray:
    """Compare numbers one by one, allowing for rounding."""
    return np.isclose(a, b, rtol=1e-5, atol=1e-12, equal_nan=True)


def by_value(
    results: list[np.ndarray], answers: list[np.ndarray], sizes: dict[str, list[float]]
) -> Iterator[tuple[str, str]]:
    """Yield the rules that hold for every number, wherever it stands."""
    got, wanted = np.concatenate(results), np.concatenate(answers)
    if not np.isfinite(got[np.isfinite(wanted)]).all():
        count = sum(not np.isfinite(result).all() for result in results)
        shown = next(a for a, b in zip(results, answers, strict=True) if not near(a, b).all())
        yield (
            f"{{Subject}} holds NaN or infinity on {count} of the {len(results)} cases.",
            "" if np.isfinite(shown).all() else NOT_FINITE,
        )
    distinct = np.unique(wanted)
    if len(distinct) < 2:
        return
    if np.ptp(got) == 0:
        yield f"Every number in {{}} is {show(got[0])}, on every case.", ""
        return
    rules: list[tuple[Any, str, str]] = [
        (
            -wanted,
            "has the wrong sign",
            "Look for a minus sign, or a comparison, that is reversed.",
        ),
        (np.trunc(wanted), "is the expected one cut to whole numbers", ROUNDING),
    ]
    for digits in range(6):
        text = f"is the expected one rounded to {digits} decimal places"
        rules.append((wanted.round(digits), text, "Return the numbers as they are."))
    if len(distinct) > 2:  # some line passes through any two points
        largest = np.abs(wanted).argmax()
        gap, factor = got[0] - wanted[0], got[largest] / wanted[largest]
        side = "high" if gap > 0 else "low"
        rules += [
            (np.abs(wanted), "is the expected one without its sign", "Should it lose its sign?"),
            (1 - wanted, "is 1 minus the expected one", "Is it the other share that you count?"),
            (wanted + gap, f"is too {side} by {abs(gap):.4g}", "Where do you start counting?"),
            (wanted * factor, f"is {factor:.4g} times the expected one", "Find that factor."),
            (wanted**2, "is the square of the expected one", "Is a root missing?"),
            (np.sqrt(wanted), "is the square root of the expected one", "Should there be a root?"),
            (1 / wanted, "is 1 divided by the expected one", "Which way up is your fraction?"),
        ]
        for name, values in sizes.items():
            size = np.repeat(values, [len(answer) for answer in answers])
            name = name.replace("{", "{{").replace("}", "}}")
            rules += [
                (wanted * size, f"is the expected one times {name}", "Is a division missing?"),
                (wanted / size, f"is the expected one divided by {name}", "Find that division."),
            ]
    for made, text, hint in rules:
        if near(got, made).all():
            yield f"{EVERY}, {{}} {text}.", hint
    if len(wanted) >= 5 and wanted.min() >= 0 and wanted.max() <= 1:
        outside = got[(got < -1e-6) | (got > 1 + 1e-6)]
        if len(outside):
            yield f"{{Subject}} reaches {show(outside[0])}, where every case expects 0 to 1.", ""
    if len(distinct) <= 3 and len(wanted) >= 10:
        strays = np.unique(got[~near(got[:, None], distinct).any(axis=1)])
        if len(strays):
            yield f"{{Subject}} takes values such as {show(strays[:3])}, which no case expects.", ""


def by_position(
    results: list[np.ndarray], answers: list[np.ndarray], expected: list[Any]
) -> Iterator[tuple[str, str]]:
    """Yield what is true of where the wrong numbers stand."""
    pairs = list(zip(results, answers, strict=True))
    wrong = [np.flatnonzero(~near(got, wanted)) for got, wanted in pairs]
    if all(map(is_number, expected)):
        gaps = np.array([(got - wanted)[0] for got, wanted in pairs if not near(got, wanted)[0]])
        if len(gaps) >= 5 and abs(np.sign(gaps).sum()) == len(gaps):
            side = "high" if gaps[0] > 0 else "low"
            yield f"On all {len(gaps)} cases where {{}} is wrong, it is too {side}.", ""
        return
    if all(near(np.sort(got), np.sort(wanted)).all() for got, wanted in pairs):
        yield "{Subject} always holds the right numbers, but in another order.", "Reread the order."
    if all(isinstance(table, list) and table and is_table(table) for table in expected):
        widths = [len(table[0]) for table in expected]
        columns = sorted(
            {int(i) % w for where, w in zip(wrong, widths, strict=True) for i in where}
        )
        if len(columns) < max(widths):
            which = f"column{'s' * (len(columns) > 1)} {', '.join(map(str, columns))}"
            yield f"{{Subject}} is wrong only in {which}, counting from 0.", ""
    elif all(isinstance(row, list) and all(map(is_number, row)) for row in expected):
        places = [(i, len(row)) for where, row in zip(wrong, expected, strict=True) for i in where]
        if max(map(len, expected)) > 1 and getattr(expected[0], "kind", "") not in ("tuple", "set"):
            if len({i for i, _ in places}) == 1:
                yield f"{{Subject}} is wrong only at position {places[0][0]}, counting from 0.", ""
            elif all(i == length - 1 for i, length in places):
                yield "{Subject} is wrong only at its last position.", ""


def is_table(rows: list[Any]) -> bool:
    """Say whether a plain list holds equally long rows of numbers, and was not a tuple."""
    return getattr(rows, "kind", "") != "tuple" and all(
        isinstance(row, list) and 0 < len(row) == len(rows[0]) and all(map(is_number, row))
        for row in rows
    )
