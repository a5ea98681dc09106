"""Read a table, seal its test rows, compare models on the rest, and conclude once."""

import warnings
from typing import Any

import joblib
import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from mlcourse.classifiers.progress import progress
from mlcourse.evaluation import SecondLookWarning, corrected_t_test
from mlcourse.evaluation.criterion import Measure
from mlcourse.evaluation.splitter import Splitter
from mlcourse.inputs.cells import as_text
from mlcourse.inputs.settings import require, require_count, require_flag, require_number
from mlcourse.study.doubts import about_plan, about_table
from mlcourse.study.models import Entry, in_pipeline, make_entry, tune, usual_models
from mlcourse.study.report import render
from mlcourse.study.result import Result
from mlcourse.study.rows import Rows
from mlcourse.study.tidying import TableModel, Tidy


class Study:
    """The course's workflow on your own table. Display it to see what it read, and its doubts.

    Parameters
    ----------
    table, label : DataFrame, and a column's name
        Up to 100,000 rows. Those without a label are dropped; each class needs 10.
    numbers, categories : lists of column names
        The features. Gaps are allowed, and spaces round a value never count.
    metric : {"accuracy", "balanced_accuracy", "f1", "roc_auc"}
        The measure. A threshold is tuned for f1, two-class balanced_accuracy and ``miss_cost``.
    positive, miss_cost : label and float, optional
        The class to be found, which f1, roc_auc and ``miss_cost`` need; and the false alarms that
        one miss is worth. That makes the measure the mean cost per row, and lower wins.
    groups, time : column name, optional
        One of the two: test on groups that training never saw, or on the latest rows.
    merge_case : bool, default=False
        Whether "Yes" and "yes" are one value.
    test_size, random_state : float and int
        The share of the rows to seal, and the seed for the split, the folds and the models.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        label: Any,
        *,
        numbers: Any = (),
        categories: Any = (),
        metric: str = "accuracy",
        positive: Any = None,
        miss_cost: float | None = None,
        groups: Any = None,
        time: Any = None,
        merge_case: bool = False,
        test_size: float = 0.25,
        random_state: int = 0,
    ) -> None:
        require_flag("merge_case", merge_case)
        require_number("test_size", test_size, above=0, below=1)
        require_count("random_state", random_state, at_least=0, at_most=2**32 - 1)
        lists = [list(x) if pd.api.types.is_list_like(x) else [x] for x in (numbers, categories)]
        self.rows = rows = Rows(table, label, Tidy(lists[0], lists[1], merge_case), groups, time)
        wanted, self.seed = as_text([positive], merge_case)[0], random_state
        self.measure = Measure(rows.counts, metric, wanted, miss_cost)
        mixed = metric != "accuracy"  # The other metrics have no value on rows of one class.
        self.splitter = Splitter(rows.y, rows.groups, rows.times, mixed, random_state)
        self.train, self.test = self.splitter.set_aside(test_size)
        self.folds = self.splitter.folds(self.train, 5)
        require(
            len(self.folds) >= 3 and len(set(rows.y[self.test])) > 1,
            "The test rows, and three folds of the others, must each hold two classes. Change "
            "test_size, or collect more rows, groups or distinct times of the rarer class.",
        )
        self.doubts = [*about_table(rows, self.train), *about_plan(self)]
        for doubt in self.doubts:
            warnings.warn(doubt, stacklevel=2)
        cells = pd.util.hash_pandas_object(rows.tidied).tolist(), rows.y.tolist()
        #: Six characters that change with the data or the plan.
        self.code = joblib.hash(repr([cells, self.train.tolist(), vars(self.measure)]))[:6]
        self._entries: dict[str, Entry] = {}
        self._result: Result | None = None

    def compare(self, models: dict | None = None) -> pd.DataFrame:
        """Score models on the training rows, in five outer folds, tuning on three inner ones.

        ``models`` maps names to estimators, or to an estimator and a grid of at most three
        settings. The table lists every model so far, best first, with how far it is ``behind``
        the leader, that gap's 95% interval and a verdict. After Ctrl-C, call it again: finished
        folds are kept. ``compare({})`` goes on without the models that had not finished.
        """
        models = usual_models(len(self.train)) if models is None else models
        require(isinstance(models, dict), 'models is a dictionary, such as {"SVC": SVC()}.')
        entries = {name: e for name, e in self._entries.items() if len(e.gains) == len(self.folds)}
        for name, model in models.items():
            new = make_entry(name, model, self.rows, self.measure, self.seed)
            old = self._entries.get(name, new)
            entries[name] = old if old.settings == new.settings else new
        require(entries, "Name at least one model, or leave models out.")
        self._entries = entries
        if self._result and not all(entry.gains for entry in entries.values()):
            message = "The seal is open, and the conclusion stands. Another needs new test rows."
            warnings.warn(message, SecondLookWarning, stacklevel=2)
        return self._finish_comparing()

    def _finish_comparing(self) -> pd.DataFrame:
        """Score the folds that are still to do, and set every model against the leader."""
        X, y, measure = self.rows.X, self.rows.y, self.measure
        work = [(e, fold) for e in self._entries.values() for fold in self.folds[len(e.gains) :]]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # We stop early on purpose.
            warnings.filterwarnings("ignore", "The model never saw")
            for entry, (a, b) in progress(work, show=work, unit="fold", leave=False):
                model = self._tuned(entry, a).fit(X.iloc[a], y[a])
                entry.gains.append(measure.scorer(model, X.iloc[b], y[b]))
        gains = pd.DataFrame({name: entry.gains for name, entry in self._entries.items()})
        leader = gains.mean().idxmax()
        constants = [(y[b], np.full(len(b), measure.best_constant(y[a]))) for a, b in self.folds]
        gains["Baseline"] = [measure.gain(*pair) for pair in constants]
        share = float(np.mean([len(b) / (len(a) + len(b)) for a, b in self.folds]))
        with warnings.catch_warnings(action="ignore"):  # Equal gaps on every fold: "cannot tell".
            tests = [corrected_t_test(gains[leader], gains[n], val_share=share) for n in gains]
        table = pd.DataFrame(tests, gains.columns).rename(columns={"difference": "behind"})
        table.insert(0, "score", measure.sign * gains.mean())
        table.loc[leader, ["low", "high", "verdict"]] = 0, 0, "leader"
        words = {"A is better": "worse than the leader", "B is better": "better than the leader"}
        return table.drop(columns="p_value").replace(words).sort_values("behind", kind="stable")

    def _tuned(self, entry: Entry, part: np.ndarray) -> Any:
        """Return the pipeline, unfitted, that does best on inner folds of these rows."""
        has_choice = len(entry.models) > 1 or self.measure.tunes_threshold
        folds = self.splitter.folds(part, 3) if has_choice else []
        return in_pipeline(self.rows.tidy, tune(entry.models, self.rows, folds, self.measure))

    def conclude(self) -> Result:
        """Fit the leader on all the training rows, test it once, and print the conclusion."""
        if self._result is None:
            rows, table = self.rows, self._finish_comparing() if self._entries else self.compare()
            leader = table.index[table["verdict"] == "leader"][0]
            with warnings.catch_warnings(action="ignore"):  # The comparison has given them all.
                pipeline = self._tuned(self._entries[leader], self.train)
                model = TableModel(pipeline, rows.labels, rows.tidy.merge_case)
                model.fit(rows.X.iloc[self.train], rows.labels[rows.y[self.train]])
            self._result = Result(self, table, self._entries, leader, model)
        self._result.show()
        return self._result

    def __repr__(self) -> str:
        return render("study.txt", study=self)

    def _repr_html_(self) -> str:
        return render("study.html", study=self)
