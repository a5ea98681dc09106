"""Exercises whose answer is the output that the student expects from a piece of code."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.failures import NOT_ATTEMPTED
from mlcourse.exercises.running.likeness import Likeness, same
from mlcourse.exercises.running.values import kind_of, leaves, plain, show
from mlcourse.exercises.settings import require_points, require_tolerance

DIGITS = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Names such as w1, w[0] and float64 are passed over, and so is the label in "row 2:".
WORD = re.compile(
    rf"[^\W\d]\w*\[\d\](?=\s*[=:])|[^\W\d]\w*|\d+\s*:|(-\s*)?({DIGITS})(?:\s*/\s*({DIGITS}))?"
)
DASHES = re.compile("[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}]")
LETTER = re.compile(r"\W*([A-Za-z])\W*")  # as in "b", "B." and "(b)"
PRINTED_DECIMALS = 2


def numbers_in(answer: Any, count: int) -> list[Any]:
    """List the numbers in an answer, however it is written. `count` of them are expected."""
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, list):
        return [number for item in answer for number in numbers_in(item, 0)]
    if not isinstance(answer, str):
        return [answer]
    text = re.sub(r"(?<=\d)x(?=\d)", " ", DASHES.sub("-", answer))  # as in 4x6
    numbers = [
        (-1 if minus else 1) * float(digits) / (float(divisor or 1) or math.nan)
        for minus, digits, divisor in WORD.findall(text)
        if digits
    ]
    with_points = re.sub(r"(?<=\d),(?=\d)", ".", text)  # as in "0,95 0,5"
    if count and len(numbers) != count and len(other := numbers_in(with_points, 0)) == count:
        return other
    return numbers


def letter_in(answer: Any) -> str:
    """Return the one letter that an answer is, in lower case, or else an empty text."""
    match = LETTER.fullmatch(answer) if isinstance(answer, str) else None
    return match[1].lower() if match else ""


def slip_of_form(given: list[float], output: list[float]) -> str:
    """Return a hint for numbers that seem rightly worked out and wrongly written, or else ""."""
    has_minus = any(number < 0 for number in output[1:])
    if has_minus and len(given) < len(output) and same(sum(given), float(sum(output))):
        return (
            "Without quotes or a comma, Python reads [7 -8] as a subtraction, which gives [-1]. "
            "If that has happened to your numbers, put them in quotes."
        )
    rounded = [round(number, PRINTED_DECIMALS) for number in given]
    if same(rounded, output):
        return (
            f"Rounded to {PRINTED_DECIMALS} decimal places, your numbers are the right ones. Give "
            "them as they are printed."
        )
    return ""


@dataclass(frozen=True)
class Prediction:
    """An output to predict, or a choice among letters. The feedback never shows the right one.

    Only the numbers and their order count, so ``[1, 2], 3``, ``"[1. 2.] 3"`` and
    ``"w1=1, w2=2, b=3"`` are one answer.

    Parameters
    ----------
    name : str
        What students pass to `check`.
    output : number, tuple of numbers, or letter
        The right answer. A letter, such as ``"b"``, may be answered in either case.
    hint : str
        Shown for a wrong answer that is not in `wrong`.
    wrong : dict
        Common wrong answers, each with the thinking that leads to it.
    points : float
        What a pass earns in ``mlcourse grade``.
    tolerance : float, optional
        The error allowed in each number, as a share of it: 0.01 allows one per cent.

    Examples
    --------
    >>> Prediction("floor", 3, "What does // do?", {3.5: "// rounds down."}).judge(3)
    'That is what the code prints.'
    """

    name: str
    output: float | tuple[float, ...] | str
    hint: str
    wrong: dict[Any, str] = field(default_factory=dict)
    points: float = 1
    tolerance: float | None = None

    def __post_init__(self) -> None:
        require_points(self.name, self.points)
        require_tolerance(self.name, self.tolerance)

    def judge(self, answer: Any) -> str:
        """Return a sentence of approval, or raise `NotYet`."""
        given = read_prediction(answer, self.output)
        if isinstance(given, str):
            return self._judge_letter(given)
        output, likeness = leaves(self.output), Likeness(self.tolerance)
        if same(given, output, likeness):
            return "That is what the code prints."
        causes = (why for guess, why in self.wrong.items() if same(given, leaves(guess), likeness))
        summary = "The code prints something else."
        if len(given) != len(output):
            summary = f"The code prints {len(output)} number(s), and you gave {len(given)}."
        cause = next(causes, "")
        hint = "" if cause else slip_of_form(given, output)
        raise NotYet(summary, cause=cause, your_answer=show(given), hint=hint or self.hint)

    def _judge_letter(self, letter: str) -> str:
        if letter == letter_in(self.output):
            return "That is the right choice."
        causes = (why for guess, why in self.wrong.items() if letter_in(guess) == letter)
        summary = "Another choice is the right one."
        raise NotYet(summary, cause=next(causes, ""), your_answer=letter, hint=self.hint)

    def try_out(self) -> None:
        """Raise ValueError if no answer could pass."""
        output = leaves(plain(self.output))
        is_numbers = output and all(isinstance(number, int | float) for number in output)
        if not is_numbers and not letter_in(self.output):
            raise ValueError(
                f'The output of "{self.name}" must be a number, a tuple of numbers, or one letter.'
            )


def read_prediction(answer: Any, output: Any) -> list[Any] | str:
    """Return an answer's letter or its numbers, or raise `NotYet` if it has the wrong form.

    Only the form of `output` is used, so a homework can call this without the right answer.
    """
    answer = plain(answer)
    if answer is None or answer is ... or (isinstance(answer, str) and answer.strip() == "..."):
        raise NotYet(NOT_ATTEMPTED)
    if isinstance(output, str):
        if not letter_in(answer):
            raise NotYet('This check needs one letter, in quotes, such as "a".')
        return letter_in(answer)
    if kind_of(answer) == "set":
        raise NotYet("A set has no order. Write the numbers in round or square brackets.")
    numbers = numbers_in(answer, len(leaves(output)))
    if any(number is None or number is ... for number in numbers):
        raise NotYet(NOT_ATTEMPTED)
    if not numbers or not all(isinstance(number, int | float) for number in numbers):
        raise NotYet("This check needs the numbers that you expect the code to print.")
    return numbers
