"""Exercises whose answer is the output that the student expects from a piece of code."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.running.attempt import NOT_ATTEMPTED
from mlcourse.exercises.running.values import kind_of, leaves, plain, same, show

DIGITS = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Names such as w1, w[0] and float64 are passed over, and so is the label in "row 2:".
WORD = re.compile(
    rf"[^\W\d]\w*\[\d\](?=\s*[=:])|[^\W\d]\w*|\d+\s*:|(-\s*)?({DIGITS})(?:\s*/\s*({DIGITS}))?"
)
DASHES = re.compile("[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}]")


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


@dataclass(frozen=True)
class Prediction:
    """An output to predict. The feedback never shows the right one.

    Only the numbers and their order count, so ``[1, 2], 3``, ``"[1. 2.] 3"`` and
    ``"w1=1, w2=2, b=3"`` are one answer.

    Parameters
    ----------
    name : str
        What students pass to `check`.
    output : number or tuple of numbers
        The right answer.
    hint : str
        Shown for a wrong answer that is not in `wrong`.
    wrong : dict
        Common wrong answers, each with the thinking that leads to it.

    Examples
    --------
    >>> Prediction("floor", 3, "What does // do?", {3.5: "// rounds down."}).judge(3)
    'That is what the code prints.'
    """

    name: str
    output: float | tuple[float, ...]
    hint: str
    wrong: dict[Any, str] = field(default_factory=dict)

    def judge(self, answer: Any) -> str:
        """Return a sentence of approval, or raise `NotYet`."""
        answer, output = plain(answer), leaves(self.output)
        if kind_of(answer) == "set":
            raise NotYet("A set has no order. Write the numbers in round or square brackets.")
        numbers = numbers_in(answer, len(output))
        if any(number is None or number is ... for number in numbers):
            raise NotYet(NOT_ATTEMPTED)
        if not numbers or not all(isinstance(number, int | float) for number in numbers):
            raise NotYet("This check needs the numbers that you expect the code to print.")
        if same(numbers, output):
            return "That is what the code prints."
        cause = next((why for guess, why in self.wrong.items() if same(numbers, leaves(guess))), "")
        summary = "The code prints something else."
        if len(numbers) != len(output):
            summary = f"The code prints {len(output)} number(s), and you gave {len(numbers)}."
        raise NotYet(summary, cause=cause, your_answer=show(numbers), hint=self.hint)

    def try_out(self) -> None:
        """Raise ValueError if no answer could pass."""
        output = leaves(plain(self.output))
        if not output or not all(isinstance(number, int | float) for number in output):
            raise ValueError(
                f'The output of "{self.name}" must be a number, or a tuple of numbers.'
            )
