"""Exercises whose answer is a function, judged by a model solution or by rules."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from mlcourse.exercises.explaining.explanation import Reference, add_facts, explain, require_size
from mlcourse.exercises.explaining.notices import Evidence
from mlcourse.exercises.explaining.stages import Stages
from mlcourse.exercises.explaining.steps import Case, work
from mlcourse.exercises.feedback import NotYet
from mlcourse.exercises.mistakes import Declared, Mistake, singly
from mlcourse.exercises.running.attempt import Attempt
from mlcourse.exercises.running.forms import require_row_numbers
from mlcourse.exercises.running.likeness import Likeness, same, scale_of
from mlcourse.exercises.running.models import as_function, is_model
from mlcourse.exercises.running.silence import quietly
from mlcourse.exercises.running.values import labels_of, plain, show
from mlcourse.exercises.settings import require_points, require_tolerance

Cases = Sequence[Case] | Callable[[], Sequence[Case]]
EXTREME = (
    "This case is long, or holds very large or very small numbers, or as few as there can be. Does "
    "your function round, clip or overflow, stop at a fixed count, or start from a value that this "
    "case can beat?"
)


@dataclass(frozen=True)
class Exercise:
    """A function or a class to write, with one right result for each input.

    Parameters
    ----------
    name : str
        What students pass to `check`.
    solution : callable
        A right answer. It returns numbers or text, alone or in arrays, lists, tuples, sets or
        dictionaries. Its positional parameters are the ones that the student's function must take.
        It may also be a class with ``fit`` and ``predict``. Each case is then ``(X, y, X_new)``,
        or has a dictionary of settings for the class after those, and the predictions are judged.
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
    points : float
        What a pass earns in ``mlcourse grade``.
    tolerance : float, optional
        The error allowed in each number, as a share of it: 0.01 allows one per cent. Without it,
        whole numbers must be exact, and others right to 1e-5. Rounding error round a zero always
        passes, so a result below about 1e-13 counts as zero: ask for its logarithm.
    ordered : bool
        Whether the rows and columns of a pandas result must come in the solution's order. Their
        labels must be right in either case.
    extremes : list of tuples, or a function that returns one
        Long, large or extreme arguments. They are tried once all of `cases` are right.

    Examples
    --------
    >>> double = Exercise("double", lambda x: 2 * x, [(1,), (3,)], "Try it on paper.")
    >>> double.judge(lambda x: x + x)
    'Right on all 2 cases.'
    """

    name: str
    solution: Callable[..., Any]
    cases: Cases
    hint: str
    mistakes: Declared = ()
    returns: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    stages: Stages | None = None
    row_numbers: bool = False
    points: float = 1
    tolerance: float | None = None
    ordered: bool = False
    extremes: Cases = ()

    def __post_init__(self) -> None:
        require_points(self.name, self.points)
        require_tolerance(self.name, self.tolerance)

    def judge(self, answer: Any) -> str:
        """Return a sentence of approval, or raise `NotYet`."""
        cases = listed(self, self.cases)
        reference = reference_of(self)
        parameters = tuple(inspect.signature(reference.solution).parameters)[: len(cases[0])]
        run = Attempt(answer, parameters, is_model(self.solution))
        evidence = Evidence(parameters, [], [], [], [], [])
        evidence = self._try(run, reference, cases, evidence)
        if self.extremes:
            # Nobody could follow the steps of such a case, and the stages would take too long.
            reference = reference._replace(steps=(), stages=None, hint=EXTREME)
            try:
                evidence = self._try(run, reference, listed(self, self.extremes), evidence)
            except NotYet as fault:
                fault.add("Notice", f"It is right on all {len(cases)} small cases.")
                raise
        return f"Right on all {len(evidence.cases)} cases."

    def _try(
        self, run: Attempt, reference: Reference, cases: list[Case], before: Evidence
    ) -> Evidence:
        """Add the answer's results on more cases to the evidence, or raise `NotYet`."""
        expected = self._expected(cases)
        returned, variables, likeness = [], [], []
        try:
            for case, wanted in zip(cases, expected, strict=True):
                returned.append(run(*case))
                require_size(reference, run, case, returned[-1], wanted)
                variables.append(run.variables)
                likeness.append(Likeness(self.tolerance, self.ordered, scale_of([case, wanted])))
            evidence = Evidence(
                run.parameters,
                before.cases + cases,
                before.expected + expected,
                before.returned + returned,
                before.variables + variables,
                before.likeness + likeness,
                has_extremes=bool(before.cases),
            )
            if not all(evidence.right):
                raise explain(reference, run, evidence)
            if self.row_numbers:
                for case, result in zip(cases, returned, strict=True):
                    parts = result if self.returns else [result]
                    require_row_numbers(parts, self.returns or ("result",), run.case(*case))
        except NotYet as fault:
            add_facts(fault, run, reference.solution, reference.steps)
            raise
        return evidence

    def try_out(self) -> None:
        """Raise ValueError if no answer could pass, or if the feedback could not be written."""
        cases = every_case(self)
        expected = self._expected(cases)
        for case, first, second in zip(cases, expected, self._expected(cases), strict=True):
            if problem := self._problem(first, second):
                raise ValueError(
                    f'On the case {show(case)}, the solution of "{self.name}" {problem}.'
                )
        if not self.ordered and only_sorts(cases, expected):
            raise ValueError(
                f'The solution of "{self.name}" only puts its input in another order, so the '
                "input itself would pass. Add ordered=True."
            )
        list(singly(self.solution, self.mistakes))
        if self.steps and not work(self.solution, self.steps, cases[0]).lines:
            raise ValueError(f'The solution of "{self.name}" assigns none of steps={self.steps}.')

    def _problem(self, first: Any, second: Any) -> str:
        """Say what is wrong with the solution's results of two calls on one case, if anything."""
        if first is None:
            return "returns None. Hand its result back with return"
        if not same(first, second):
            return (
                "gives results that are not equal when it is called twice. Return numbers or "
                "text, in any containers; for random results, write a RuleExercise"
            )
        if self.returns and not (isinstance(first, list) and len(first) == len(self.returns)):
            return f"does not return one part for each name in returns={self.returns}"
        return ""

    def _expected(self, cases: list[Case]) -> list[Any]:
        """Return the solution's result for each case."""
        solution, expected = as_function(self.solution), []
        with quietly():
            for case in cases:
                try:
                    expected.append(plain(solution(*deepcopy(case))))
                except Exception as error:
                    raise ValueError(
                        f'On the case {show(case)}, the solution of "{self.name}" stops with '
                        f"{error!r}. Mend the solution or the case."
                    ) from error
        return expected


def listed(exercise: Exercise, given: Cases) -> list[Case]:
    """Return some cases as a list, or refuse them."""
    cases = list(given() if callable(given) else given)
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise ValueError(f'"{exercise.name}" needs cases, each a tuple: [(1,), (2,)], not [1, 2].')
    if not is_model(exercise.solution):
        return cases
    if not all(len(case) in (3, 4) for case in cases):
        raise ValueError(
            f'The solution of "{exercise.name}" is a class, so each case must be (X, y, X_new), '
            "or (X, y, X_new, settings)."
        )
    return [case if len(case) == 4 else (*case, {}) for case in cases]


def every_case(exercise: Exercise) -> list[Case]:
    """Return an exercise's cases, and then its extremes."""
    extremes = listed(exercise, exercise.extremes) if exercise.extremes else []
    return listed(exercise, exercise.cases) + extremes


def reference_of(exercise: Exercise) -> Reference:
    """Gather what the explanation needs, with a function in the place of each class."""
    mistakes = [
        replace(known, imitation=as_function(known.imitation))
        if isinstance(known, Mistake)
        else known
        for known in exercise.mistakes
    ]
    solution = as_function(exercise.solution)
    return Reference(
        solution, exercise.hint, mistakes, exercise.returns, exercise.steps, exercise.stages
    )


def only_sorts(cases: list[Case], expected: list[Any]) -> bool:
    """Say whether each result is a pandas argument of its case, at times in another order."""
    reordered = False
    for case, wanted in zip(cases, expected, strict=True):
        tables = [argument for argument in case if hasattr(argument, "iloc")]
        alike = [table for table in tables if labels_of(wanted) and same(table, wanted)]
        if not alike:
            return False
        reordered = reordered or not same(alike[0], wanted, Likeness(ordered=True))
    return reordered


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
    points : float
        What a pass earns in ``mlcourse grade``.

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
    points: float = 1

    def __post_init__(self) -> None:
        require_points(self.name, self.points)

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
