"""The audits' verdicts. benchmarks/audits.py tries many more answers, on other tables too."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB

from mlcourse.exercises import check, example_table
from mlcourse.exercises.practical import PRACTICALS
from mlcourse.exercises.practicals import calling
from mlcourse.exercises.practicals.auditing.limits import ABOVE, BELOW, WEAKER
from mlcourse.exercises.practicals.auditing.settings import AUDITS

#: Words from the experiment that should end each given analysis's overclaim.
FAULTS = {
    "audit_biopsies": ["just ten genes"],
    "audit_clinic": ["one row for each patient"],
    "audit_loans": ["letters"],
    "audit_bakery": ["never change"],
    "audit_ward": [],
    "audit_vineyard": ["2,000 rows"],
    "audit_welds": ["routine welds alone"],
    "audit_insurance": ["as many frauds", "interviews"],
}
FORM = ["amount", "months", "other_debts", "rent_share", "card_use"]


class Nearest:
    """A student's own model, and a quick one: the label of the nearest scaled row."""

    def __init__(self, rows, columns):
        self.columns, self.labels = columns, rows["label"].to_numpy()
        self.spread = rows[columns].std().clip(lower=0.01).to_numpy()
        self.rows = rows[columns].to_numpy() / self.spread

    def predict(self, rows):
        products = rows[self.columns].to_numpy() / self.spread @ self.rows.T
        return self.labels[np.argmin((self.rows**2).sum(axis=1) - 2 * products, axis=1)]


class OnTheForm:
    def __init__(self, rows):
        self.classifier = GaussianNB().fit(rows[FORM].to_numpy(), rows["label"])

    def predict(self, rows):
        return self.classifier.predict(rows[FORM].to_numpy())


def held_out(table, train):
    """Train on three quarters of the rows, chosen with no seed, and score on the rest."""
    rows = table.sample(frac=1)
    test = rows.iloc[: len(rows) // 4]
    model = train(rows.iloc[len(test) :])
    return model, np.mean(model.predict(test) == test["label"])


def loans_claiming(change):
    def analyse(table):
        model, claim = held_out(table, OnTheForm)
        return model, change(claim)

    return check("audit_loans", analyse)


@pytest.mark.parametrize("task", [t for t in PRACTICALS if t.is_audit], ids=lambda t: t.name)
def test_a_given_analysis_gets_its_own_cause_and_only_faulty_ones_carry_points(answers, task):
    feedback = check(task.name, answers("exercises")[task.name])
    faults = FAULTS[task.name]
    assert feedback.passed == (not faults) == (task.points == 0)
    assert all(words in feedback.details["Experiment"] for words in faults)
    assert feedback.accuracies["Yours"] == pytest.approx(AUDITS[task.name].given, abs=0.015)


@pytest.mark.parametrize("name", [name for name in FAULTS if FAULTS[name]])
def test_a_solution_passes_and_sets_the_standard(answers, name):
    feedback = check(name, answers("solutions")[name])
    assert feedback.passed, feedback.message
    assert feedback.accuracies["Yours"].true == pytest.approx(AUDITS[name].solved, abs=0.015)


@pytest.mark.parametrize("audit", AUDITS.values(), ids=AUDITS)
def test_the_commonest_label_is_too_weak_for_any_audit(audit):
    assert max(audit.hard.balance, 1 - audit.hard.balance) < audit.solved - WEAKER - 0.01


def test_the_sheet_states_the_limits():
    sheet = (Path(__file__).parents[3] / "book/solutions/audit_it.ipynb").read_text("utf-8")
    stated = [int(points) / 100 for points in re.findall(r"at most (\d+) points", sheet)]
    assert stated == [ABOVE, BELOW, WEAKER]


@pytest.mark.parametrize("name", ["audit_biopsies", "audit_clinic", "audit_loans"])
def test_shuffled_labels_expose_the_biopsies_alone_as_the_solutions_say(answers, name):
    claims = []
    for seed in range(4):
        table = example_table(name, seed)
        table["label"] = np.random.default_rng(seed).permutation(table["label"])
        claims.append(answers("exercises")[name](table)[1])
    assert (np.mean(claims) > 0.6) == (name == "audit_biopsies")


def test_an_honest_dummy_fails():
    def analyse(table):
        return DummyClassifier().fit(table, table["label"]), 1 - table["label"].mean()

    feedback = check("audit_insurance", analyse)
    assert not feedback.passed and "too weak" in feedback.summary


def test_a_claim_must_be_measured():
    assert loans_claiming(lambda claim: claim).passed
    assert "exactly the same" in loans_claiming(lambda claim: 0.76).summary
    assert "do not follow" in loans_claiming(lambda claim: 0.75 + claim / 100).summary
    assert "too low" in loans_claiming(lambda claim: claim - 0.12).summary


def test_there_is_more_room_below_the_truth_than_above():
    assert loans_claiming(lambda claim: claim - 0.06).passed
    assert not loans_claiming(lambda claim: min(claim + 0.06, 1)).passed


def test_no_cause_is_given_that_the_experiments_do_not_show():
    def training_score(table):
        model = Nearest(table, FORM)
        return model, np.mean(model.predict(table) == table["label"]) - table["label"].mean() / 100

    feedback = check("audit_loans", training_score)
    assert "too high" in feedback.summary and list(feedback.details) == ["Clue"]


@pytest.mark.parametrize("left", ["frauds", "interviews"])
def test_half_a_mend_closes_part_of_the_distance_and_is_told_the_other_fault(left):
    def analyse(table):
        columns = table.columns.drop("label")
        if left == "frauds":
            shortfall = max(len(table) - 2 * table["label"].sum(), 0)
            table = pd.concat([table, table[table["label"] == 1].sample(shortfall, replace=True)])
            columns = columns.drop("interviews")
        return held_out(table, lambda rows: Nearest(rows, columns))

    feedback = check("audit_insurance", analyse)
    assert re.findall("frauds|interviews", feedback.details["Experiment"]) == [left]
    given, yours = feedback.accuracies.values()
    assert 0.04 < yours.overclaim < given.overclaim - 0.02


def test_an_unseeded_answer_gets_one_verdict_and_the_notebook_keeps_its_random_numbers():
    np.random.seed(5)
    first = loans_claiming(float)
    assert np.random.random() == np.random.RandomState(5).random()
    assert loans_claiming(float) == first


def test_the_overclaim_is_shown_and_the_clues_are_shut():
    feedback = check("audit_loans", lambda t: held_out(t, lambda r: Nearest(r, [*FORM, "letters"])))
    assert "letters" in feedback.message and "letters" not in repr(feedback)
    page = ElementTree.fromstring(feedback._repr_html_())
    clue = page.find("details")
    cause = clue.find("details/details")
    assert "Letters are sent" in "".join(cause.itertext())
    assert not any("open" in fold.attrib for fold in page.iter("details"))
    page.remove(clue)
    assert "letters" not in "".join(page.itertext()).lower()

    bars = [re.findall(r"\d+", bar.get("d")) for bar in page.findall("svg/g/path[@stroke-width]")]
    given, yours = (int(end) - int(start) for start, _, end in bars)
    overclaims = [pair.overclaim for pair in feedback.accuracies.values()]
    assert yours / given == pytest.approx(overclaims[1] / overclaims[0], abs=0.02)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda model: model, "return model, claim"),
        (lambda model: (0.8, model), "return model, claim"),
        (lambda model: (model, 80), "Write 80% as 0.8"),
        (lambda model: (model, 10**400), "Write 80% as 0.8"),
        (lambda model: (model, np.array([0.8, 0.7])), "claim their mean"),
        (lambda model: (model, np.nan), "error_score"),
        (lambda model: (GaussianNB(), 0.8), "before its fit"),
        (lambda model: (model.classifier, 0.8), "all the table's columns but the label"),
        (lambda model: ("model", 0.8), "predict method"),
    ],
)
def test_a_result_of_the_wrong_form_is_explained(result, words):
    assert words in check("audit_loans", lambda table: result(OnTheForm(table))).message


def test_the_true_error_is_shown_when_every_fold_fails(verdict):
    source = (
        "from sklearn.model_selection import cross_val_score\nfrom sklearn.svm import SVC\n"
        "def f(table):\n    return SVC(), cross_val_score(SVC(), table, table['label']).mean()"
    )
    details = verdict("audit_clinic", source).details
    assert details["Error"].startswith("ValueError: could not convert string to float")
    assert "cross_val_score" in details["Your line"] and "column of text" in details["Hint"]


def test_a_slow_answer_is_stopped_and_told_so(monkeypatch):
    monkeypatch.setattr(calling, "MAX_SECONDS", -1)
    assert "so the check stopped" in loans_claiming(float).summary


@pytest.mark.parametrize("name", [task.name for task in PRACTICALS])
def test_example_tables_have_both_labels_and_no_impossible_numbers(name):
    table = example_table(name)
    assert set(table["label"]) == {0, 1}
    assert table.equals(example_table(name)) and not table.equals(example_table(name, 2))
    amounts = table.select_dtypes("number").filter(regex="^(?!gene|blood)")
    assert not (amounts < 0).any(axis=None)


def test_a_task_without_a_table_is_refused():
    with pytest.raises(ValueError, match="audit_clinic"):
        example_table("pocket")
