"""How sure a score is: an interval for one model, and a test for two."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction


def wilson(correct: int, total: int, z: float) -> tuple[float, float]:
    """Return the Wilson interval of an accuracy."""
    share = correct / total
    divisor = 1 + z**2 / total
    centre = (share + z**2 / (2 * total)) / divisor
    under_the_root = share * (1 - share) / total + z**2 / (4 * total**2)
    half_width = z / divisor * np.sqrt(under_the_root)
    return centre - half_width, centre + half_width


def corrected_t(differences: np.ndarray, n_train: int, n_val: int) -> float:
    """Return Nadeau and Bengio's t statistic."""
    mean = np.mean(differences)
    variance = np.var(differences, ddof=1)
    factor = 1 / len(differences) + n_val / n_train
    standard_error = np.sqrt(factor * variance)
    return mean / standard_error


def corrected_t_extremes() -> list[tuple]:
    """Return tiny differences on huge folds, a t in the hundreds, and many folds."""
    rng = np.random.default_rng(0)
    return [
        (np.array([0.002, -0.001, 0.004]), 9_000_000, 1_000_000),
        (np.array([0.9, 0.902, 0.897]), 99, 1),
        (rng.normal(0.01, 0.03, 1000).round(3), 90, 10),
    ]


BRACKETS = "Python takes powers first, then * and / from left to right. Check your brackets."
EXTRA, RATIO = " + z**2 / (4 * total**2)", "n_val / n_train"
EXERCISES = [
    Prediction(
        "more_rows",
        (0.04, 0.02, 0.01),
        "The number of rows sits under a square root.",
        {
            (0.04, 0.01, 0.0025): "Four times the rows does not give a quarter of the error: the "
            "square root slows the gain.",
            (0.04, 0.04, 0.04): "The accuracy is the same, but more rows pin it down better.",
            (0.0016, 0.0004, 0.0001): "Those are the variances. The square root remains.",
            (4, 2, 1): "Those are percentage points. The code prints shares.",
        },
    ),
    Exercise(
        "wilson",
        wilson,
        [(3, 4, 2.0), (5, 5, 2.0), (0, 5, 1.0), (17, 20, 1.96), (850, 1000, 2.5)],
        "Print the centre and the half-width, and compare them with the steps.",
        [
            Edit(
                "This is the simple interval, the accuracy plus or minus z standard errors.",
                "What does it claim after 5 right out of 5? Compare it with the formula.",
                {"1 + z**2 / total": "1", " + z**2 / (2 * total)": "", EXTRA: ""},
            ),
            Edit(
                "The interval is centred on the accuracy.",
                "Wilson's centre is moved.",
                {"(share + z**2 / (2 * total)) / divisor": "share"},
            ),
            Edit(
                "The half-width is not divided.",
                "Both parts share a divisor.",
                {"z / divisor": "z"},
            ),
            Edit("The centre is not divided.", "Both parts share a divisor.", {") / divisor": ")"}),
            Edit("A term is missing under the root.", "Try 5 right out of 5.", {EXTRA: ""}),
            Edit(
                "In the centre, n multiplies where it should divide.",
                BRACKETS,
                {"(2 * total)": "2 * total"},
            ),
            Edit(
                "Under the root, n² multiplies where it should divide.",
                BRACKETS,
                {"(4 * total**2)": "4 * total**2"},
            ),
            Edit(
                "The 4 is squared along with n.", BRACKETS, {"(4 * total**2)": "(4 * total) ** 2"}
            ),
            Edit("The square root is missing.", "A variance is not yet a width.", {"np.sqrt": ""}),
            Edit("z is always 1.96.", "Is every parameter used?", {"share =": "z = 1.96\nshare ="}),
        ],
        returns=("low", "high"),
        steps=("share", "divisor", "centre", "under_the_root", "half_width"),
        extremes=[
            (1, 1, 1.96),
            (3, 10, 6.0),
            (2, 20_000, 1.96),
            (19_999, 20_000, 3.0),
            (12_345, 20_000, 0.1),
        ],
    ),
    Exercise(
        "corrected_t",
        corrected_t,
        [
            (np.array([0.1, 0.3]), 10, 10),
            (np.array([0.1, -0.2, -0.05]), 20, 10),
            (np.array([0.05, 0.0, 0.1, -0.05, 0.15]), 80, 20),
            (np.array([0.1, -0.2, 0.0, -0.1]), 10, 10),  # two folds, repeated twice
            (np.array([0.02, 0.07, -0.01]), 70, 30),  # random splits
        ],
        "Print the mean, the variance and the factor that multiplies it, one at a time.",
        [
            Edit(
                "The folds are treated as independent: there is no correction.",
                "The folds share training rows. Which parameters say how many?",
                {RATIO: "0"},
            ),
            Edit(
                "The variance divides by the number of folds, instead of one less.",
                "Read about ddof in the help for np.var.",
                {"ddof=1": "ddof=0"},
            ),
            Edit(
                "The correction is upside down.",
                "Should it be large or small?",
                {RATIO: "n_train / n_val"},
            ),
            Edit(
                "The correction uses J, the number of scores, in place of K.",
                "With repeated folds the two differ. Is every parameter used?",
                {RATIO: "1 / (len(differences) - 1)"},
            ),
            Edit("The sign is lost.", "It says which model is ahead.", {"mean /": "abs(mean) /"}),
            Edit(
                "The correction divides by all the rows.",
                "Reread the formula.",
                {RATIO: "n_val / (n_train + n_val)"},
            ),
            Edit(
                "The standard deviation stands where the variance should.",
                "One is the square of the other.",
                {"np.var": "np.std"},
            ),
        ],
        steps=("mean", "variance", "factor", "standard_error"),
        extremes=corrected_t_extremes,
    ),
]
