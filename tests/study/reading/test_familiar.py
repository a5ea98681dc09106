"""New rows that are unlike the training rows are refused, and honest ones are not."""

import pickle

import numpy as np
import pandas as pd
import pytest

from mlcourse.study.reading import (
    Familiar,
    describe_training,
    match_spellings,
    refuse_strange_rows,
)

pytestmark = pytest.mark.filterwarnings("error")


def patients(n_rows, seed):
    """Glucose has a few zeros for gaps, and the note is mostly empty."""
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "glucose": rng.normal(120, 25, n_rows).round() * (rng.random(n_rows) > 0.02),
            "fare": rng.lognormal(3, 1.2, n_rows),
            "sex": pd.Series(rng.choice(["Male", "Female"], n_rows), dtype=object),
            "note": pd.Series(rng.choice(["", "a"], n_rows, p=[0.8, 0.2]), dtype=object),
        }
    )


FAMILIAR = pickle.loads(pickle.dumps(describe_training(patients(500, 0))))
NEW = patients(20, 1)


def is_refused(rows, familiar=FAMILIAR, confirmed=()):
    try:
        refuse_strange_rows(rows, familiar, confirmed)
    except ValueError:
        return True
    return False


@pytest.mark.parametrize(
    ("known", "new", "expected"),
    [
        (["01", "02"], ["1", "2.0", "3"], ["01", "02", "3"]),
        (["True", "False"], ["TRUE", "0"], ["True", "False"]),
        (["Male", "Female"], ["male", ""], ["Male", ""]),
        (["01", "001"], ["1"], ["1"]),
        (["AA", "Aa"], ["aa"], ["aa"]),
        (["None", "Mild"], ["", "Mild"], ["None", "Mild"]),
        (["None", "Mild"], ["", "None"], ["", "None"]),
        (["None", "Mild"], [""] * 20, [""] * 20),
        (["", "Mild"], ["NA", "None"], ["", ""]),
    ],
)
def test_a_spelling_is_matched_only_if_it_can_mean_one_thing(known, new, expected):
    rows = pd.DataFrame({"x": new}, dtype=object)
    assert match_spellings(rows, Familiar.of_seen({"x": known}))["x"].tolist() == expected
    assert rows["x"].tolist() == new


@pytest.mark.parametrize(
    ("name", "cells", "cause"),
    [
        ("glucose", NEW["glucose"] / 18, "nearly all of that is outside.*units"),
        ("glucose", np.nan, "empty in 20 of 20 rows"),
        ("sex", "", "empty in 20 of 20 rows"),
        ("sex", ["1", "2"] * 10, "'1', '2' in nearly every row.*'Female', 'Male'"),
        ("glucose", NEW["glucose"].mask(NEW.index == 4, -999), "holds -999"),
        ("glucose", NEW["glucose"].mask(NEW.index == 4, 12_000), "holds 12000"),
        ("fare", NEW["fare"].mask(NEW.index == 4, -99), "holds -99"),
    ],
)
def test_a_strange_column_is_refused_until_confirmed(name, cells, cause):
    rows = NEW.assign(**{name: cells})
    with pytest.raises(ValueError, match=rf"(?s)'{name}'.*{cause}.*confirmed=\['{name}'\]"):
        refuse_strange_rows(rows, FAMILIAR)
    assert not is_refused(rows, confirmed=name)


def test_the_answer_to_paste_keeps_what_was_confirmed():
    with pytest.raises(ValueError, match=r"confirmed=\['sex', 'glucose', 'fare'\]"):
        refuse_strange_rows(NEW.assign(glucose=5.0, fare=np.nan), FAMILIAR, ["sex"])
    with pytest.raises(ValueError, match="'sugar', which is no feature"):
        refuse_strange_rows(NEW, FAMILIAR, ["sugar"])


def test_one_row_is_refused_only_if_it_is_wild():
    assert not is_refused(NEW[:1].assign(glucose=np.nan, sex="Other"))
    assert not is_refused(NEW[:1].assign(glucose=400.0))
    assert is_refused(NEW[:1].assign(glucose=-999.0))


def test_one_new_category_and_a_usually_empty_column_pass():
    assert not is_refused(NEW.assign(sex=NEW["sex"].mask(NEW.index == 0, "Other"), note=""))
    assert is_refused(patients(200, 2).assign(note=""))


@pytest.mark.parametrize("n_training", [60, 600])
def test_honest_rows_are_hardly_ever_refused(n_training):
    refused = 0
    for seed in range(100):
        rows = patients(n_training + 100, seed)
        refused += is_refused(rows[n_training:], describe_training(rows[:n_training]))
    assert refused <= 1


def test_a_time_column_may_move_on():
    training = pd.DataFrame({"day": np.arange(300.0)})
    assert is_refused(training + 5000, describe_training(training))
    assert not is_refused(training + 5000, describe_training(training, time_column="day"))


def test_a_model_of_version_1_checks_its_categories_alone():
    familiar = Familiar.of_seen({"sex": {"Male", "Female"}})
    assert not is_refused(NEW.assign(glucose=-999.0), familiar)
    assert is_refused(NEW.assign(sex="1"), familiar)
