"""Splitting rows, and saying how sure a score is."""

# The files, by job:
#   Splitting rows      folds, splits (which uses cutting and dealing), sealed
#   Scoring             measures (which uses formulas), ranking
#   Intervals           intervals, shares and area by formula; resampling (which uses possible) by
#                       simulation; bootstrap for your own metric; stretches for rows in time
#   Comparing models    t_test, mcnemar, baseline; paired holds the first two's result

from mlcourse.evaluation.bootstrap import bootstrap_interval
from mlcourse.evaluation.folds import kfold_indices
from mlcourse.evaluation.intervals import accuracy_interval
from mlcourse.evaluation.mcnemar import mcnemar_test
from mlcourse.evaluation.sealed import FewRowsWarning, SealedTestSet, SecondLookWarning
from mlcourse.evaluation.splits import train_val_test_split
from mlcourse.evaluation.t_test import corrected_t_test

__all__ = [
    "FewRowsWarning",
    "SealedTestSet",
    "SecondLookWarning",
    "accuracy_interval",
    "bootstrap_interval",
    "corrected_t_test",
    "kfold_indices",
    "mcnemar_test",
    "train_val_test_split",
]
