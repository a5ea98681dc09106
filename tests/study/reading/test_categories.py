"""Categories, groups and classes stay the text that was typed."""

import numpy as np
import pandas as pd
import pytest

from mlcourse.study.reading import class_numbers

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("repeats", [2, 100])
def test_a_category_stays_as_typed(read, file_with, repeats):
    cells = ["01", "1", "1.10", "1.1", "NA", "None"] * repeats
    assert read(file_with(cells), categories="x").features["x"].tolist() == cells


@pytest.mark.parametrize(
    ("usual", "other"), [("Male", "MALE"), ("New York", "new  york"), ("No", "no"), ("F", "f")]
)
def test_spellings_of_one_value_are_joined(read, file_with, usual, other):
    table = read(file_with([other, usual, usual, "else"]))
    assert table.features["x"].tolist() == [usual, usual, usual, "else"]
    assert "joined" in table.notes[0]


@pytest.mark.parametrize("codes", [["AA", "Aa", "aa"], ["AaBb", "AABB"], ["AAA", "Aaa"]])
def test_genotypes_stay_apart_unless_merged(read, file_with, codes):
    table = read(file_with(codes))
    assert table.features["x"].tolist() == codes
    assert "merge_case=True" in table.notes[0]
    merged = read(file_with(codes), categories="x", merge_case=True)
    assert set(merged.features["x"]) == {codes[0].lower()}


def test_groups_are_numbered_whatever_the_case(read, students):
    who = [f"p{row // 2:03}" if row % 2 else f"P{row // 2:03}" for row in range(200)]
    table = read(students.assign(who=who), groups="who")
    assert table.groups.tolist() == [row // 2 for row in range(200)]
    assert "who" not in table.features
    with pytest.raises(ValueError, match="'who' has a gap in 1 rows"):
        read(students.assign(who=[None, *range(199)]), groups="who")


@pytest.fixture
def read_label(read, write):
    def read_label(cells, **plan):
        lines = [f"{row % 2};{cell}\n" for row, cell in enumerate(cells)]
        return read(write("x;y\n" + "".join(lines)), numbers="x", **plan)

    return read_label


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (["10", "2", "-1"], [-1, 2, 10]),
        (["1.0", "0.0", "1"], [0, 1]),
        (["TRUE", "false", "True"], [False, True]),
        (["01", "1"], ["01", "1"]),
        (["1.10", "1.1"], ["1.1", "1.10"]),
        (["None", "Mild", "NA"], ["Mild", "NA", "None"]),
        (["yes", "no", "NA", "?"], ["no", "yes"]),
        (["0", "1", "NA", "-"], [0, 1]),
        (["Yes", "yes", "no"], ["Yes", "no", "yes"]),
    ],
)
def test_a_files_classes(read_label, cells, classes):
    assert repr(read_label(cells).classes.tolist()) == repr(classes)


def test_merge_case_joins_classes_under_their_commonest_spelling(read_label):
    table = read_label([">50K.", ">50K", "> 50k", ">50K", "<=50K"], merge_case=True)
    assert table.classes[table.y].tolist() == [">50K"] * 4 + ["<=50K"]


def test_a_mark_can_be_made_a_gap_in_the_label(read_label):
    assert read_label(["cat", "dog", "NA"], gaps={"y": ["NA"]}).class_names == ["cat", "dog"]


@pytest.mark.parametrize("labels", [[1, 0], [1.5, 0.5], [True, False], ["b", "a"], ["a", 1]])
def test_a_dataframes_labels_keep_their_type(read, labels):
    table = read(pd.DataFrame({"x": [1, 2], "y": labels}))
    assert repr(table.classes.tolist()) == repr(labels[::-1])
    assert table.y.tolist() == [1, 0]


def test_a_label_needs_classes(read, students):
    ages = np.random.default_rng(0).gamma(5, 7, 2000).round()
    with pytest.raises(ValueError, match="two or more classes"):
        read(students.assign(y="pass"))
    with pytest.raises(ValueError, match="'y' is empty"):
        read(students.assign(y=None))
    for frame in [students.assign(y=students["hours"]), pd.DataFrame({"x": ages, "y": ages})]:
        with pytest.raises(ValueError, match="measurement or an ID cannot be the label"):
            read(frame)
    assert len(read(students.assign(y=[0] * 190 + [1] * 9 + [2])).classes) == 3


def test_labels_are_numbered_by_the_one_class_that_they_can_mean():
    assert class_numbers([1.0, "0", True], np.array([0, 1])).tolist() == [1, 0, 1]
    with pytest.raises(ValueError, match="'-1'.*only the classes '0', '1'"):
        class_numbers([-1, 1], np.array([0, 1]))
    with pytest.raises(ValueError, match="gap in 1 rows"):
        class_numbers([None, 1], np.array([0, 1]))
