"""A second trial, with a nearest neighbour: is a row's closest match one of its own relatives?

It needs no folds, and so has less noise than the forest's. But the forest can find the one
telling feature among many, which a distance would drown.
"""

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from mlcourse.study.comparing.preparation import preparation
from mlcourse.study.questions.trial import Fall, paired_fall
from mlcourse.study.splitting.sample import Sample

CONTROLS = 5


def neighbours_fall(sample: Sample, kept_together: np.ndarray, related: np.ndarray) -> Fall:
    """Score a nearest neighbour that may not look at a row's relatives.

    ``kept_together`` and ``related`` are True for each pair of rows that the study already keeps
    together, and for each pair under suspicion.
    """
    rng = np.random.default_rng(0)
    X = preparation(sample.features).fit_transform(sample.features)
    distances = euclidean_distances(X)
    distances += 1e-6 * rng.random(distances.shape)  # Break ties at random.
    distances[kept_together] = np.inf

    def is_right(hidden: np.ndarray) -> np.ndarray:
        nearest = np.where(hidden, np.inf, distances).argmin(axis=1)
        return 1.0 * (sample.y[nearest] == sample.y)

    # Hiding any rows of a row's own class costs something. The controls hide as many strangers.
    controls = []
    for _ in range(CONTROLS):
        strangers = _shuffled_within_classes(sample.y, rng)
        controls.append(is_right(related[strangers][:, strangers]))
    return paired_fall(np.mean(controls, axis=0), is_right(related), sample.y)


def _shuffled_within_classes(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    order = np.arange(len(y))
    for label in np.unique(y):
        order[y == label] = rng.permutation(order[y == label])
    return order
