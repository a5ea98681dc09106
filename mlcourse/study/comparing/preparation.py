"""Fill, scale and encode the features, learning how from the training rows alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from mlcourse.study.reading import MAX_CATEGORIES
from mlcourse.study.splitting.folds import Fold
from mlcourse.study.splitting.sample import Sample


def preparation(features: pd.DataFrame) -> ColumnTransformer:
    """Return the unfitted step that turns such features into a matrix of numbers."""
    numbers = list(features.select_dtypes(float))
    categories = list(features.select_dtypes(exclude=float))
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    encode = OneHotEncoder(
        handle_unknown="ignore", sparse_output=False, max_categories=MAX_CATEGORIES
    )
    return ColumnTransformer(
        [
            ("numbers", make_pipeline(fill, StandardScaler()), numbers),
            ("categories", encode, categories),
            # That a value is missing can be a signal, and filling the gap would lose it.
            ("gaps", MissingIndicator(error_on_new=False), numbers),
        ]
    )


@dataclass(frozen=True)
class PreparedFold:
    """A fold that is ready for any model to learn from."""

    X_train: np.ndarray
    y_train: np.ndarray
    X_val: np.ndarray
    y_val: np.ndarray


def prepare_fold(sample: Sample, fold: Fold) -> PreparedFold:
    """Fit the preparation on the fold's training rows, and apply it to both sides."""
    prepare = preparation(sample.features)
    X_train = prepare.fit_transform(sample.features.iloc[fold.train])
    X_val = prepare.transform(sample.features.iloc[fold.val])
    return PreparedFold(_shared(X_train), sample.y[fold.train], _shared(X_val), sample.y[fold.val])


def _shared(X: np.ndarray) -> np.ndarray:
    """Lock a matrix that every model will be given, so that none can change it for the others."""
    X = np.ascontiguousarray(X, dtype=float)
    X.flags.writeable = False
    return X


def source_features(prepare: ColumnTransformer) -> np.ndarray:
    """Name the feature behind each column that a fitted preparation makes."""
    sources = []
    for step, transformer, names in prepare.transformers_:
        if len(names) == 0:
            continue
        if step == "numbers":
            sources += names
        elif step == "gaps":
            sources += [names[place] for place in transformer.features_]
        else:
            for name, values in zip(names, transformer.categories_, strict=True):
                sources += [name] * min(len(values), MAX_CATEGORIES)
    return np.array(sources, dtype=object)
