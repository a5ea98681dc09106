import numpy as np
from sklearn import metrics

from mlcourse.lessons import plot_four_counts, plot_three_shares

Y, FLAGGED = np.random.default_rng(0).integers(2, size=(2, 37))
MATRIX = metrics.confusion_matrix(Y, FLAGGED)


def test_each_count_stands_where_scikit_learn_puts_it():
    texts = plot_four_counts(*MATRIX.ravel()).texts
    assert len(texts) == 4
    for text in texts:
        column, row = text.get_position()
        letters = ("T" if row == column else "F") + "NP"[column]
        assert text.get_text().startswith(f"{letters} = {MATRIX[row, column]}\n")


def test_the_three_shares_are_scikit_learn_s():
    expected = [
        metrics.recall_score(Y, FLAGGED),
        metrics.recall_score(Y, FLAGGED, pos_label=0),
        metrics.precision_score(Y, FLAGGED),
    ]
    shown = [ax.get_title().split()[-1] for ax in plot_three_shares(*MATRIX.ravel())]
    assert shown == [f"{share:.0%}" for share in expected]


def test_precision_has_no_value_without_flags():
    assert plot_three_shares(9, 0, 1, 0)[2].get_title().endswith("has no value")
