"""After the one test: the bootstrap, McNemar's test, and results by subgroup."""

from math import comb

import numpy as np

from mlcourse.exercises.exercise import Exercise
from mlcourse.exercises.mistakes import Edit
from mlcourse.exercises.prediction import Prediction
from mlcourse.exercises.topics.cases import drawn


def cost_interval(
    y: np.ndarray, flagged: np.ndarray, c: float, resamples: np.ndarray
) -> tuple[float, float]:
    """Return the middle 95% of the costs per row of the resamples."""
    costs = []
    for rows in resamples:
        labels, flags = y[rows], flagged[rows]
        false_alarms = np.sum((labels == 0) & (flags == 1))
        misses = np.sum((labels == 1) & (flags == 0))
        cost_per_row = (false_alarms + c * misses) / len(labels)
        costs.append(cost_per_row)
    # This is np.percentile, written out so that the steps can be followed by hand.
    sorted_costs = np.sort(costs)
    last_position = len(costs) - 1
    percentiles = np.array([2.5, 97.5])
    their_positions = percentiles / 100 * last_position
    costs_before_them = sorted_costs[np.floor(their_positions).astype(int)]
    costs_after_them = sorted_costs[np.ceil(their_positions).astype(int)]
    shares_of_the_way = their_positions % 1
    ends = costs_before_them + shares_of_the_way * (costs_after_them - costs_before_them)
    low, high = ends
    return low, high


def mcnemar(y: np.ndarray, a: np.ndarray, b: np.ndarray) -> tuple[int, int, float]:
    """Return the rows that only A gets right, those that only B does, and the exact p-value."""
    right_a, right_b = a == y, b == y
    only_a = int(np.sum(right_a & ~right_b))
    only_b = int(np.sum(right_b & ~right_a))
    tosses = only_a + only_b
    fewer = min(only_a, only_b)
    one_tail = sum(comb(tosses, k) for k in range(fewer + 1)) / 2**tosses
    p_value = min(1.0, 2 * one_tail)
    return only_a, only_b, p_value


def found_in_group(
    y: np.ndarray, flagged: np.ndarray, ages: np.ndarray, youngest: int, oldest: int
) -> tuple[int, int]:
    """Return how many positive rows of an age band were found, and how many it has."""
    in_band = (ages >= youngest) & (ages <= oldest)
    positives = np.sum(in_band & (y == 1))
    found = np.sum(in_band & (flagged == 1) & (y == 1))
    return found, positives


def resampled(rng: np.random.Generator, at_least: int = 5) -> tuple:
    """Draw labels, flags, a cost and resamples."""
    n = int(rng.integers(6, 12))
    y, flagged = rng.integers(2, size=(2, n))
    cost = int(rng.choice([2, 5, 20]))
    return y, flagged, cost, rng.integers(n, size=(rng.integers(at_least, at_least + 4), n))


def two_models(rng: np.random.Generator) -> tuple:
    """Draw labels, and the answers of two models of different skill."""
    y = rng.integers(2, size=rng.integers(8, 25))
    a, b = (np.where(rng.random(len(y)) < skill, y, 1 - y) for skill in rng.uniform(0.3, 1, 2))
    return y, a, b


def people(rng: np.random.Generator) -> tuple:
    """Draw labels, flags, ages and an age band."""
    n = int(rng.integers(10, 20))
    return *rng.integers(2, size=(2, n)), 10 * rng.integers(2, 9, n), 40, int(rng.choice([60, 70]))


def cost_interval_extremes() -> list[tuple]:
    """Return a single resample, a huge and a fractional cost, and many resamples."""
    rng = np.random.default_rng(0)
    y, flagged = rng.integers(2, size=(2, 50))
    return [
        (y[:4], 1 - y[:4], 5, np.array([[0, 3, 3, 1]])),
        (y[:8], flagged[:8], 10**6, rng.integers(8, size=(4, 8))),
        (y[:8], flagged[:8], 0.25, rng.integers(8, size=(4, 8))),
        (y, flagged, 10, rng.integers(50, size=(200, 50))),
    ]


def mcnemar_extremes() -> list[tuple]:
    """Return so many disagreements that 2 to their number fits in no NumPy integer."""
    rng = np.random.default_rng(0)
    cases = []
    for only_a, only_b, agreed in [(41, 22, 0), (3, 120, 10), (215, 180, 1500)]:
        counts = [only_a, only_b, agreed]
        right_a, right_b = np.repeat([1, 0, 1], counts), np.repeat([0, 1, 1], counts)
        y = rng.integers(2, size=sum(counts))
        cases.append((y, np.where(right_a, y, 1 - y), np.where(right_b, y, 1 - y)))
    return cases


def found_in_group_extremes() -> list[tuple]:
    """Return a long table, with a band of one age, of nobody, and of everybody."""
    rng = np.random.default_rng(0)
    y, flagged = rng.integers(2, size=(2, 1500))
    ages = rng.integers(0, 106, 1500)
    return [(y, flagged, ages, *band) for band in [(50, 50), (110, 120), (0, 120)]]


DRAWN, ENDS = "y[rows], flagged[rows]", "[2.5, 97.5]"
TOGETHER = "A label and its flag belong to one person. Do they stay together?"
EXERCISES = [
    Prediction(
        "one_resample",
        (4, 3, 4),
        "Write out the five labels and the five flags that these row numbers pick.",
        {
            (4, 2, 3): "A row that is drawn twice counts twice. That is how resamples differ.",
            (5, 3, 4): "Five rows are drawn, but a set keeps only one copy of each.",
            (5, 2, 3): "Those are the counts of the test set itself, before any drawing.",
            (4, 4, 4): "One of the flagged rows is negative, so it is a false alarm.",
        },
    ),
    Exercise(
        "cost_interval",
        cost_interval,
        [
            (np.array([1, 0]), np.array([0, 0]), 5, np.array([[0, 0], [0, 1], [1, 1]])),
            (np.array([1, 0, 0]), np.array([1, 1, 0]), 5, np.array([[0, 0, 2], [1, 2, 1]])),
            *drawn(resampled, 20),
            # With so many resamples, the ends are far from the lowest and the highest cost.
            *drawn(lambda rng: resampled(rng, at_least=90), 2),
        ],
        "Print the labels, the flags and the cost of each resample, and compare with the steps.",
        [
            Edit(
                "The labels are resampled, but the flags stay in their old order.",
                TOGETHER,
                {DRAWN: "y[rows], flagged"},
            ),
            Edit(
                "The flags are resampled, but the labels stay in their old order.",
                TOGETHER,
                {DRAWN: "y, flagged[rows]"},
            ),
            Edit(
                "Every resample gets the cost of the whole test set.",
                "Does anything in the loop depend on which rows were drawn?",
                {DRAWN: "y, flagged"},
            ),
            Edit(
                "A row that is drawn several times counts only once.",
                "How many rows should a resample have?",
                {DRAWN: "y[np.unique(rows)], flagged[np.unique(rows)]"},
            ),
            Edit(
                "This is the middle 90% of the costs.",
                "How much is left out at the two ends together?",
                {ENDS: "[5, 95]"},
            ),
            Edit(
                "The interval leaves out 5% at one end, and 2.5% at the other.",
                "Should the two ends lose the same share?",
                {ENDS: "[2.5, 95]"},
                {ENDS: "[5, 97.5]"},
            ),
            Edit(
                "Both ends come from the lowest 1% of the costs.",
                "Does your NumPy function expect shares, or percentages?",
                {ENDS: "[0.025, 0.975]"},
            ),
            Edit(
                "The interval runs from the lowest cost to the highest.",
                "What would happen to it with a million resamples?",
                {ENDS: "[0, 100]"},
            ),
            Edit(
                "The cost is divided by the number of resamples.",
                "It is a cost per row. How many rows does one resample have?",
                {"len(labels)": "len(resamples)"},
            ),
            Edit(
                "A false alarm costs c, and a miss costs 1.",
                "Which mistake is the worse one?",
                {"false_alarms + c * misses": "c * false_alarms + misses"},
            ),
        ],
        returns=("low", "high"),
        steps=(
            "rows",
            "labels",
            "flags",
            "false_alarms",
            "misses",
            "cost_per_row",
            "sorted_costs",
            "last_position",
            "percentiles",
            "their_positions",
            "costs_before_them",
            "costs_after_them",
            "shares_of_the_way",
            "ends",
        ),
        extremes=cost_interval_extremes,
    ),
    Exercise(
        "mcnemar",
        mcnemar,
        [
            (np.array([1, 0, 0, 1]), np.array([1, 0, 0, 1]), np.array([0, 1, 1, 1])),
            (np.array([1, 0, 1]), np.array([1, 1, 0]), np.array([0, 0, 0])),  # an even split
            (np.array([1, 0]), np.array([1, 1]), np.array([1, 1])),  # no disagreement
            *drawn(two_models, 24),
        ],
        "Mark each row as right or wrong for each model, and compare your counts with the steps.",
        [
            Edit(
                "The rows are counted by which model flags them, and not by which is right.",
                "On a negative row, which answer is the right one?",
                {"a == y, b == y": "a == 1, b == 1"},
            ),
            Edit(
                "The two counts have changed places, as when each is of the rows that only that "
                "model gets wrong.",
                "Which count should be the larger when A is the better model?",
                {"a == y, b == y": "a != y, b != y"},
            ),
            Edit(
                "The rows that both get right are counted for each of them.",
                "Does such a row say which model is better?",
                {" & ~right_b": "", " & ~right_a": ""},
            ),
            Edit(
                "A coin is tossed for every test row.",
                "Which rows could have gone to either model?",
                {"tosses = only_a + only_b": "tosses = len(y)"},
            ),
            Edit(
                "A count is a NumPy integer, so 2 to its power overflows.",
                "Reread what the task says about int.",
                {"/ 2**tosses": "/ 2 ** np.int_(tosses)"},
            ),
            Edit(
                "Only one tail is counted.",
                "Would the same lead for the other model have surprised you less?",
                {"2 * one_tail": "one_tail"},
            ),
            Edit(
                "The tail leaves out the split that was seen.",
                "Where does a range stop?",
                {"range(fewer + 1)": "range(fewer)"},
            ),
            Edit(
                "The tail leaves out the split in which one model gets no rows.",
                "What is the fewest heads that you can toss?",
                {"range(fewer + 1)": "range(1, fewer + 1)"},
            ),
            Edit(
                "Only splits exactly as uneven as this one are counted.",
                "Would a still more uneven split be evidence too?",
                {"range(fewer + 1)": "[fewer]"},
            ),
            Edit(
                "The p-value can be above 1.",
                "After an even split, do the two tails overlap?",
                {"min(1.0, ": "max(0.0, "},
            ),
            Edit(
                "The tail always ends at the same model's count, even when that is the larger.",
                "Should the p-value change if A and B swap names?",
                {"min(only_a, only_b)": "only_b"},
                {"min(only_a, only_b)": "only_a"},
            ),
        ],
        returns=("only_a", "only_b", "p_value"),
        steps=("right_a", "right_b", "tosses", "fewer", "one_tail"),
        extremes=mcnemar_extremes,
    ),
    Exercise(
        "found_in_group",
        found_in_group,
        [
            (np.array([1, 1, 0, 1]), np.array([1, 0, 1, 1]), np.array([25, 30, 35, 70]), 20, 39),
            (np.array([1, 1, 1]), np.array([1, 1, 0]), np.array([40, 59, 60]), 40, 59),
            (np.array([0, 1]), np.array([1, 1]), np.array([30, 50]), 20, 39),  # no positive row
            *drawn(people, 24),
        ],
        "Cross out the rows outside the band, then the negative rows, and count what is left.",
        [
            Edit(
                "People of exactly the oldest age are left out.",
                "Do both ends belong to the band?",
                {"<= oldest": "< oldest"},
            ),
            Edit(
                "People of exactly the youngest age are left out.",
                "Do both ends belong to the band?",
                {">= youngest": "> youngest"},
            ),
            Edit(
                "People of every age are counted.",
                "Must a person meet both conditions on age, or only one?",
                {"youngest) & (ages": "youngest) | (ages"},
            ),
            Edit(
                "The band's false alarms are counted as found.",
                "Can a negative row be found?",
                {"(flagged == 1) & (y == 1)": "(flagged == 1)"},
            ),
            Edit(
                "The first count is of all the band's right answers, the cleared rows too.",
                "Can a negative row be found?",
                {"(flagged == 1) & (y == 1)": "(flagged == y)"},
            ),
            Edit(
                "The first count takes in people of every age.",
                "Can a band have more rows found than it has positive rows?",
                {"in_band & (flagged": "(flagged"},
            ),
            Edit(
                "The second count is of everybody in the band.",
                "Recall is a share of which rows?",
                {"in_band & (y == 1)": "in_band"},
            ),
            Edit(
                "The second count is of the positive rows of every age.",
                "Could this band ever reach a recall of 100%?",
                {"in_band & (y == 1)": "y == 1"},
            ),
            Edit(
                "The second count is of the band's flags, as for precision.",
                "Recall is a share of which rows?",
                {"in_band & (y == 1)": "in_band & (flagged == 1)"},
            ),
        ],
        returns=("found", "positives"),
        steps=("in_band", "positives", "found"),
        extremes=found_in_group_extremes,
    ),
]
