"""Find an exercise by its name, and check an answer to it."""

from difflib import get_close_matches
from typing import Any

from mlcourse.exercises.exercise import Exercise, RuleExercise
from mlcourse.exercises.feedback import Feedback, NotYet, Unjudged
from mlcourse.exercises.practical import PRACTICALS, Practical
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics import COURSE

CATALOGUE = {exercise.name: exercise for exercise in [*COURSE, *PRACTICALS]}


def check(name: str, answer: Any) -> Feedback:
    """Check an answer to an exercise, and explain what is wrong with it.

    A function is run on small cases, and you see what it printed on the one that fails. An error,
    or a loop that does not end, becomes part of the feedback: in one call, its loops may take 10
    seconds and 128 MB. A result may hold a million values. It is judged as it would be used, so a
    set or a column does not pass for a vector.

    Parameters
    ----------
    name : str
        The exercise. For an unknown name, the feedback lists the known ones.
    answer : callable, or numbers
        Your function itself, or the output that you predict.

    Returns
    -------
    Feedback
        With ``passed`` and ``message``. It displays itself at the end of a notebook cell.

    Examples
    --------
    >>> def folds(n_samples, k):
    ...     size = n_samples // k
    ...     for start in range(0, size * k, size):
    ...         val = range(start, start + size)
    ...         yield [row for row in range(n_samples) if row not in val], val
    >>> feedback = check("kfold", folds)
    >>> feedback.passed
    False
    >>> feedback.details["Cause"]
    'The leftover rows are dropped when k does not divide n_samples.'
    """
    names = ", ".join(CATALOGUE)
    if not isinstance(name, str):
        summary = 'The name comes first, in quotes: check("pocket", my_pocket).'
        return Feedback("check", False, summary, {"Exercises": names})
    if name not in CATALOGUE:
        guess = "".join(
            f' Did you mean "{n}"?' for n in get_close_matches(name.lower(), CATALOGUE, 1)
        )
        return Feedback(name, False, f"No exercise has this name.{guess}", {"Exercises": names})
    return feedback_on(CATALOGUE[name], answer)


def feedback_on(
    exercise: Exercise | RuleExercise | Prediction | Practical, answer: Any
) -> Feedback:
    """Judge an answer to one exercise, which need not be in the catalogue."""
    if isinstance(exercise, Practical):
        return exercise.feedback(answer)
    try:
        return Feedback(exercise.name, True, exercise.judge(answer))
    except NotYet as fault:
        judged = not isinstance(fault, Unjudged)
        return Feedback(exercise.name, False, fault.summary, fault.details, judged)


def exercise_names() -> list[str]:
    """List the names that `check` knows.

    Examples
    --------
    >>> "pocket" in exercise_names()
    True
    """
    return list(CATALOGUE)


def add_exercise(exercise: Exercise | RuleExercise | Prediction) -> None:
    """Make an exercise of your own known to `check`, until Python restarts.

    It replaces any other of that name, the course's too, so a cell can be rerun.
    The solution is tried first, and a ValueError says why if no answer could pass.

    Parameters
    ----------
    exercise : Exercise, RuleExercise or Prediction
        Its definition.

    Examples
    --------
    >>> add_exercise(Prediction("floor_division", 3, "What does // do with a remainder?"))
    >>> check("floor_division", 3).passed
    True
    """
    if not isinstance(exercise, Exercise | RuleExercise | Prediction):
        raise TypeError("add_exercise needs an Exercise, a RuleExercise or a Prediction.")
    exercise.try_out()
    CATALOGUE[exercise.name] = exercise
