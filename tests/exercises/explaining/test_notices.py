"""Help with mistakes that no list holds: notices, explained errors and steps."""

import re

import pytest

from mlcourse.exercises import Prediction, check
from mlcourse.exercises.mistakes import singly
from mlcourse.exercises.running.errors import UNEXPLAINED, meaning
from mlcourse.exercises.topics import COURSE

PERCEPTRON = """
def f(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(epochs):
        for x, label in zip(X, y):
            if label * (w @ x + b) <= 0:
                w = w + label * x
                b += label
        pass
    return w, b"""
SHARE = "def f(a, b):\n    share = np.mean(a < b)\n    return "
WILSON = """
def f(correct, n, z):
    p = correct / n
    middle = (p + z * z / 2 / n) / (1 + z * z / n)
    return middle - z / n, middle + z / n"""
NOTICED = [
    ("rbf_kernel", "f = lambda x, z, g: np.exp(-g * np.sum((x + z) ** 2))", "becomes an addition"),
    (
        "corrected_t",
        "f = lambda d, train, val: d.mean() / np.sqrt((1 / len(d) + val * train) * d.var(ddof=1))",
        'in working out "factor"',
    ),
    ("choose_k", "f = lambda ks, t, v: ks[(v - t).argmax()]", "reads t, which a right answer"),
    ("choose_k", "f = lambda ks, t, v: max(ks)", "the largest value in ks"),
    ("win_share", "f = lambda a, b: a.mean() < b.mean()", "always True or False"),
    ("perceptron", PERCEPTRON.replace("(X, y)", "(X[:2], y)"), "and changes nothing"),
    (
        "predict",
        "bias = 3\nf = lambda X, w, b: np.sign(X @ w + bias)",
        "reads bias from outside itself",
    ),
    (
        "predict",
        "bias = 3\nf = lambda X, w, b: np.sign(X @ w + bias)",
        "never uses its parameter b",
    ),
    (
        "predict",
        "def f(X, w, b):\n    b = 3\n    return np.sign(X @ w + b)",
        "b is replaced on line 2",
    ),
    ("rbf_kernel", "f = lambda z, x, gamma: x[0]", "another order"),
    ("win_share", SHARE + "share + 0.25", "too high by 0.25"),
    ("win_share", SHARE + "100 * share", "100 times"),
    ("win_share", SHARE + "1 - share", "1 minus"),
    ("win_share", SHARE + "round(share, 2)", "rounded to 2 decimal"),
    ("win_share", SHARE + "share / len(a)", "divided by the length of errors_a"),
    ("win_share", SHARE + "f'{share}'", "is text"),
    ("win_share", SHARE + "(a < b).mean", "not called"),
    ("win_share", SHARE + "0.5", "returns 0.5 on every case"),
    ("win_share", SHARE + "np.random.rand()", "second call"),
    ("win_share", SHARE + "a < b", 'the steps call "won by a"'),
    ("win_share", SHARE + "print(share)", "ended after line 3"),
    (
        "quadratic",
        "f = lambda X: np.c_[X, X[:, 0] ** 2, X.sum(1), X[:, 1] ** 2]",
        "only in column 3",
    ),
    (
        "predict",
        "f = lambda X, w, b: [*np.where(X @ w + b > 0, 1, -1)[:-1], 1]",
        "its last position",
    ),
    ("wilson", WILSON, 'middle ("centre" in the steps)'),
    ("wilson", "f = lambda correct, n, z: (correct ^ 2, n * z)", "not a power"),
    (
        "perceptron",
        PERCEPTRON.replace("pass", "X, y = X[::-1], y[::-1]"),
        "right to the end of epoch 1",
    ),
    (
        "perceptron",
        PERCEPTRON.replace("return w, b", "return w, b + 2"),
        "w is right on every case",
    ),
    ("perceptron", PERCEPTRON.replace("return w, b", "return b, w"), "reverse order"),
    ("perceptron", PERCEPTRON.replace("w = w +", "w +"), "is not stored anywhere"),
    ("perceptron", PERCEPTRON.replace("w = w +", "W = w +"), "W gets a value on line 7"),
    ("perceptron", PERCEPTRON.replace("pass", "return w * 3, b"), "left in its first round"),
    ("perceptron", PERCEPTRON.replace("<= 0", "< 0") + " - 2", "ever reaches line 7"),
]


@pytest.mark.parametrize(("name", "source", "words"), NOTICED, ids=[row[2] for row in NOTICED])
def test_a_fact_about_the_answer_is_noticed(verdict, name, source, words):
    feedback = verdict(name, source)
    assert words in feedback.details["Notice"], feedback.message


def test_names_never_decide_a_verdict(verdict):
    source = "zero = np.zeros(1)\nf = lambda X, w, b: np.where(X @ w + b > zero, 1, -1)"
    assert verdict("predict", source).passed


def test_a_parameter_that_a_right_answer_ignores_is_not_asked_for(verdict):
    assert "never uses" not in verdict("choose_k", "f = lambda ks, t, v: ks[v.argmin()]").message


def test_a_general_hint_gives_way_to_the_evidence(verdict):
    rounded = verdict("final_score", "f = lambda val, test: round(test[val.argmax()], 1)")
    assert rounded.details["Hint"] == "Return the numbers as they are."
    assert "Two steps" in verdict("final_score", "f = lambda v, t: t.mean()").details["Hint"]


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("w ^ 2", "not a power"),
        ("b ^ 2", "not a power"),
        ("X.shape(0)", "Round brackets call"),
        ("X.sum / 2", "used as if it were a value"),
        ("sqrt(b)", "np.sqrt"),
        ("weights", "Nothing is called weights"),
        ("X[len(X) / 2]", "whole number"),
        ("X[len(X)]", "one less than the length"),
        ("[1, 2] * 0.5", "list does no arithmetic"),
        ("[1, 2][np.array([0, 1])]", "one position at a time"),
        ("1 if X @ w > 0 else -1", "whole array"),
        ("[].append(1) + 1", "None"),
        ("[n for n in len(X)]", "needs range"),
        ("w.mean(axis=1)", "only axis 0"),
        ("w.append(1)", "array has no append"),
        ("np.zeros(2, 3)", "brackets of their own"),
        ("np.ones(3) @ X", "In a dot product"),
        ("X @ ...", None),
        ("b + ...", "still stands"),
    ],
)
def test_a_usual_error_is_translated(verdict, expression, words):
    hint = verdict("predict", f"f = lambda X, w, b: {expression}").details["Hint"]
    assert words in hint if words else hint != UNEXPLAINED


def test_an_error_shows_the_values_on_its_line_and_an_unknown_one_the_steps(verdict):
    details = verdict("predict", "def f(X, w, b):\n    assert len(w) < b").details
    assert details["Notice"].startswith(
        "On that line, w is an array of shape (2,); b is the float 0"
    )
    assert details["Hint"] == meaning("AssertionError") == UNEXPLAINED
    assert "activations = [1, -3]" in details["Steps"]


def test_the_steps_work_the_case_in_numbers(verdict):
    # With 3 of 4 and z = 2, the centre is (0.75 + 0.5) / 2, and 0.75 * 0.25 / 4 + 1 / 16 = 7 / 64.
    assert verdict("wilson", WILSON).details["Steps"].splitlines()[:4] == [
        "share = 0.75",
        "divisor = 2",
        "centre = 0.625",
        "under the root = 0.109375",
    ]


def test_the_steps_find_the_row_at_which_a_loop_departs(verdict):
    source = PERCEPTRON.replace("zip(X, y)", "zip(X[:2], y)")
    # Rows 0 and 1 of the failing case leave w = [-1, 3] and b = 0. Row 2 is [-0.5, 1.25], a -1.
    lines = verdict("perceptron", source).details["Steps"].splitlines()
    assert lines[3].startswith("epoch 1, row 2: activation = 4.25, signed activation = -4.25, w =")
    assert lines[-1].startswith("We agree up to epoch 1, row 1. Stopped after epoch 1, row 2,")


@pytest.mark.parametrize(
    "task", [task for task in COURSE if not isinstance(task, Prediction)], ids=lambda t: t.name
)
def test_every_exercise_has_steps_and_they_hold_no_code(task):
    steps = check(task.name, next(singly(task.solution, task.mistakes)).imitation).details["Steps"]
    assert re.search(r"\d", steps)
    assert not re.search(r"np\.|[@*_]|\w[\[(]", steps)
    assert len(steps.splitlines()) <= 18


@pytest.mark.parametrize("name", ["perceptron", "averaged", "pegasos"])
@pytest.mark.parametrize("start", ["np.random.rand", "np.random.default_rng(3).standard_normal"])
def test_random_starting_weights_are_named_seeded_or_not(verdict, name, start):
    cause = verdict(name, PERCEPTRON.replace("np.zeros", start)).details["Cause"]
    assert "random values" in cause


@pytest.mark.parametrize(
    ("output", "rate", "words"),
    [("-1", 1, ["target minus"]), ("0", 1, ["0 or 1"]), ("-1", 0.5, ["on the line"])],
)
def test_the_rules_of_other_books_are_named(verdict, output, rate, words):
    source = f"""
def f(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for x, target in list(zip(X, y)) * epochs:
        error = target - (1 if w @ x + b >= 0 else {output})
        w, b = w + {rate} * error * x, b + {rate} * error
    return w, b"""
    cause = verdict("perceptron", source).details["Cause"]
    assert all(part in cause for part in words)


@pytest.mark.parametrize(
    ("first", "ending", "words"),
    [
        (1, "kept.append((w, b, c))", None),
        (0, "kept.append((w, b, c))", "starts at 0"),
        (1, "pass", "final weights"),
    ],
)
def test_averaging_by_survival_counts_is_judged_by_its_details(verdict, first, ending, words):
    source = f"""
def f(X, y, epochs):
    w, b, c, kept = np.zeros(X.shape[1]), 0.0, 0, []
    for x, label in list(zip(X, y)) * epochs:
        if label * (w @ x + b) <= 0:
            kept.append((w, b, c))
            w, b, c = w + label * x, b + label, {first}
        else:
            c += 1
    {ending}
    n = len(y) * epochs
    return sum(c * w for w, _, c in kept) / n, sum(c * b for _, b, c in kept) / n"""
    feedback = verdict("averaged", source)
    assert words in feedback.details["Cause"] if words else feedback.passed
