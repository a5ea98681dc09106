"""What a study hands back: its numbers, its model and its report."""

import sys
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from mlcourse.inputs.files import require_writable, write_safely
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.report import conclusion, report_page


class Result:
    """What `Study.conclude` found. Display it to read the conclusion.

    Attributes
    ----------
    score, low, high, baseline : float
        On the test rows: the measure, its 95% interval, and the best constant answer's score.
    beats_baseline : bool
        Whether a paired comparison on those rows shows the model to be the better.
    name : str
        The name of the model that was tested.
    model : classifier
        ``model.predict(rows)`` takes a DataFrame or a file's path, reads it as the table was read,
        and answers in the table's own labels. It refuses rows that are unlike the table's, and
        names the column; ``confirmed=["column"]`` says that the column really has moved.
        ``model.predict_proba(rows)`` gives probabilities, calibrated on the training rows.
    threshold : float or None
        With two classes, the probability from which the model answers the positive one.
    test_positions : ndarray
        The test rows, for ``table.iloc``.
    cautions : list of str
        Says so if another study of these rows had been concluded before.
    """

    def __init__(self, findings: Findings, positions: np.ndarray, index: pd.Index) -> None:
        outcome = findings.outcome
        self.score = outcome.score
        self.low, self.high = outcome.interval
        self.baseline = outcome.baseline
        self.beats_baseline = outcome.verdict == "better"
        self.name = findings.name
        self.model = findings.model
        self.threshold = findings.model.threshold
        self.cautions = findings.cautions
        self.test_positions = positions
        self.findings = findings
        self._test_index = index[positions]
        self._index_repeats = not index.is_unique
        self._shown_in: int | None = None

    @property
    def test_rows(self) -> pd.Index:
        """The test rows, for ``table.loc``."""
        if self._index_repeats:
            raise ValueError(
                "The table's index repeats, so table.loc would find training rows too. Use "
                "table.iloc[result.test_positions]."
            )
        return self._test_index

    def predictions(self) -> pd.DataFrame:
        """Return the test rows: features, label, prediction, and each class's probability."""
        outcome, facts = self.findings.outcome, self.findings.facts
        answers = {facts.label: self.model.labels[outcome.y]}
        new_columns = {"prediction": self.model.labels[outcome.predicted]}
        for name, chances in zip(facts.goal.class_names, outcome.probabilities.T, strict=True):
            new_columns[f"probability of {name}"] = chances
        for name, column in new_columns.items():
            while name in outcome.features or name in answers:  # Never hide a column of the user's.
                name += "_"
            answers[name] = column
        rows = pd.concat([outcome.features, pd.DataFrame(answers)], axis=1)
        return rows.set_axis(self._test_index)

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the report, one self-contained HTML page. An existing file needs ``overwrite``."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm", ""):
            raise ValueError(
                f"The report is a web page, so name it {path.with_suffix('.html').name!r}. For a "
                "PDF, open that in a browser and print it."
            )
        require_writable(path)
        if path.exists() and not overwrite:
            raise FileExistsError(f"{path} exists. Choose another name, or pass overwrite=True.")
        write_safely(path, self._page)

    @cached_property
    def _page(self) -> str:
        return report_page(self.findings)

    def show(self) -> None:
        """Print the conclusion."""
        print(self)
        self._shown_in = running_cell()

    def _ipython_display_(self) -> None:
        if self._shown_in != running_cell():  # A cell that ends in conclude() has printed it.
            print(self)

    def __repr__(self) -> str:
        return "\n".join(conclusion(self.findings))


def running_cell() -> int | None:
    """Return the number of the notebook's cell that is running, if any."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell.execution_count if shell else None
