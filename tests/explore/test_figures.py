"""What each figure says and draws, against the worked example and computations made here."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from mlcourse import PocketPerceptron, explore, train_val_test_split, training_curves
from mlcourse.datasets import make_gaussians, make_noisy, make_separable
from mlcourse.explore.figures.peeking import experiments

X, y = make_noisy()
PIXEL = 0.04  # in the worked example's units, with room for rounding


def distance(points, w, b):
    return (points @ w + b) / np.hypot(*w)


def percentages(state):
    return [float(number) for number in re.findall(r"([\d.]+)%", state.readout)]


@pytest.mark.parametrize(("angle", "b"), [(0, 0), (45, -1.5), (-160, 0.75), (-25, 0.5)])
def test_the_reader_s_line_and_its_mistakes_are_drawn_in_place(built, drawn, angle, b):
    state = built("be_the_classifier").states[angle, b]
    w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    wrong = np.sign(X @ w + b) != y
    assert f" {wrong.sum()} mistakes" in state.readout
    assert_allclose(drawn(state, "mistake"), X[wrong], atol=PIXEL)
    assert_allclose(drawn(state, "class +1"), X[y == 1], atol=PIXEL)
    assert_allclose(distance(drawn(state, "line"), w, b), [0, 0], atol=PIXEL)
    foot, tip = drawn(state, "w")[:2]
    assert_allclose((tip - foot) / np.hypot(*(tip - foot)), w, atol=0.02)


def test_the_reader_can_reach_the_best_line(built):
    readouts = [state.readout for state in built("be_the_classifier").states.values()]
    assert min(int(re.search(r"(\d+) mistakes", text).group(1)) for text in readouts) == 14


def test_the_stepper_follows_the_perceptron(built, drawn):
    states = built("training_stepper").states
    w, b, t = np.zeros(2), 0, 0
    for i in np.tile(np.arange(100), 10):
        if t < 100 and y[i] * (X[i] @ w + b) <= 0:
            w, b, t = w + y[i] * X[i], b + y[i], t + 1
            state = states[(t,)]
            assert f"row {i} " in state.readout
            assert ("now right" in state.readout) == (y[i] * (X[i] @ w + b) > 0)
            assert f"w = ({w[0]:.2f}, {w[1]:.2f})".replace("-", "−") in "".join(state.pieces)
            assert re.search(rf"(to|at) {(np.sign(X @ w + b) != y).sum()}%[;:]", state.readout)
            assert_allclose(drawn(state, "the mistake"), X[[i]], atol=PIXEL)
            assert_allclose(distance(drawn(state, "current line"), w, b), 0, atol=2 * PIXEL)
    assert t == 100
    assert percentages(state)[-1] == 14
    kept = distance(drawn(state, "pocket's line"), [1.33578559, -0.69822067], 1)
    assert_allclose(kept, [0, 0], atol=PIXEL)


def test_the_stepper_opens_with_two_lines_and_soon_moves_the_pocket_s(built, drawn):
    figure = built("training_stepper")
    start = figure.controls[0].start
    first, soon = figure.states[start,], figure.states[start + 2,]
    yellow = drawn(first, "pocket's line")
    for other in (drawn(first, "current line"), drawn(soon, "pocket's line")):
        assert abs(other - yellow).max() > 10 * PIXEL


def test_the_stepper_opens_where_it_is_told_to():
    assert explore.training_stepper(start=0).controls[0].start == 0
    assert explore.training_stepper(X, y).controls[0].start == 0
    for start in (-1, 101, 2.5, "0"):
        with pytest.raises(ValueError, match="this run has updates 0 to 100"):
            explore.training_stepper(start=start)


@pytest.mark.parametrize(
    ("name", "label", "reason"),
    [
        ("be_the_classifier", "line", "Your line is"),
        ("c_and_gamma", "boundary", "No boundary"),
        ("training_stepper", "current line", "The current line is|no line yet"),
        ("training_stepper", "pocket's line", "The pocket's line is|no line yet"),
        ("race", "Pocket", "Pocket's line is"),
        ("race", "Pegasos", "Pegasos's line is"),
    ],
)
def test_the_readout_explains_a_line_exactly_when_it_is_missing(built, drawn, name, label, reason):
    states = built(name).states
    few = [
        key
        for key in states
        if {"race": key[-1] <= 3, "be_the_classifier": key[0] == 90}.get(name, True)
    ]
    missing = [key for key in few if not len(drawn(states[key], label))]
    assert missing
    assert missing == [key for key in few if re.search(reason, states[key].readout)]


def test_the_race_tells_a_line_of_zero_weights_from_one_out_of_view_or_covered(built):
    # The first update gives w = (-1, 0) and b = -1. That is worse than zero, so is not pocketed.
    rows, labels = [[1, 0], [-3, 1], [-3, -1], [3, 0]], [-1, -1, -1, 1]
    readout = explore.race(rows, labels).states[1,].readout
    assert "Pocket's line is missing: its w is zero. Some lines cover others." in readout
    assert "No line crosses the picture" in explore.race(X + 1000, y).states[1,].readout
    assert "Pegasos's line is out of view" in built("race").states[0.5, 3, 2].readout
    assert "line" not in built("race").states[2, 0, 100].readout


def test_a_middling_k_validates_best(built):
    scores = np.array([percentages(state) for state in built("hyperparameter").states.values()])
    assert scores[0, 0] == 100
    assert scores[:, 1].max() > max(scores[0, 1], scores[-1, 1]) + 2


@pytest.mark.parametrize("k", [1, 3, 21, 99])
def test_the_boundary_runs_where_the_neighbours_vote_changes(built, drawn, k):
    model = KNeighborsClassifier(k).fit(*make_moons(100, noise=0.3, random_state=0))
    boundary = drawn(built("hyperparameter").states[(k,)], "boundary")
    around = 0.03 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])  # two pixels away
    votes = np.array([model.predict(boundary + step) for step in around])
    assert np.mean(np.ptp(votes, axis=0)) > 0.97


def test_a_split_shows_its_test_rows_and_crosses_the_wrong_ones(built, drawn):
    state = built("split_luck").states[3, 0.3]
    train, test = train_test_split(np.arange(100), test_size=0.3, random_state=3)
    model = PocketPerceptron(max_iter=100).fit(X[train], y[train])
    wrong = test[model.predict(X[test]) != y[test]]
    assert_allclose(drawn(state, "test mistake"), X[wrong], atol=PIXEL)
    assert_allclose(drawn(state, "class +1"), X[np.sort(test[y[test] == 1])], atol=PIXEL)


def test_a_smaller_test_set_wanders_more(built):
    states = built("split_luck").states
    spread = {s: np.std([percentages(states[d, s])[0] for d in range(50)]) for s in (0.1, 0.5)}
    assert spread[0.1] > 1.5 * spread[0.5]


@pytest.mark.parametrize(
    ("splitter", "scores"), [("stratified", [95, 75, 50, 80, 85]), ("plain", [85, 85, 70, 55, 85])]
)
def test_five_folds_score_as_in_the_worked_example(built, drawn, splitter, scores):
    state = built("kfold").states[5, splitter]
    assert percentages(state)[:3] == [np.mean(scores), min(scores), max(scores)]
    assert_allclose(drawn(state, "one fold", panel=1)[:, 0], scores, atol=1.5)


def test_stratified_folds_keep_the_share_of_each_class(built):
    assert "Class +1 is 50% of each fold" in built("kfold").states[5, "stratified"].readout


def test_the_race_names_its_runners_in_order(built):
    X, y = make_gaussians(variance=4, random_state=2)
    final = training_curves(X, y).iloc[-1].sort_values()
    standings = ", ".join(f"{name} {error:.1%}" for name, error in final.items())
    assert standings in built("race").states[4, 2, 1000].readout


def test_half_the_grid_ties_and_the_boundary_is_the_svc_s(built, drawn):
    states = built("c_and_gamma").states
    assert percentages(states[1, 1])[0] == 86.7
    assert sum("no cell beats" in state.readout for state in states.values()) == 8
    X_train, _, _, y_train, _, _ = train_val_test_split(X, y, random_state=42)
    boundary = drawn(states[1, 1], "boundary")
    assert len(boundary) > 20
    assert abs(SVC(C=1, gamma=1).fit(X_train, y_train).decision_function(boundary)).max() < 0.1


@pytest.mark.parametrize("seed", range(3))
def test_peeking_flatters_whatever_the_seed(seed):
    truths, scores = experiments(seed)

    def gap(tried, rows):
        winners = scores[rows][:, :tried].argmax(axis=1, keepdims=True)
        return np.take_along_axis(scores[rows] - truths, winners, axis=1).mean()

    # With one model nothing is chosen, so this also checks the closed form against fresh rows.
    assert abs(gap(1, 500)) < 0.005
    assert abs(gap(1, 20)) < 0.02
    assert gap(200, 20) > gap(5, 20) + 0.03 > 0.06
    assert gap(200, 20) > gap(200, 100) > gap(200, 500) > 0


def test_the_stepper_says_when_training_stops(built):
    *before, last = explore.training_stepper(*make_separable(20, random_state=1)).states.values()
    assert "training stops" in last.readout
    others = [*before, *built("training_stepper").states.values()]
    assert not any("training stops" in state.readout for state in others)


def test_the_stepper_calls_rows_by_the_table_s_index():
    rows = pd.DataFrame([[0, 1], [1, 0], [2, 1]], index=["Ann", "Bo", "Cy"])
    states = explore.training_stepper(rows, ["cat", "dog", "dog"]).states
    assert "row Ann was a mistake" in states[1,].readout
    assert "row Bo was a mistake" in states[2,].readout


def test_the_centred_race_runs_on_the_moved_rows(drawn):
    rows, labels = make_gaussians(variance=4, random_state=2)
    state = explore.race(centred=True).states[4, 2, 1000]
    assert_allclose(drawn(state, "class −1"), rows[labels < 0] - [2, 1.5], atol=0.1)
    reference = SGDClassifier(
        "perceptron", penalty=None, learning_rate="constant", eta0=1, shuffle=False, average=True
    )
    accuracy = reference.partial_fit(rows - [2, 1.5], labels, [-1, 1]).score(
        rows - [2, 1.5], labels
    )
    assert f"Averaged Perceptron {100 * (1 - accuracy):.3g}%" in state.readout
    own = explore.race(rows[:50] + 100, labels[:50], centred=True).states[50,]
    assert_allclose(
        drawn(own, "class -1"), (rows[:50] - rows[:50].mean(axis=0))[labels[:50] < 0], atol=0.1
    )
