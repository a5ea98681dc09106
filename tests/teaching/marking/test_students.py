"""Files become students, as Moodle, Canvas or the teacher has named them."""

from io import BytesIO
from pathlib import PurePosixPath

import pytest

from mlcourse.teaching.marking.students import sort_into_students
from mlcourse.teaching.marking.submissions import File
from mlcourse.teaching.marking.work import own_modules


def files(*names):
    return [File(PurePosixPath(name), lambda name=name: BytesIO(name.encode())) for name in names]


def sorted_out(*names):
    students, strays = sort_into_students(files(*names))
    found = {student.name: sorted(str(own.name) for own in student.files) for student in students}
    return found, [str(file.path) for file in strays]


@pytest.mark.parametrize(
    ("form", "student"),
    [
        ("Zoë O'Neil_4711_assignsubmission_file/{}", "Zoë O'Neil_4711"),
        ("Zoë O'Neil_4711_assignsubmission_file_/{}", "Zoë O'Neil_4711"),
        ("Zoë O'Neil_4711_assignsubmission_file_{}", "Zoë O'Neil_4711"),
        ("week 1/Zoë O'Neil_4711_assignsubmission_file/{}", "Zoë O'Neil_4711"),
        ("oneilzoë_4711_9{number}_{}", "oneilzoë_4711"),
        ("submissions/oneilzoë_LATE_4711_9{number}_{}", "oneilzoë_4711"),
        ("Zoë/{}", "Zoë"),
    ],
)
def test_a_picture_and_a_module_go_with_their_students_notebook(form, student):
    own = ["01_perceptron.ipynb", "plot.png", "utils.py"]
    names = [form.format(name, number=number) for number, name in enumerate(own)]
    assert sorted_out(*names) == ({student: own}, [])


def test_only_canvas_says_who_was_late():
    students, _ = sort_into_students(files("a_LATE_1_5_hw.ipynb", "b_2_6_LATE.ipynb", "LATE.ipynb"))
    assert [student.files[0].late for student in students] == [True, False, False]


def test_names_that_only_look_like_canvass_stay_apart():
    found, _ = sorted_out("hw_2025_1_ann.ipynb", "hw_2025_1_bo.ipynb")
    assert list(found) == ["hw_2025_1_ann", "hw_2025_1_bo"]


def test_a_folder_of_a_class_is_not_one_student():
    found, strays = sorted_out(
        "all/Ann/hw.ipynb",
        "all/Ann/hw-Copy1.ipynb",
        "all/Ann/Untitled.ipynb",
        "all/Bo/work/hw.ipynb",
        "all/Cy/hw.pdf",
        "all/group/Di.ipynb",
        "all/group/Ed.ipynb",
        "all/images/logo.png",
    )
    assert list(found) == ["all/Ann", "all/Bo", "all/Cy", "all/group/Di", "all/group/Ed"]
    assert strays == ["all/images/logo.png"]


def test_a_loose_file_goes_with_the_notebook_that_it_is_named_after():
    names = ["Ann.ipynb", "Ann.html", "Ann Lee.ipynb", "Ann Lee_plot.png", "Anne.png", "Bo.pdf"]
    assert sorted_out(*names) == (
        {
            "Ann": ["Ann.html", "Ann.ipynb"],
            "Ann Lee": ["Ann Lee.ipynb", "Ann Lee_plot.png"],
            "Bo": ["Bo.pdf"],
        },
        ["Anne.png"],
    )


def test_two_files_of_one_name_in_a_zip_file_are_two_students():
    assert list(sorted_out("Ann.ipynb", "Ann.ipynb")[0]) == ["Ann", "Ann (2)"]


@pytest.mark.parametrize(
    ("names", "modules"),
    [
        (["A/w/hw.ipynb", "A/w/u.py", "A/w/pack/v.py", "A/other.py"], ["u.py", "pack/v.py"]),
        (["A/hw.ipynb", "A/../../u.py", "B/hw.ipynb", "B/u.py"], []),
        (["a_1_5_hw.ipynb", "a_1_6_utils-2.py"], ["utils.py"]),
    ],
)
def test_a_notebook_gets_only_its_own_students_modules(names, modules):
    students, _ = sort_into_students(files(*names))
    assert list(own_modules(students[0], students[0].notebooks[0])) == modules
