"""Checks that run a student's answer and say what went wrong.

Students need only `check`. A teacher defines an `Exercise`, a `RuleExercise` or a `Prediction`,
and passes it to `add_exercise`. The course's own definitions are in ``topics``.
"""

from mlcourse.exercises.catalogue import add_exercise, check, exercise_names
from mlcourse.exercises.exercise import Exercise, RuleExercise
from mlcourse.exercises.feedback import Feedback, NotYet
from mlcourse.exercises.mistakes import Edit, Mistake
from mlcourse.exercises.practical import example_table
from mlcourse.exercises.prediction import Prediction

__all__ = [
    "Edit",
    "Exercise",
    "Feedback",
    "Mistake",
    "NotYet",
    "Prediction",
    "RuleExercise",
    "add_exercise",
    "check",
    "example_table",
    "exercise_names",
]
