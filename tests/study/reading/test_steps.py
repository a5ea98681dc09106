"""What a table keeps, picks and refuses."""

import pickle

import numpy as np
import pandas as pd
import pytest

from mlcourse.study.reading import Role, looks_like_id

pytestmark = pytest.mark.filterwarnings("error")
ROWS = np.arange(200)
DAYS = pd.date_range("2024-01-01", periods=200)
PRIVATE = {
    "Name": [f"Person {row}" for row in ROWS],
    "patient": [f"P{row // 5}" for row in ROWS],
    "remark": [f"said that week {row} was hard" if row < 6 else "none" for row in ROWS],
}
LEFT_OUT = PRIVATE | {
    "number": ROWS + 1000,
    "subjectID": ROWS // 5,
    "day": DAYS,
    "unclear day": [f"0{row % 9 + 1}/04/2024" for row in ROWS],
    "day as number": DAYS.strftime("%d%m%Y").astype(int),
    "constant": 7,
    "word": "same",
    "nothing": np.nan,
}
KEPT = {
    "patient age": (ROWS % 50 + 20, "number"),
    "dose": (ROWS % 4 + 1.2, "number"),
    "share": ([f"{row % 7}.5%" for row in ROWS], "number"),
    "ticked": (np.where(ROWS % 2, 1, np.nan), "number"),
    "postcode": ([f"{row % 5 * 3000 + 1234:05}" for row in ROWS], "category"),
    "children": ([["0", "1", "2", "3+"][row % 4] for row in ROWS], "category"),
    "smokes": (ROWS % 3 == 0, "category"),
    "month": ([["may", "jun"][row % 2] for row in ROWS], "category"),
}


def test_rows_without_a_label_are_dropped(read, students):
    students.index += 100
    students.loc[100:102, "y"] = [None, "", "  "]
    table = read(students, numbers="hours", categories="town")
    assert table.positions.tolist() == list(range(3, 200))
    assert table.row_keys.tolist() == list(range(103, 300))
    assert table.features.index.equals(pd.RangeIndex(197))
    assert table.features.dtypes.tolist() == [float, object]
    assert table.notes == ["3 rows without a label were dropped."]


@pytest.mark.parametrize("as_file", [True, False])
def test_features_are_picked_but_for_ids_free_text_dates_and_constants(
    read, write, students, as_file
):
    frame = students.assign(**LEFT_OUT, **{name: cells for name, (cells, _) in KEPT.items()})
    table = read(write(frame.to_csv(index=False)) if as_file else frame)
    expected = {"hours": "number", "town": "category", "y": "label"}
    expected |= dict.fromkeys(LEFT_OUT, "left out")
    expected |= {name: role for name, (_, role) in KEPT.items()}
    assert {role.column: role.role for role in table.roles} == expected
    assert all(role.reason for role in table.roles if role.role == "left out")
    assert list(table.others) == list(LEFT_OUT)


def test_unlisted_columns_are_handed_over_and_never_refused(read, students):
    messy = {"lists": [[1]] * 200, "unclear": "1.250", "endless": np.inf}
    frame = students.assign(day=DAYS.strftime("%d.%m.%Y"), n=ROWS.astype(str), **messy)
    table = read(pd.concat([frame, frame["town"]], axis=1), numbers="hours")
    assert table.others["day"].tolist() == DAYS.tolist()
    assert table.others["n"].tolist() == ROWS.tolist()
    assert set(table.others["unclear"]) == {"1.250"}
    assert Role("lists", "left out", "not listed") in table.roles


def test_a_stray_word_among_numbers_does_not_make_a_category(read, students):
    hours = students["hours"].astype(object).mask(ROWS == 9, "about 5")
    with pytest.raises(ValueError, match="'hours' holds text, such as 'about 5'"):
        read(students.assign(hours=hours))


@pytest.mark.parametrize("name", PRIVATE)
def test_private_text_is_refused_as_a_category_and_never_quoted(read, students, name):
    with pytest.raises(ValueError, match=f"'{name}' looks like.*Leave it out") as refusal:
        read(students.assign(**PRIVATE), categories=name)
    assert PRIVATE[name][0] not in str(refusal.value)


def test_the_recipe_holds_no_cells_and_no_unused_names(read, students):
    recipe = read(students.assign(**PRIVATE), gaps=[-999]).recipe
    stored = pickle.dumps(recipe)
    assert pickle.loads(stored) == recipe
    assert not any(word in stored for word in [b"Ayr", b"Person", b"remark"])


def test_a_time_column_is_a_feature_only_if_listed(read, students):
    frame = students.assign(year=2000 + ROWS // 20)
    assert read(frame, time="year").numbers == ["hours"]
    assert read(frame, time="year", numbers="year").numbers == ["year"]


def test_columns_may_be_named_by_numbers(read, students):
    table = read(students.set_axis([0, 1, 2], axis=1), 2, numbers=0, categories=iter([1]))
    assert list(table.features) == ["0", "1"]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"label": ["y"]}, "label is one column's name"),
        ({"numbers": "huors"}, "No column 'huors' among.*Did you mean 'hours'"),
        ({"categories": "y"}, "no label"),
        ({"categories": "Y"}, "'y' and 'Y' are one column"),
        ({"numbers": "hours", "categories": "hours"}, "listed twice"),
        ({"groups": "town", "categories": "town"}, "gives the groups"),
        ({"groups": "town", "time": "hours"}, "not both.*never seen.*groups='town'.*time='hours'"),
        ({"time": "y"}, "is the label"),
        ({"gaps": {"age": [0]}}, "No column 'age'"),
        ({"gaps": [[0]]}, "a number or text"),
        ({"merge_case": "no"}, "True or False"),
        ({"encoding": "western"}, "no encoding 'western'"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(read, students, plan, cause):
    with pytest.raises(ValueError, match=cause):
        read(students, **plan)


def test_a_table_with_nothing_to_learn_from_is_refused(read, students):
    with pytest.raises(ValueError, match="No column can be a feature. 'n' is left out: an ID"):
        read(students[["y"]].assign(n=ROWS))


def test_all_problems_come_at_once(read, students):
    with pytest.raises(ValueError, match="3 problems") as refusal:
        read(students.assign(y="pass"), numbers=["town", "age"])
    assert all(name in str(refusal.value) for name in ["'y'", "'town'", "'age'"])


def test_the_limits_count_rows_and_encoded_cells(read, students):
    long = students.iloc[np.arange(100_001) % 200]
    with pytest.raises(ValueError, match="100,001 rows.*limit.*sample"):
        read(long)
    with pytest.raises(ValueError, match="100,000 rows by 101 encoded columns"):
        read(long[1:].assign(town=np.arange(100_000) % 150), numbers="hours", categories="town")


@pytest.mark.parametrize("kept", [1, 0.7, 0.3])
def test_an_id_is_recognised_even_with_rows_deleted(kept):
    shuffled = pd.Series(ROWS).sample(frac=kept, random_state=0)
    assert looks_like_id(shuffled)
    assert looks_like_id(1000 * shuffled.sort_index())


@pytest.mark.parametrize("spread", [3, 100, 10_000, 1_000_000])
def test_whole_measurements_are_not_taken_for_an_id(spread):
    assert not looks_like_id(np.random.default_rng(0).normal(0, spread, 160).round())
