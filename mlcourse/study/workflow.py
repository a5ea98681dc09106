"""Chapter 12, written out: read, split, seal, ask, compare, and conclude once."""

from collections.abc import Hashable, Iterable

import pandas as pd

from mlcourse.evaluation import SealedTestSet
from mlcourse.inputs.settings import require_count, require_number
from mlcourse.study.arguments import as_written
from mlcourse.study.comparing.comparison import Comparison
from mlcourse.study.comparing.leaderboard import choose_model
from mlcourse.study.comparing.models import usual_models
from mlcourse.study.comparing.tuning import tuned_pipeline
from mlcourse.study.concluding.findings import Findings
from mlcourse.study.concluding.opened import note_opening
from mlcourse.study.concluding.outcome import Links, open_seal
from mlcourse.study.facts import gather_facts
from mlcourse.study.goal import Goal, choose_measure, choose_positive
from mlcourse.study.questions import ask, list_questions, sort_out
from mlcourse.study.reading import Request, Source, describe_training, read_table, read_test_table
from mlcourse.study.reading.request import Gaps, Names
from mlcourse.study.refusals import short_refusals
from mlcourse.study.report import summarise
from mlcourse.study.result import Result
from mlcourse.study.splitting.split import require_fair_split, split_table
from mlcourse.study.tidying import TableModel


class Study:
    """The course's workflow on your own table. Display it to see what it read, and its questions.

    Parameters
    ----------
    table : DataFrame, or the path of a .csv, .tsv, .txt, .xlsx or .ods file
        One row for each case. Rows without a label are dropped.
    label : column name
        The column to predict.
    numbers, categories : lists of column names, optional
        The features. With neither list, every column is one but for IDs, free text, dates and
        constants. Gaps are allowed.
    metric : {"accuracy", "balanced_accuracy", "f1", "roc_auc"}
        The measure. A threshold is tuned for f1, two-class balanced_accuracy and ``miss_cost``.
    positive : label, optional
        The class to be found. It is 1, True or "yes" if there is one, and else the rarer class;
        but f1, roc_auc and ``miss_cost`` then need it to be named.
    miss_cost : float, optional
        The false alarms that one miss is worth. The measure is then the mean cost per row.
    groups, time : column name, optional
        One of the two: test on groups that training never saw, or on the latest rows.
    gaps : list, or a dictionary from a column to a list
        Marks for a missing value, as ``[-999]`` or ``{"insulin": [0]}``.
    confirmed : list of str
        The keys of the questions whose answer is "that is as it should be".
    test : DataFrame or path, optional
        Your own rows to test on. All of ``table`` is then for training.
    encoding : str, optional
        For a text file that is neither Unicode nor Western, such as ``"cp1250"``.
    merge_case : bool, default=False
        Whether the labels "Yes", "yes" and "yes." are one class.
    test_size, random_state : float and int
        The share of the rows to seal, and the seed for the split, the folds and the models.

    Attributes
    ----------
    questions : dict
        What only you can settle, as a sentence under each key. While there is one, the study
        neither compares nor concludes.
    code : str
        Six characters that change with the data or the plan.
    """

    @short_refusals
    def __init__(
        self,
        table: Source,
        label: Hashable,
        *,
        numbers: Names = (),
        categories: Names = (),
        metric: str = "accuracy",
        positive: Hashable = None,
        miss_cost: float | None = None,
        groups: Hashable = None,
        time: Hashable = None,
        gaps: Gaps = (),
        confirmed: str | Iterable[str] = (),
        test: Source | None = None,
        encoding: str | None = None,
        merge_case: bool = False,
        test_size: float = 0.25,
        random_state: int = 0,
    ) -> None:
        require_number("test_size", test_size, above=0, below=1)
        require_count("random_state", random_state, at_least=0, at_most=2**32 - 1)
        measure = choose_measure(metric, miss_cost)

        # 1. Read.
        request = Request(label, numbers, categories, groups, time, gaps, merge_case, encoding)
        self._table = read_table(table, request)
        own_test = None if test is None else read_test_table(test, self._table)

        # 2. Fix the measure, before any score is seen.
        class_names = self._table.class_names
        to_be_found = choose_positive(positive, class_names, self._table.y, measure)
        goal = Goal(measure, class_names, to_be_found, int(random_state))

        # 3. Split.
        split = split_table(self._table, own_test, test_size, goal.seed)
        require_fair_split(split, goal)

        # 4. Seal the test rows. The comparison gets only the others.
        self._seal = SealedTestSet(split.test.features, split.test.y)
        self._comparison = Comparison(split.training, goal)

        # 5. Ask what the data cannot settle.
        asked = ask(self._table, own_test, split)
        self.questions, answered = sort_out(asked, confirmed)

        self._facts = gather_facts(self._table, own_test, split, goal, answered)
        self._arguments = as_written(request, self._facts, positive, test_size)
        self._test_table = own_test or self._table
        self._test_rows = split.test_rows
        self._links = Links(split.test.units, split.test.times)
        self._result: Result | None = None
        self.code = self._facts.code

    @short_refusals
    def compare(self, models: dict | None = None) -> pd.DataFrame:
        """Score models on the training rows, in five outer folds, tuning on three inner ones.

        ``models`` maps names to estimators, or to an estimator and a grid of at most three
        settings. The table lists every model so far, best first, with how far it is ``behind``
        the leader, that difference's 95% interval and a verdict. After Ctrl-C, call it again:
        finished folds are kept. ``compare({})`` goes on without the models that had not finished.
        """
        if self.questions:
            raise ValueError(list_questions(self.questions))
        if models is None:
            models = usual_models(len(self._comparison.training))
        self._comparison.enter(models)
        return self._comparison.run()

    @short_refusals
    def conclude(self, model: str | None = None) -> Result:
        """Fit the leader on all the training rows, test it once, and print the conclusion.

        ``model`` names a compared model to take in the leader's place, such as a simpler one that
        the comparison could not tell from it.
        """
        if self.questions:
            raise ValueError(list_questions(self.questions))
        if self._result is None:
            self._result = self._test_once(model)
        elif model not in (None, self._result.name):
            raise ValueError(
                f"The seal was opened for {self._result.name!r}, and that conclusion stands. To "
                f"test {model!r}, make a study with new rows in test=."
            )
        self._result.show()
        return self._result

    def _test_once(self, wanted: str | None) -> Result:
        table = self._table
        comparison = self._comparison
        training = comparison.training
        goal = comparison.goal

        # 6. Compare, and choose.
        if not comparison.candidates:
            comparison.enter(usual_models(len(training)))
        leaderboard = comparison.run()
        name = choose_model(leaderboard, wanted)

        # 7. Tune the chosen model again, and fit it on all the training rows.
        pipeline = tuned_pipeline(comparison.candidates[name], training, goal)
        model = TableModel(pipeline, table.classes, table.recipe, goal.positive)
        model.learn(training, describe_training(table.features, table.time_column))

        # 8. Open the seal.
        baseline = goal.best_constant(training.y)
        outcome = open_seal(self._seal, self._links, model, baseline, goal)
        cautions = note_opening(self._test_table, self._test_rows, outcome, goal)

        findings = Findings(
            facts=self._facts,
            arguments=self._arguments,
            training=training,
            folds=comparison.folds,
            candidates=comparison.candidates,
            leaderboard=leaderboard,
            name=name,
            model=model,
            outcome=outcome,
            cautions=cautions,
        )
        positions = self._test_table.positions[self._test_rows]
        return Result(findings, positions, self._test_table.index)

    def __repr__(self) -> str:
        return summarise(self._facts, self._comparison.training, self.questions).as_text()

    def _repr_html_(self) -> str:
        return summarise(self._facts, self._comparison.training, self.questions).as_html()
