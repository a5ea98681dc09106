"""The interactive figures on the built site, against values computed here without them."""

import re
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import make_moons
from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from mlcourse import Pegasos, PocketPerceptron
from mlcourse.datasets import make_gaussians, make_noisy
from mlcourse.explore.figures import peeking

X, y = make_noisy()
experiments = cache(peeking.experiments)
STEPPER = "The training stepper"


def error(X, y, w):
    return 100 * np.mean((X @ w[:2] + w[2] > 0) != (y > 0))


def updates(X, y, rows):
    """The textbook perceptron: each mistaken row, and the weights after it."""
    w = np.zeros(3)
    for i in rows:
        if y[i] * (X[i] @ w[:2] + w[2]) <= 0:
            w = w + y[i] * np.append(X[i], 1)
            yield i, w


# Each takes the controls' values, and returns the numbers of the readout in order.


def classifier(angle, b):
    w = [np.cos(np.radians(angle)), np.sin(np.radians(angle)), b]
    return [*w, error(X, y, w), 100]


def stepper(t):
    run = [(None, np.zeros(3)), *updates(X, y, list(range(100)) * 10)][: int(t) + 1]
    errors = [error(X, y, w) for _, w in run]
    kept = [min(errors)] if t and errors[-1] >= min(errors[:-1]) else []
    return [t, run[-1][0], *dict.fromkeys(errors[-2:]), *kept] if t else [0, -1, errors[0]]


def neighbours(k):
    training = make_moons(100, noise=0.3, random_state=0)
    model = KNeighborsClassifier(int(k)).fit(*training)
    validation = make_moons(1000, noise=0.3, random_state=1)
    return [k, 100 * model.score(*training), 100 * model.score(*validation)]


@cache
def pocket_scores(share):
    scores = []
    for seed in range(50):
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=int(share), random_state=seed
        )
        model = PocketPerceptron(max_iter=100).fit(X_train, y_train)
        scores.append(100 * model.score(X_test, y_test))
    return scores


def luck(draw, share):
    scores = pocket_scores(share)
    score = scores[int(draw)]
    return [draw, score * share / 100, share, score, 50, np.mean(scores), np.std(scores, ddof=1)]


def peek(tried, rows, draw):
    truths, scores = experiments()
    tried, scores = int(tried), scores[rows]
    winners = [
        max(zip(score[:tried], truth[:tried], strict=True), key=lambda pair: pair[0])
        for score, truth in zip(100 * scores, 100 * truths, strict=True)
    ]
    return [tried, *winners[int(draw)], *np.mean(winners, axis=0)]


def folds(k, splitter):
    cv = {
        "plain": KFold(int(k)),
        "shuffled": KFold(int(k), shuffle=True, random_state=42),
        "stratified": StratifiedKFold(int(k)),
    }[splitter]
    scores = 100 * cross_val_score(Perceptron(random_state=42), X, y, cv=cv)
    shares = [round(100 * np.mean(y[rows] == 1)) for _, rows in cv.split(X, y)]
    return [k, scores.mean(), scores.min(), scores.max(), 1, *sorted({min(shares), max(shares)})]


def grid(C, gamma):
    X_rest, _, y_rest, _ = train_test_split(X, y, test_size=0.2, random_state=42)
    X_train, _, y_train, _ = train_test_split(X_rest, y_rest, test_size=0.25, random_state=42)
    model = SVC(C=C, gamma=gamma).fit(X_train, y_train)
    score = cross_val_score(model, X_train, y_train, cv=5).mean()
    return [C, gamma, 100 * score, 100 * model.score(X_train, y_train)]


def race(variance, draw, step):
    X, y = make_gaussians(variance=variance, random_state=int(draw))
    step = int(step)

    def after(model):
        return 100 - 100 * model.partial_fit(X[:step], y[:step], classes=[-1, 1]).score(X, y)

    path = [error(X, y, w) for _, w in updates(X, y, range(step))]
    same = {"penalty": None, "eta0": 1, "shuffle": False, "learning_rate": "constant"}
    averaged = SGDClassifier(loss="perceptron", average=True, **same)
    return [step, *sorted([path[-1], after(averaged), min(50, *path), after(Pegasos())])]


READOUTS = {
    "Be the classifier": classifier,
    STEPPER: stepper,
    "A hyperparameter": neighbours,
    "The luck of the split": luck,
    "Peeking at the test set": peek,
    "K-fold cross-validation": folds,
    "C and gamma": grid,
    "The race of the four algorithms": race,
}


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def value(control):
    text = control.get_attribute("aria-valuetext") or control.locator(":checked").inner_text()
    return (numbers(text) or [text])[0]


@pytest.mark.parametrize("title", READOUTS)
def test_every_control_moves_by_keyboard_and_the_readout_is_right(blank_page, figures, title):
    blank_page.set_content(figures[title])
    figure = blank_page.get_by_role("group", name=title, exact=True)
    controls = figure.locator("input[type=range], select").all()
    assert controls
    for control in controls:
        assert control.get_attribute("aria-label") in control.locator("..").inner_text()
        pictures = set()
        forwards = "ArrowRight" if control.get_attribute("type") else "ArrowDown"
        for key in ["Home", "End", "Home", forwards]:
            control.press(key)
            expected = READOUTS[title](*map(value, controls))
            readout = figure.get_by_role("status").inner_text()
            assert numbers(readout) == pytest.approx(expected, abs=0.051)
            pictures.add(figure.locator(".explore-panels").inner_html())
        assert len(pictures) == 3


def test_the_landing_page_steps_plays_and_pauses_but_never_by_itself(blank_page, site):
    page = blank_page
    figure = page.get_by_role("group", name=STEPPER)
    clock, slider = page.clock, figure.get_by_role("slider", name="Update")
    clock.install(time=0)
    page.goto(f"{site}book/intro.html")
    start = value(slider)
    clock.pause_at(3600)
    clock.run_for(5000)
    assert value(slider) == start

    def press(name, wait=0):
        figure.get_by_role("button", name=name).press("Enter")
        clock.run_for(wait)
        expected = stepper(value(slider))
        assert numbers(figure.get_by_role("status").inner_text()) == pytest.approx(expected)
        return value(slider)

    yellow = figure.locator("[role=img] path[stroke-width='5']").first
    before = yellow.get_attribute("d")
    assert press("Play") == start + 1
    assert press("Previous") == start
    assert press("Next") == start + 1
    assert press("Previous") == start
    played = press("Play", wait=3000)
    assert start + 2 < played < 100
    assert yellow.get_attribute("d") != before
    assert press("Pause", wait=3000) == played
    slider.fill("97")
    assert press("Play", wait=5000) == 100
    expect(figure.get_by_role("status")).to_have_attribute("aria-live", "polite")
    assert press("Play") == 0


def test_two_figures_on_a_page_leave_each_other_alone(blank_page, figures):
    blank_page.set_content(figures["The luck of the split"] + figures["Peeking at the test set"])
    first, second = blank_page.locator(".explore").all()
    for moved, other in [(first, second), (second, first)]:
        before = moved.inner_html(), other.inner_html()
        moved.locator("input").first.press("End")
        assert moved.inner_html() != before[0]
        assert other.inner_html() == before[1]
