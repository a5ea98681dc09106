"""Exercises whose answer is a function, judged by a model solution or by rules."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from mlcourse.exercises.explaining.explanation import Reference, add_facts, explain, require_size
from mlcourse.exercises.explaining.notices import Evidence
from mlcourse.exercises.explaining.stages import Stages
from mlcourse.exercises.explaining.steps import Case, work
from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.mistakes import Declared, singly
from mlcourse.exercises.running.attempt import Attempt, quietly
from mlcourse.exercises.running.forms import require_row_numbers
from mlcourse.exercises.running.values import plain, same, show


@dataclass(frozen=True)
class Exercise:
    """A function to write, with one right result for each input.

    Parameters
    ----------
    name : str
        What students pass to `check`.
    solution : callable
        A right answer. It returns numbers or text, alone or in arrays, lists, tuples, sets or
        dictionaries. Its positional parameters are the ones that the student's function must take.
    cases : list of tuples, or a function that returns one
        Arguments to try, smallest first.
    hint : str
        Shown when neither a known mistake nor a notice explains the result.
    mistakes : list of Mistake
        The first that fits every case is reported.
    returns : tuple of str
        Names for the parts of the result, if it is a tuple.
    steps : tuple of str
        Variables of the solution, which must then be a plain ``def``. The student is shown their
        values on the failing case.
    stages : callable, optional
        For a loop over rows. Given a case's arguments, it yields ever longer beginnings of the
        run, each as a heading such as ``"row 2"`` and a case. The student is told the first that
        differs. Without it, the solution is called on `cases` alone.
    row_numbers : bool
        Whether the result, or each of its named parts, must be able to pick rows from an array.

    Examples
    --------
    >>> double = Exercise("double", lambda x: 2 * x, [(1,), (3,)], "Try it on paper.")
    >>> double.judge(lambda x: x + x)
    'Right on all 2 cases.'
    """

    name: str
    solution: Callable[..., Any]
    cases: Sequence[Case] | Callable[[], Sequence[Case]]
    hint: str
    mistakes: Declared = ()
    returns: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    stages: Stages | None = None
    row_numbers: bool = False

    def judge(self, answer: Any) -> str:
        """Return a sentence of approval, or raise `NotYet`."""
        cases, expected = self._worked()
        run = Attempt(answer, tuple(inspect.signature(self.solution).parameters)[: len(cases[0])])
        reference = Reference(
            self.solution, self.hint, self.mistakes, self.returns, self.steps, self.stages
        )
        try:
            returned, variables = [], []
            for case, wanted in zip(cases, expected, strict=True):
                returned.append(run(*case))
                require_size(reference, run, case, returned[-1], wanted)
                variables.append(run.variables)
            evidence = Evidence(run.parameters, cases, expected, returned, variables)
            if not all(evidence.right):
                raise explain(reference, run, evidence)
            if self.row_numbers:
                for case, result in zip(cases, returned, strict=True):
                    parts = result if self.returns else [result]
                    require_row_numbers(parts, self.returns or ("result",), run.case(*case))
        except NotYet as fault:
            add_facts(fault, run, self.solution, self.steps)
            raise
        return f"Right on all {len(cases)} cases."

    def try_out(self) -> None:
        """Raise ValueError if no answer could pass, or if the feedback could not be written."""
        cases, expected = self._worked()
        for case, first, second in zip(cases, expected, self._worked()[1], strict=True):
            problem = ""
            if first is None:
                problem = "returns None. Hand its result back with return"
            elif not same(first, second):
                problem = (
                    "gives results that are not equal when it is called twice. Return numbers or "
                    "text, in any containers; for random results, write a RuleExercise"
                )
            elif self.returns and not (isinstance(first, list) and len(first) == len(self.returns)):
                problem = f"does not return one part for each name in returns={self.returns}"
            if problem:
                raise ValueError(
                    f'On the case {show(case)}, the solution of "{self.name}" {problem}.'
                )
        list(singly(self.solution, self.mistakes))
        if self.steps and not work(self.solution, self.steps, cases[0]).lines:
            raise ValueError(f'The solution of "{self.name}" assigns none of steps={self.steps}.')

    def _worked(self) -> tuple[list[Case], list[Any]]:
        """Return the cases, and the solution's result for each."""
        cases = list(self.cases() if callable(self.cases) else self.cases)
        if not cases or not all(isinstance(case, tuple) for case in cases):
            raise ValueError(f'"{self.name}" needs cases, each a tuple: [(1,), (2,)], not [1, 2].')
        expected = []
        with quietly():
            for case in cases:
                try:
                    expected.append(plain(self.solution(*deepcopy(case))))
                except Exception as error:
                    raise ValueError(
                        f'On the case {show(case)}, the solution of "{self.name}" stops with '
                        f"{error!r}. Mend the solution or the case."
                    ) from error
        return cases, expected


@dataclass(frozen=True)
class RuleExercise:
    """A function to write that has many right results, such as a random split.

    Parameters
    ----------
    name : str
        What students pass to `check`.
    parameters : tuple of str
        The names of the function's parameters.
    rules : callable
        Given ``run``, which calls the student's function safely and returns its result as plain
        lists and numbers. It raises `NotYet` at the first broken rule, and may return a remark.
    mistakes : list of Mistake
        Those that `rules` can name, so that a test can try them.
    solution : callable, optional
        One right answer.
    steps : tuple of str
        Variables of the solution, whose values on the failing case the student is shown.

    Examples
    --------
    >>> def rules(run):
    ...     if run(3) not in (0, 1, 2):
    ...         raise NotYet("That is not one of the 3 rows.", case=run.case(3))
    >>> RuleExercise("any_row", ("n_samples",), rules).judge(lambda n: n - 1)
    'Right on every case.'
    """

    name: str
    parameters: tuple[str, ...]
    rules: Callable[[Attempt], str | None]
    mistakes: Declared = ()
    solution: Callable[..., Any] | None = None
    steps: tuple[str, ...] = ()

    def judge(self, answer: Any) -> str:
        """Return a sentence of approval, or raise `NotYet`."""
        run = Attempt(answer, self.parameters)
        try:
            remark = self.rules(run)
        except NotYet as fault:
            add_facts(fault, run, self.solution, self.steps, "One right way:")
            raise
        return f"Right on every case. {remark or ''}".strip()

    def try_out(self) -> None:
        """Raise ValueError if the rules refuse the solution."""
        try:
            if self.solution:
                self.judge(self.solution)
        except NotYet as fault:
            raise ValueError(f'The rules of "{self.name}" refuse its solution: {fault}') from None
