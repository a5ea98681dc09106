"""Right answers in very different styles, written by a model from the tasks' text alone."""

import functools
import itertools
import math
import random
import statistics
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from mlcourse.exercises import check

ANSWERS = []


def right(name):
    def register(function):
        ANSWERS.append((name, function))
        return function

    return register


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=False))


def error_share(X, y, w, b):
    return np.mean(np.where(X @ w + b > 0, 1, -1) != y)


@right("perceptron")
def perceptron_plain_lists_with_printing(X, y, epochs):
    w, b = [0] * len(X[0]), 0
    for epoch in range(epochs):
        for row, label in zip(X.tolist(), y.tolist(), strict=True):
            if label * (dot(w, row) + b) <= 0:
                w = [a + label * c for a, c in zip(w, row, strict=True)]
                b += label
        print("epoch", epoch, w, b)
    return [w, b]


@right("perceptron")
def perceptron_jumps_to_next_mistake(X, y, epochs):
    Z = np.c_[X, np.ones(len(X))] * y[:, None]
    v = np.zeros(Z.shape[1])
    for _ in range(epochs):
        start = 0
        while (ahead := np.flatnonzero(Z[start:] @ v <= 0)).size:
            start += ahead[0] + 1
            v += Z[start - 1]
        if start == 0:
            break
    return v[:-1], v[-1]


@right("perceptron")
def perceptron_pandas_series(X, y, epochs):
    table = pd.DataFrame(X).add_prefix("x")
    w, b = pd.Series(0.0, index=table.columns), 0.0
    for _ in range(epochs):
        for i, row in table.iterrows():
            if not y[i] * (row.dot(w) + b) > 0:
                w, b = w + y[i] * row, b + y[i]
    return w, b


@right("perceptron")
def perceptron_reduce_over_tuples(X, y, epochs):
    def step(state, example):
        (w, b), (x, label) = state, example
        if label * (dot(w, x) + b) > 0:
            return state
        return tuple(a + label * c for a, c in zip(w, x, strict=True)), b + label

    return functools.reduce(step, list(zip(X, y, strict=True)) * epochs, ((0.0,) * X.shape[1], 0))


@right("pocket")
def pocket_unseeded_random_mistake(X, y, max_updates):
    w, b = np.zeros(X.shape[1]), 0
    best = (error_share(X, y, w, b), w, b)
    for _ in range(max_updates):
        bad = np.flatnonzero(y * (X @ w + b) <= 0)
        if not len(bad):
            break
        i = np.random.default_rng().choice(bad)
        w, b = w + y[i] * X[i], b + y[i]
        if error_share(X, y, w, b) < best[0]:
            best = (error_share(X, y, w, b), w, b)
    return best[1:]


@right("pocket")
def pocket_lists_backwards_empty_start_line_wrong(X, y, max_updates):
    data = list(zip(X.tolist(), y.tolist(), strict=True))
    w, b, kept, fewest = [0.0] * len(X[0]), 0, None, math.inf
    bad = data[:]
    while bad and max_updates:
        x, t = bad.pop()
        w, b = [a + t * c for a, c in zip(w, x, strict=True)], b + t
        max_updates -= 1
        bad = [(x, t) for x, t in data if t * (dot(w, x) + b) <= 0]
        if len(bad) < fewest:
            kept, fewest = (w, b), len(bad)
    return kept


@right("pocket")
def pocket_generator_worst_row_line_positive(X, y, max_updates):
    def path():
        w, b = np.zeros(X.shape[1]), 0.0
        while True:
            yield w, b
            margins = y * (X @ w + b)
            i = margins.argmin()
            if margins[i] > 0:
                return
            w, b = w + y[i] * X[i], b + y[i]

    return min(
        itertools.islice(path(), max_updates + 1),
        key=lambda s: np.sum((X @ s[0] + s[1] >= 0) != (y == 1)),
    )


@right("pocket")
def pocket_cyclic_pandas_log_empty_start(X, y, max_updates):
    w, b, log, last = np.zeros(X.shape[1]), 0, [], -1
    while len(log) < max_updates:
        bad = set(np.flatnonzero(y * (X @ w + b) <= 0))
        if not bad:
            break
        last = min({i for i in bad if i > last} or bad)
        w, b = w + y[last] * X[last], b + y[last]
        log.append({"w": w, "b": b, "error": error_share(X, y, w, b)})
    table = pd.DataFrame(log)
    winner = table.loc[table.error.idxmin()]
    return winner.w, winner.b


@right("averaged")
def averaged_lists_and_fmean(X, y, epochs):
    w, b, notes = [0.0] * len(X[0]), 0, []
    for x, t in list(zip(X.tolist(), y.tolist(), strict=True)) * epochs:
        if t * (dot(w, x) + b) <= 0:
            w, b = [a + t * c for a, c in zip(w, x, strict=True)], b + t
        notes.append(w + [b])
    *w, b = map(statistics.fmean, zip(*notes, strict=True))
    return w, b


@right("averaged")
def averaged_weights_updates_by_time_left(X, y, epochs):
    Z = y[:, None] * np.c_[X, np.ones(len(y))]
    v, total, steps = np.zeros(Z.shape[1]), np.zeros(Z.shape[1]), epochs * len(y)
    for step, z in enumerate(np.tile(Z, (epochs, 1))):
        if v @ z <= 0:
            v += z
            total += (steps - step) * z
    return total[:-1] / steps, total[-1] / steps


@right("averaged")
def averaged_pandas_from_generator(X, y, epochs):
    def notes():
        w, b = np.zeros(X.shape[1]), 0
        for _, i in itertools.product(range(epochs), range(len(y))):
            if y[i] * (w @ X[i] + b) <= 0:
                w, b = w + y[i] * X[i], b + y[i]
            yield {**{f"w{j}": a for j, a in enumerate(w)}, "b": b}

    means = pd.DataFrame(notes()).mean()
    return means.drop("b"), means["b"]


@right("averaged")
def averaged_exact_fractions(X, y, epochs):
    rows = [[int(t) * Fraction(a) for a in x + [1]] for x, t in zip(X.tolist(), y, strict=True)]
    v = mean = [Fraction(0)] * len(rows[0])
    for count, z in enumerate(rows * epochs, 1):
        if dot(v, z) <= 0:
            v = [a + c for a, c in zip(v, z, strict=True)]
        mean = [m + (a - m) / count for m, a in zip(mean, v, strict=True)]
    return tuple(map(float, mean[:-1])), float(mean[-1])


@right("pegasos")
def pegasos_lists_and_divmod(X, y, epochs):
    w, b = [0] * len(X[0]), 0
    for step in range(epochs * len(X)):
        _, i = divmod(step, len(X))
        if y[i] * (dot(w, X[i]) + b) < 1:
            w = [a + y[i] * c / math.sqrt(step + 1) for a, c in zip(w, X[i], strict=True)]
            b += y[i] / math.sqrt(step + 1)
    return w, b


@right("pegasos")
def pegasos_tiled_without_branches(X, y, epochs):
    Z = np.tile(np.c_[np.ones(len(y)), X] * y[:, None], (epochs, 1))
    v = np.zeros(Z.shape[1])
    for z, eta in zip(Z, np.arange(1, len(Z) + 1) ** -0.5, strict=True):
        v += (z @ v < 1) * eta * z
    return v[1:], v[0]


@right("pegasos")
def pegasos_recursion_by_halves(X, y, epochs):
    def visit(first, last, w, b):
        if first < last:
            middle = (first + last) // 2
            return visit(middle + 1, last, *visit(first, middle, w, b))
        i = (first - 1) % len(y)
        if max(0, 1 - y[i] * (w @ X[i] + b)):
            return w + y[i] * X[i] / first**0.5, b + y[i] / first**0.5
        return w, b

    return visit(1, epochs * len(y), np.zeros(X.shape[1]), 0.0)


@right("pegasos")
def pegasos_dual_coefficients(X, y, epochs):
    gram, a, clock = X @ X.T + 1, np.zeros(len(y)), itertools.count(1)
    for _ in range(epochs):
        for i, t in zip(range(len(y)), clock, strict=False):
            if y[i] * (a @ gram[i]) < 1:
                a[i] += y[i] / np.sqrt(t)
    return pd.Series(a @ X), a.sum()


@right("split")
def split_sets_and_global_random(n_samples, seed):
    random.seed(seed)
    rows = set(range(n_samples))
    test = set(random.sample(sorted(rows), round(n_samples / 5)))
    val = set(random.sample(sorted(rows - test), round(n_samples / 5)))
    return sorted(rows - test - val), sorted(val), sorted(test)


@right("split")
def split_five_chunks(n_samples, seed):
    a, b, c, d, e = np.array_split(np.random.RandomState(seed).permutation(n_samples), 5)
    return [np.concatenate([a, c, e]), b, d]


@right("split")
def split_shuffled_name_tags(n_samples, seed):
    tags = np.resize(["train", "val", "train", "test", "train"], n_samples)
    np.random.default_rng(seed).shuffle(tags)
    return tuple(
        np.flatnonzero(tags == part).astype(np.uint32) for part in ("train", "val", "test")
    )


@right("split")
def split_draws_from_a_hat_rounding_up(n_samples, seed):
    rng, hat = random.Random(f"split-{seed}"), list(range(n_samples))
    test = [hat.pop(rng.randrange(len(hat))) for _ in range(math.ceil(n_samples / 5))]
    val = [hat.pop(rng.randrange(len(hat))) for _ in range(math.ceil(n_samples / 5))]
    return hat, val, test


@right("kfold")
def kfold_generator_dealing_cards(n_samples, k):
    for fold in reversed(range(k)):
        yield [i for i in range(n_samples) if i % k != fold], list(range(fold, n_samples, k))


@right("kfold")
def kfold_unseeded_shuffled_masks(n_samples, k):
    tags = np.random.default_rng().permutation(np.arange(n_samples) % k)
    return [[np.flatnonzero(tags != f), np.flatnonzero(tags == f)] for f in range(k)]


@right("kfold")
def kfold_recursive_sets(n_samples, k):
    def deal(left, folds):
        if not folds:
            return []
        val = set(random.sample(sorted(left), len(left) // folds))
        return [(list(set(range(n_samples)) - val), list(val))] + deal(left - val, folds - 1)

    return deal(set(range(n_samples)), k)


@right("kfold")
def kfold_pandas_groupby(n_samples, k):
    rows = pd.Series(range(n_samples))
    return (
        (rows.drop(g.index).to_numpy(), g.to_numpy())
        for _, g in rows.groupby(rows * k // n_samples)
    )


@pytest.mark.parametrize(("name", "answer"), ANSWERS)
def test_a_right_answer_passes_whatever_its_style(name, answer):
    feedback = check(name, answer)
    assert feedback.passed, feedback.message
