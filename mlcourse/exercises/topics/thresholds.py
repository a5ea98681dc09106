"""What a threshold finds, and how well the rows are ranked."""

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import HUGE, drawn


def precision_recall(
    y: np.ndarray, activations: np.ndarray, threshold: float
) -> tuple[float, float]:
    """Return the precision and the recall of flagging the rows above the threshold."""
    flagged = activations > threshold
    positive = y == 1
    found = np.sum(flagged & positive)
    flags = np.sum(flagged)
    positives = np.sum(positive)
    precision = found / flags if flags else 0.0
    recall = found / positives
    return precision, recall


def auc(y: np.ndarray, activations: np.ndarray) -> float:
    """Return the share of pairs in which the positive row outranks the negative one."""
    positives, negatives = activations[y == 1], activations[y == 0]
    wins, ties = 0, 0
    for positive in positives:
        negatives_below = np.sum(positive > negatives)
        negatives_equal = np.sum(positive == negatives)
        wins += negatives_below
        ties += negatives_equal
    all_wins, all_ties = wins, ties
    wins_plus_half_the_ties = all_wins + all_ties / 2
    pairs = len(positives) * len(negatives)
    return wins_plus_half_the_ties / pairs


def ranked(rng: np.random.Generator, n: int = 8) -> tuple[np.ndarray, np.ndarray]:
    """Draw labels of both classes, and activations that often tie and tend to follow them."""
    y = rng.permutation([0, 1, *(rng.random(n - 2) < 0.3)]).astype(int)
    return y, rng.integers(-4, 3, n) / 2 + y


def rare(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Draw a long table in which one row in twenty is positive."""
    y = rng.permutation(np.arange(n) % 20 == 0).astype(int)
    return y, (rng.normal(size=n) + y).round(3)


def precision_recall_extremes() -> list[tuple]:
    """Return every row flagged, huge and tiny activations, and a long table."""
    rng = np.random.default_rng(0)
    y, activations = FOUR
    return [
        (y, activations, -HUGE),
        (y, HUGE * activations, 0.75 * HUGE),
        (y, activations / 1000, 0.00075),
        (*rare(rng, 2000), 1.5),
    ]


def auc_extremes() -> list[tuple]:
    """Return nothing but ties, huge and tiny activations, and a long table."""
    rng = np.random.default_rng(0)
    y = FOUR[0]
    return [
        (y, np.zeros(4)),
        (y, np.array([900.0, 800, 950, 990])),
        (y, np.array([3, 2, 1, 4]) / 10_000),
        (y, -HUGE * y),
        rare(rng, 300),
    ]


FOUR = np.array([1, 0, 0, 1]), np.array([2.0, 1, 0.5, -1])
GRID = np.array([-2, -1, 0, 1.0])
ON_THE_THRESHOLD = Edit(
    "A row exactly on the threshold is flagged.",
    "Reread which rows are flagged.",
    {"> threshold": ">= threshold"},
)
UPSIDE_DOWN = Edit(
    "The rows below the threshold are flagged.",
    "Does a high activation speak for the positive class, or against it?",
    {"> threshold": "< threshold"},
    {"> threshold": "<= threshold"},
)
SHARE_OF = "Say each measure in words: a share of which rows?"
EXERCISES = [
    Prediction(
        "rare_flags",
        (90, 990, 0.08),
        "Work out how many people are ill and how many are healthy, before anything else.",
        {
            (90, 990, 0.9): "That is the recall. The last line divides by everybody flagged.",
            (90, 990, 0.09): "The flags include the people found, as well as the false alarms.",
            (90, 10, 0.9): "The false alarms are a share of the healthy, who are far more.",
            (90, 1000, 0.08): "Only healthy people can be false alarms, and not all are healthy.",
            (90, 990, 0.92): "That is the share of the flags that are false alarms.",
        },
    ),
    Exercise(
        "precision_recall",
        precision_recall,
        [
            (*FOUR, 0.0),
            (*FOUR, 1.0),  # a row on the threshold
            (*FOUR, 3.0),  # nobody flagged
            (1 - FOUR[0], FOUR[1], 1.5),  # only a false alarm
            *drawn(lambda rng: (*ranked(rng), float(rng.choice(GRID))), 30),
        ],
        "Count the rows found, the flags and the positives on paper, and compare with the steps.",
        [
            ON_THE_THRESHOLD,
            UPSIDE_DOWN,
            Edit("The threshold is always 0.", "Is every parameter used?", {"> threshold": "> 0"}),
            Edit(
                "Precision and recall have changed places.",
                SHARE_OF,
                {"return precision, recall": "return recall, precision"},
            ),
            Edit(
                "With nobody flagged, precision is 0 divided by 0.",
                "Reread what to return in that case.",
                {"else 0.0": "else np.nan"},
            ),
            Edit(
                "With nobody flagged, precision is 1.",
                "Reread what to return in that case.",
                {"else 0.0": "else 1.0"},
            ),
            Edit(
                "Every right answer counts as found, the cleared rows too.",
                "A row is found only if two things are both true. Which?",
                {"flagged & positive": "flagged == positive"},
            ),
            Edit(
                "A row counts as found if it is flagged or positive.",
                "A row is found only if two things are both true. Which?",
                {"flagged & positive": "flagged | positive"},
            ),
            Edit("Precision divides by all the rows.", SHARE_OF, {"/ flags": "/ len(y)"}),
            Edit(
                "Precision divides by the rows found, so no false alarm counts.",
                "Which rows are among the flags, and which label do the negative ones have here?",
                {"np.sum(flagged)": "found"},
            ),
            Edit("Recall divides by all the rows.", SHARE_OF, {"/ positives": "/ len(y)"}),
            Edit(
                "The specificity is worked out in the place of the precision.",
                SHARE_OF,
                {"found / flags if flags else 0.0": "np.mean(~flagged[~positive])"},
            ),
            Edit(
                "Label 0 is treated as the positive class.",
                "Reread which label we are looking for.",
                {"y == 1": "y == 0"},
            ),
        ],
        returns=("precision", "recall"),
        steps=("found", "flags", "positives"),
        extremes=precision_recall_extremes,
    ),
    Exercise(
        "auc",
        auc,
        [
            (np.array([1, 0, 0]), np.array([2.0, 1, 3])),
            (np.array([1, 0, 1]), np.array([1.0, 1, 2])),  # a tie
            *drawn(ranked, 30),
        ],
        "List every pair of a positive and a negative row, and mark each as won, tied or lost.",
        [
            Edit("A tie counts as a loss.", "What is a tie worth?", {"all_ties / 2": "0"}),
            Edit(
                "A tie counts as a whole win.", "What is a tie worth?", {"all_ties / 2": "all_ties"}
            ),
            Edit(
                "A pair counts as won when the negative row comes higher.",
                "What should a perfect ranking get?",
                {"positive > negatives": "positive < negatives"},
            ),
            Edit(
                "The activations are cut at 0 first, so their order on each side is lost.",
                "The AUC needs no threshold. What does it compare?",
                {"positives, negatives =": "activations = activations > 0\npositives, negatives ="},
            ),
            Edit(
                "The wins are divided by the number of rows.",
                "How many pairs can you make from 2 positives and 3 negatives?",
                {") * len(": ") + len("},
            ),
            Edit(
                "Pairs from the same class are counted in the divisor.",
                "How many pairs can you make from 2 positives and 3 negatives?",
                {"len(positives) * len(negatives)": "len(y) ** 2"},
                {"len(positives) * len(negatives)": "len(y) * (len(y) - 1) / 2"},
            ),
            Edit(
                "Only the last positive row is counted.",
                "Does each pass of the loop add to the count, or replace it?",
                {"wins +=": "wins =", "ties +=": "ties ="},
            ),
            Edit("The wins are not divided.", "An AUC is a share. Of what?", {" / pairs": ""}),
        ],
        steps=(
            "positives",
            "negatives",
            "positive",
            "negatives_below",
            "negatives_equal",
            "all_wins",
            "all_ties",
            "wins_plus_half_the_ties",
            "pairs",
        ),
        extremes=auc_extremes,
    ),
]
