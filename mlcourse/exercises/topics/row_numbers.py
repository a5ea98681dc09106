"""Read the row numbers that a split or a fold consists of."""

from typing import Any, NamedTuple

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.forms import describe, require_row_numbers
from mlcourse.exercises.running.values import kind_of, leaves, show


class Cause(NamedTuple):
    """A mistake that the rules can name, and the hint that goes with it."""

    text: str
    hint: str


FROM_ONE = Cause("Rows are counted from 1.", "What are the first and the last row number?")


def read_parts(result: Any, names: tuple[str, ...], n_samples: int, case: str) -> list[list[int]]:
    """Return one list of row numbers for each name, or raise `NotYet`."""

    def fault(summary: str, notice: str, hint: str, cause: str = "") -> NotYet:
        expected = f"{', '.join(names)}: each holding row numbers from 0 to {n_samples - 1}"
        returned = show(result, names if sized else ())
        return NotYet(
            summary,
            cause=cause,
            notice=notice,
            case=case,
            expected=expected,
            returned=returned,
            hint=hint,
        )

    sized = isinstance(result, list) and len(result) == len(names) and kind_of(result) != "set"
    if not sized or not all(isinstance(part, list) for part in result):
        named = zip(names, result, strict=True) if sized else [("result", result)]
        name, odd = next(pair for pair in named if not sized or not isinstance(pair[1], list))
        raise fault(
            "The result does not have the expected form.",
            f"Your {name} is {describe(odd)}.",
            f"There should be {len(names)} lists or arrays here, in this order.",
        )
    require_row_numbers(result, names, case)
    rows = leaves(result)
    if any(not 0 <= row < n_samples for row in rows):
        raise fault(
            "Some row numbers do not exist.",
            f"Yours run from {min(rows)} to {max(rows)}.",
            FROM_ONE.hint,
            FROM_ONE.text if set(rows) == set(range(1, n_samples + 1)) else "",
        )
    return result
