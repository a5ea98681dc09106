"""Figures to move: live widgets in a notebook, and the same figure without a kernel on the site.

Make the call the last line of a cell. To add a figure, copy one from the ``figures`` folder.
"""

from mlcourse.explore.figures.audit import audit
from mlcourse.explore.figures.be_the_classifier import be_the_classifier
from mlcourse.explore.figures.c_and_gamma import c_and_gamma
from mlcourse.explore.figures.calibration import calibration
from mlcourse.explore.figures.disagreements import disagreements
from mlcourse.explore.figures.hyperparameter import hyperparameter
from mlcourse.explore.figures.kfold import kfold
from mlcourse.explore.figures.more_data import more_data
from mlcourse.explore.figures.peeking import experiments, peeking
from mlcourse.explore.figures.race import race
from mlcourse.explore.figures.split_luck import split_luck
from mlcourse.explore.figures.threshold import threshold
from mlcourse.explore.figures.training_stepper import training_stepper

__all__ = [
    "audit",
    "be_the_classifier",
    "c_and_gamma",
    "calibration",
    "disagreements",
    "experiments",
    "hyperparameter",
    "kfold",
    "more_data",
    "peeking",
    "race",
    "split_luck",
    "threshold",
    "training_stepper",
]
