"""Plant one mistake in a right answer: the check must refuse it and name that mistake."""

import pytest

RIGHT = {
    "perceptron": """
def f(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(epochs):
        before = w.copy()
        for x, label in zip(X, y):
            if label * (w @ x + b) <= 0:
                w[:] = w + label * x
                b += label
        pass
    return w, b""",
    "pocket": """
def f(X, y, max_updates):
    w, b = np.zeros(X.shape[1]), 0.0
    kept, fewest = (w.copy(), b), np.sum(y > 0)
    for _ in range(max_updates):
        for i in np.flatnonzero(y * (X @ w + b) <= 0)[:1]:
            w += y[i] * X[i]
            b += y[i]
            errors = np.sum((X @ w + b > 0) != (y > 0))
            if errors < fewest:
                kept = w.copy(), b
                fewest = errors
    return kept""",
    "averaged": """
def f(X, y, epochs):
    w, b, path = np.zeros(X.shape[1]), 0.0, []
    for x, label in list(zip(X, y)) * epochs:
        if label * (w @ x + b) <= 0:
            w, b = w + label * x, b + label
        path.append([*w, b])
    mean = np.mean(path, axis=0)
    return mean[:-1], mean[-1]""",
    "pegasos": """
def f(X, y, epochs):
    w, b, t = np.zeros(X.shape[1]), 0.0, 0
    for epoch in range(epochs):
        for x, label in zip(X, y):
            t += 1
            step = label / t**0.5
            if label * (w @ x + b) < 1:
                w, b = w + step * x, b + step
        pass
    return w, b""",
    "split": """
def f(n, seed):
    rows = np.random.default_rng(seed).permutation(n)
    a, b = int(0.6 * n), int(0.8 * n)
    pass
    return rows[:a], rows[a:b], rows[b:]""",
    "kfold": """
def f(n, k):
    for i in range(k):
        val = range(i * n // k, (i + 1) * n // k)
        yield [row for row in range(n) if row not in val], val""",
    "predict": "f = lambda X, w, b: np.where(X @ w + b > 0, 1, -1)",
    "choose_k": "f = lambda ks, train, val: ks[val.argmax()]",
    "best_cell": """
def f(scores, Cs, gammas):
    i, j = divmod(scores.mean(axis=2).argmax(), len(gammas))
    return Cs[i], gammas[j]""",
    "settling_step": """
def f(errors, tolerance):
    step = len(errors)
    while step > 1 and abs(errors[step - 2] - errors[-1]) <= tolerance:
        step -= 1
    return step""",
    "corrected_t": """
def f(d, n_train, n_val):
    return d.mean() / np.sqrt((1 / len(d) + n_val / n_train) * d.var(ddof=1))""",
    "inner_rows": "f = lambda outer, train, val: (outer[train], outer[val])",
    "scale": """
def f(train, test):
    return [(part - train.mean(0)) / train.std(0) for part in (train, test)]""",
    "fill_gaps": """
def f(train, test):
    return [np.where(np.isnan(part), np.nanmedian(train, 0), part) for part in (train, test)]""",
}
SEPARATED = "if (y * (X @ w + b) > 0).all(): break"
# The exercise, the text to replace, its replacement, and words that the cause must hold.
PLANTED = [
    ("perceptron", "<= 0", "< 0", "Nothing is ever learned"),
    ("perceptron", "b += label", "pass", "bias is forgotten"),
    ("perceptron", "b += label", "for _ in x: b += label", "once per feature"),
    ("perceptron", "label * (w @ x + b)", "label * w @ x + b", "but not the bias"),
    ("perceptron", "np.zeros(X.shape[1])", "np.zeros(X.shape[1], int)", "whole numbers"),
    ("perceptron", "range(epochs)", "range(1, epochs)", "One epoch too few"),
    ("perceptron", "pass", "if (w == before).all(): break", "bias may have moved"),
    ("pocket", "w.copy()", "w", "reference"),
    ("pocket", "<= 0", "< 0", "starting weights are always"),
    ("pocket", "errors < fewest", "errors <= fewest", "only tie"),
    ("pocket", "fewest = errors", "pass", "never updated"),
    ("pocket", "return kept", "return w, b", "last weights"),
    ("pocket", "b += y[i]", "pass", "bias is forgotten"),
    ("averaged", "        path.append", "            path.append", "updates only"),
    ("averaged", "0.0, []", "0.0, [[0] * (X.shape[1] + 1)]", "one too many"),
    ("averaged", "mean[:-1], mean[-1]", "mean[:-1], b", "the bias is not"),
    ("averaged", "np.mean(path, axis=0)", "np.sum(path, axis=0) / len(y)", "rows in one epoch"),
    ("pegasos", "< 1", "<= 0", "Only mistakes"),
    ("pegasos", "< 1", "<= 1", "exactly 1"),
    ("pegasos", "pass", "t = 0", "starts again"),
    ("pegasos", "t**0.5", "t**1/2", "1/(2t)"),
    ("pegasos", "b + step", "b + label", "without the step"),
    ("pegasos", "pass", SEPARATED, "right side"),
    ("split", "rows[a:b]", "rows[a - 1 : b]", "overlap"),
    ("split", "(seed)", "()", "seed does not control"),
    ("split", "(seed)", "(0)", "does not follow the seed"),
    ("split", "pass", "rows.sort()", "not shuffled"),
    ("split", "pass", "rows[a:].sort()", "still in order"),
    ("kfold", "i * n // k, (i + 1) * n // k", "n // k * i, n // k * (i + 1)", "leftover rows"),
    ("kfold", "(i + 1) * n // k", "min(n, (i + 1) * n // k + 1)", "overlap"),
    ("kfold", "i * n // k, (i + 1) * n // k", "int(n / k * i), int(n / k * (i + 1))", "dropped"),
    ("kfold", " if row not in val", "", "rows that it has seen"),
    ("predict", "> 0", "> 1e-9", "small positive"),
    ("choose_k", "ks[val.argmax()]", "min(zip(-val, ks))[1]", "size of k"),
    ("best_cell", "mean", "min", "worst fold"),
    ("settling_step", "errors[-1]", "errors[step - 1]", "the one before"),
    ("corrected_t", "n_val / n_train", "1 / (len(d) - 1)", "in place of K"),
    ("inner_rows", "outer[train]", "np.delete(outer, val)", "order is lost"),
    ("scale", "train.", "np.vstack([train, test]).", "before the split"),
    ("scale", "train.", "part.", "their own mean"),
    ("fill_gaps", "np.isnan(part)", "np.nan_to_num(part) == 0", "Real zeros"),
]


@pytest.mark.parametrize("name", RIGHT)
def test_the_answer_passes_before_a_mistake_is_planted(verdict, name):
    assert verdict(name, RIGHT[name]).passed


@pytest.mark.parametrize(("name", "old", "new", "words"), PLANTED)
def test_a_planted_mistake_is_named(verdict, name, old, new, words):
    feedback = verdict(name, RIGHT[name].replace(old, new))
    assert not feedback.passed
    assert words in feedback.details["Cause"], feedback.message
    assert {"Case", "Expected", "Returned", "Hint"} <= set(feedback.details)


def test_two_mistakes_at_once_are_both_named(verdict):
    source = RIGHT["pegasos"].replace("pass", "t = 0").replace("b + step", "b")
    cause = verdict("pegasos", source).details["Cause"]
    assert "starts again" in cause
    assert "bias is forgotten" in cause
