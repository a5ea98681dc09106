"""Find the columns that may say which rows share a source, such as a patient or a shop."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcourse.study.splitting.sample import find_gaps

#: A column of fewer values, such as a species, is no source: new rows will have the same values.
FEWEST_SOURCES = 8
#: Only the likeliest are put to a trial, which takes a moment each.
MOST_SUSPECTS = 3
#: The last part of a name such as "patient7_visit2".
LAST_PART = r"[-_./ ][^-_./ ]*$"


@dataclass(frozen=True)
class Suspect:
    """One way in which the training rows may share sources."""

    column: str
    #: A number for each row's source.
    sources: np.ndarray
    #: If the sources are no column as it stands: where they are, and the pandas that makes one.
    place: str = ""
    recipe: str = ""


def find_suspects(
    features: pd.DataFrame, others: pd.DataFrame, index: pd.Index, y: np.ndarray
) -> list[Suspect]:
    """Return the few ways to group the rows under which a group's labels agree the most."""
    suspects = [Suspect("index", _numbered(pd.Series(list(index))), "index", "table.index")]
    for name, column in [*others.items(), *features.items()]:
        is_measured = name in features and column.dtype.kind == "f" and (column % 1 > 0).any()
        if column.dtype.kind != "M" and not is_measured:
            suspects.append(Suspect(str(name), _numbered(column)))
    for name, column in others.select_dtypes(exclude=["number", "datetime", "datetimetz"]).items():
        starts = column.astype(str).str.replace(LAST_PART, "", regex=True)
        if starts.nunique() < column.nunique():
            recipe = f"table[{name!r}].str.replace(r{LAST_PART!r}, '', regex=True)"
            suspects.append(Suspect(str(name), _numbered(starts), f"start of {name!r}", recipe))

    scored = []
    for suspect in suspects:
        if _repeats_enough(suspect.sources):
            scored.append((_label_agreement(suspect.sources, y), suspect))
    scored.sort(key=lambda pair: -pair[0])
    return [suspect for agreement, suspect in scored[:MOST_SUSPECTS] if agreement > 2]


def _numbered(column: pd.Series) -> np.ndarray:
    """Number the values. A gap is no source, and nor is a value that most of the rows have."""
    numbers = pd.factorize(column, use_na_sentinel=False)[0]
    is_gap = find_gaps(column)
    is_usual = np.bincount(numbers)[numbers] > len(numbers) / 2
    own_number = len(numbers) + np.arange(len(numbers))
    return np.where(is_gap | is_usual, own_number, numbers)


def _repeats_enough(sources: np.ndarray) -> bool:
    sizes = np.bincount(sources)
    repeated = sizes[sizes > 1]
    return len(repeated) >= FEWEST_SOURCES and repeated.sum() >= len(sources) / 5


def _label_agreement(sources: np.ndarray, y: np.ndarray) -> float:
    """Say how much more alike the labels of one source are than by chance, in standard errors."""
    sources = pd.factorize(sources)[0]
    counts = np.zeros((sources.max() + 1, y.max() + 1))
    np.add.at(counts, (sources, y), 1)
    counts = counts[:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(y)
    chi_square = np.sum((counts - expected) ** 2 / expected)
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return float((chi_square - freedom) / np.sqrt(2 * max(freedom, 1)))
