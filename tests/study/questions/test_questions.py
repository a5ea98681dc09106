"""Each question is asked where it should be, and each answer that it offers works as printed."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import Study
from mlcourse.datasets import DriftWorld, SubjectWorld, World, load_penguins


def answers(sentence):
    """Return each "pass ...=..." of a question, as arguments."""
    found = re.findall(r"pass (\w+=(?:True|'.*?'|\[.*?\]|\{.*?\}))", sentence)
    return [eval(f"dict({answer})") for answer in found]


def assert_asked_and_settled(table, label, key, n_answers, **plan):
    questions = Study(table, label, **plan).questions
    assert list(questions) == [key]
    offered = answers(questions[key])
    assert len(offered) == n_answers
    for answer in offered:
        assert Study(table, label, **plan, **answer).questions == {}
    return questions[key]


def draw(world, seed=0):
    return world.draw(seed, new_rows=1).table


def test_an_open_question_stops_the_study_and_all_are_listed_at_once(table):
    table.loc[:4, "hours"] = -999
    table.loc[:20, "result"] = table["result"].str.upper()
    study = Study(table, "result")
    assert set(study.questions) == {"hours: gap", "result: spelling"}
    for step in (study.compare, study.conclude):
        with pytest.raises(ValueError, match=r"(?s)2 questions.*merge_case.*-999"):
            step()
    assert all("merge_case" in shown for shown in (repr(study), study._repr_html_()))
    assert list(Study(table, "result", confirmed=["hours: gap"]).questions) == ["result: spelling"]


@pytest.mark.parametrize("name", ["subject", "mouse"])  # The study takes "mouse" for a feature.
@pytest.mark.parametrize("as_number", [False, True])
def test_subjects_are_asked_about(name, as_number):
    table = draw(SubjectWorld(signal=0)).rename(columns={"subject": name})
    if as_number:
        table[name] = pd.factorize(table[name])[0]
    questions = Study(table, "label").questions
    before, after = map(int, re.findall(r"(\d+)%", questions[f"{name}: groups"]))
    assert before > after + 5 and after == pytest.approx(50, abs=13)
    assert Study(table, "label", groups=name).questions == {}


def test_subjects_are_found_in_a_large_shuffled_table():
    table = draw(SubjectWorld(rows=20_000, features=20, likeness=0.8, signal=0))
    assert list(Study(table, "label").questions) == ["subject: groups"]


def test_a_name_for_each_recording_is_no_answer_and_the_question_shows_what_is():
    table = draw(SubjectWorld(signal=0, together=True))
    visit = table.groupby("subject").cumcount().astype(str)
    table["name"] = table.pop("subject") + "_" + visit
    [sentence] = Study(table, "label", groups="name").questions.values()
    assert "groups='source'" in sentence

    sentence = Study(table, "label").questions["name: groups"]
    exec(re.search(r"table\['source'\] = .*?\)(?=\. )", sentence)[0], {"table": table})
    assert table["source"].nunique() == 60
    assert Study(table, "label", groups="source").questions == {}


def test_neighbours_are_asked_about_when_no_column_names_them():
    table = draw(SubjectWorld(signal=0, together=True)).drop(columns="subject")
    assert list(Study(table, "label").questions) == ["rows: order"]


def test_drift_is_asked_about_by_its_date_even_in_a_shuffled_table():
    table = draw(DriftWorld(signal=0)).sample(frac=1, random_state=0)
    assert_asked_and_settled(table, "label", "date: time", 2)


def test_noise_with_groups_given_claims_no_win(finish):
    table = draw(SubjectWorld(rows=600, signal=0))
    result = finish(Study(table, "label", groups="subject"), KNeighborsClassifier(1))
    assert result.low < 0.5 < result.high and not result.beats_baseline


@pytest.mark.parametrize("seed", range(8))
def test_clean_tables_raise_no_question(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.choice([80, 300, 700]))
    table = draw(World(rows=n, balance=rng.choice([0.3, 0.5])), seed)
    table["children"] = rng.poisson(1.5, n)
    table["age"] = (50 + 10 * table.pop("x1")).round()
    table["job"] = pd.qcut(table.pop("x2"), 10, labels=list("abcdefghij")).astype(str)
    table["income"] = np.exp(10 + table.pop("x3")).round(-1)
    table["cabin"] = pd.Series(rng.integers(40, size=n)).astype(str).where(rng.random(n) < 0.3)
    order = [None, "label", "age", "job"][seed % 4]
    assert Study(table.sort_values(order) if order else table, "label").questions == {}


def test_the_documented_examples_raise_no_question():
    penguins = load_penguins()
    assert Study(penguins, "sex", numbers=["body_mass_g"], categories=["species"]).questions == {}
    assert Study(penguins, "species").questions == Study(penguins, "sex").questions == {}


def test_a_listed_id_is_asked_about(table):
    table["number"] = np.random.default_rng(0).permutation(160) + 1000
    assert_asked_and_settled(table, "result", "number: id", 1, numbers=["hours", "number"])


@pytest.mark.parametrize("kind", ["number", "category", "gap"])
def test_a_column_that_gives_the_label_away_is_asked_about(table, kind):
    passed = table["result"] == "pass"
    table["later"] = {
        "number": passed * 50 + table["hours"],
        "category": table["town"] + passed.astype(str),
        "gap": table["hours"].where(passed),
    }[kind]
    sentence = assert_asked_and_settled(table, "result", "later: leak", 1)
    assert "numbers=['hours'], categories=['town']" in sentence


def test_among_thousands_of_columns_of_noise_none_gives_a_rare_label_away():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 600)))
    table["label"] = np.arange(40) < 3
    assert list(Study(table, "label").questions) == ["label: rare class"]


@pytest.mark.parametrize(
    ("values", "code", "share"),
    [
        (lambda rng: rng.normal(0, 3, 160), -999, 0.02),
        (lambda rng: rng.integers(1, 6, 160), 99, 0.05),
        (lambda rng: rng.integers(0, 20, 160), 999, 0.9),
        (lambda rng: rng.integers(0, 300, 160), -1, 0.2),
        (lambda rng: rng.normal(120, 25, 160).round(), 0, 0.02),  # glucose
        (lambda rng: (15 + rng.gamma(1.2, 100, 160)).round(), 0, 0.4),  # insulin
    ],
)
def test_a_code_for_a_gap_is_asked_about(table, values, code, share):
    table["test"] = values(np.random.default_rng(0))
    assert Study(table, "result").questions == {}
    table.loc[table.sample(frac=share, random_state=0).index, "test"] = code
    assert_asked_and_settled(table, "result", "test: gap", 2)


def test_a_true_zero_is_no_code(table):
    rng = np.random.default_rng(0)
    table["pregnancies"] = rng.negative_binomial(1.5, 0.3, 160)
    table["fare"] = np.where(rng.random(160) < 0.02, 0, 4 + rng.exponential(25, 160))
    table["change"] = rng.integers(-1, 2, 160)
    assert Study(table, "result").questions == {}


@pytest.mark.parametrize("spelling", ["Pass", "pass."])
def test_one_class_spelt_two_ways_is_asked_about(table, spelling):
    table.loc[table.index[table["result"] == "pass"][::3], "result"] = spelling
    assert_asked_and_settled(table, "result", "result: spelling", 2)


def test_classes_that_differ_in_a_sign_are_not_spellings(table):
    table["result"] = np.resize(["A+", "A-", "A", ">50", "<50"], 160)
    assert Study(table, "result").questions == {}


def test_a_label_that_may_be_no_label_is_asked_about(table):
    table.loc[::8, "result"] = "NA"
    assert_asked_and_settled(table, "result", "result: gap", 2)


@pytest.mark.parametrize("n_rows", [1, 2, 9])
def test_a_rare_class_stays_in_once_confirmed(table, finish, n_rows, tmp_path):
    table.loc[table.index[::17][:n_rows], "result"] = "absent"
    assert_asked_and_settled(table, "result", "result: rare class", 1)
    result = finish(Study(table, "result", confirmed=["result: rare class"]))
    assert result.model.predict_proba(table).shape == (160, 3)
    result.save(tmp_path / "report.html")
    assert "The author confirmed that it is a real class" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("form", ["%d%m%Y", "%m.%Y"])
def test_a_time_of_numbers_that_look_like_dates_is_asked_about(table, form):
    table["day"] = pd.date_range("2022-01-01", periods=160, freq="5D").strftime(form).astype(float)
    assert_asked_and_settled(table, "result", "day: dates", 1, time="day")


def test_rows_groups_and_times_that_both_tables_hold_are_asked_about(table):
    table["unit"] = np.arange(160) // 2
    plan = {"numbers": "hours", "categories": "town"}
    early, late = table[:100], table[100:]
    assert Study(early, "result", test=late, **plan).questions == {}
    sentence = assert_asked_and_settled(early, "result", "test: copies", 1, test=table[95:], **plan)
    assert "holds 5 of the test rows" in sentence

    even, odd = table[::2], table[1::2]
    assert "unit: in both" in Study(even, "result", test=odd, groups="unit", **plan).questions
    assert_asked_and_settled(late, "result", "unit: not later", 1, test=early, time="unit", **plan)


@pytest.mark.parametrize("form", ["20240131", "a counter", "an index of dates", "the old index"])
def test_shuffled_drift_is_found_by_whatever_still_shows_the_order(form):
    table = draw(DriftWorld(rows=600, signal=0))
    dates = pd.to_datetime(table.pop("date"))
    if form == "20240131":
        table["day"] = dates.dt.strftime("%Y%m%d").astype(int)
    elif form == "a counter":
        table["day"] = np.arange(len(table))
    elif form == "an index of dates":
        table = table.set_index(dates)
    table = table.sample(frac=1, random_state=0, ignore_index="day" in table)

    [(key, sentence)] = Study(table, "label").questions.items()
    assert key == ("day: time" if "day" in table else "index: time")
    if key == "index: time":
        exec(re.search(r"table\['order'\] = table.index", sentence)[0], {"table": table})
    assert Study(table, "label", **answers(sentence)[0]).questions == {}


def test_one_paste_leaves_out_two_leaks(table):
    table = table.assign(grade=table["result"].str.upper(), bonus=table["result"] == "pass")
    questions = Study(table, "result").questions
    assert set(questions) == {"grade: leak", "bonus: leak"}
    lists = re.search(r"numbers=.*?, categories=.*?\]", questions["grade: leak"])[0]
    assert Study(table, "result", **eval(f"dict({lists})")).questions == {}


def test_a_code_that_only_the_test_table_has_is_asked_about(table):
    table.loc[150:, "hours"] = -999
    assert_asked_and_settled(table[:100], "result", "hours: gap", 2, test=table[100:])
