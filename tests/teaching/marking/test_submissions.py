import sys
import unicodedata
import zipfile
from functools import partial

import pytest

from mlcourse.teaching.marking import submissions
from mlcourse.teaching.marking.reports import page_names
from mlcourse.teaching.marking.spreadsheets import as_text
from mlcourse.teaching.marking.submissions import open_submissions, read_notebook
from mlcourse.teaching.running.inside.borrowed import borrowed


def rows(source):
    with open_submissions(source, []) as found:
        return {str(file.path): file.read() for file in found}


def zipped(tmp_path, names):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name in names:
            archive.writestr(name, name)
    return tmp_path / "all.zip"


@pytest.mark.parametrize(
    "stem",
    [
        "Zoë O'Neil_4711_assignsubmission_file/week 1",  # Moodle, in folders
        "Zoë O'Neil_4711_assignsubmission_file_week 1",  # Moodle, without
        "oneilzoë_LATE_4711_90210_week 1.v2-1",  # Canvas
    ],
)
def test_exports_keep_their_names_and_lose_their_litter(tmp_path, stem):
    name = unicodedata.normalize("NFD", f"{stem}.ipynb")
    litter = [f"__MACOSX/._{name}", ".DS_Store", ".ipynb_checkpoints/a-checkpoint.ipynb", "sub/"]
    assert rows(zipped(tmp_path, [name, *litter])) == {f"{stem}.ipynb": name.encode()}


def test_names_in_utf8_survive_without_the_zip_files_flag(tmp_path):
    path = zipped(tmp_path, ["Zo??.ipynb"])
    raw = path.read_bytes()
    path.write_bytes(raw.replace(b"Zo??", "Zoë".encode()))
    with open_submissions(path, []) as (found,):
        assert found.path.name == "Zoë.ipynb"
    path.write_bytes(raw.replace(b"Zo??", "Zoëy".encode("cp437")))
    with pytest.raises(ValueError, match="Unpack it"):
        rows(path)


def test_every_name_gets_a_page_of_its_own_inside_the_folder(tmp_path):
    pages = page_names(["Ann", "ann", "../up", "/a?", "a*"]).values()
    assert len({page.lower() for page in pages}) == 5
    assert all((tmp_path / page).resolve().is_relative_to(tmp_path / "feedback") for page in pages)


@pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")
def test_a_link_does_not_bring_in_a_file_of_the_teachers(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "key.json").touch()
    (tmp_path / "in/utils.py").symlink_to(tmp_path / "key.json")
    assert rows(tmp_path / "in") == {}


def test_a_huge_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_BYTES", 3)
    with pytest.raises(ValueError, match="Clear its outputs"):
        rows(zipped(tmp_path, ["big.ipynb"]))


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"{}", b"\xff\x00\x01", b'{"nbformat": 4, "cells": [1]}']
)
def test_what_is_no_notebook_says_so(content):
    with pytest.raises(ValueError, match="cannot be read as a notebook"):
        read_notebook(content)


@pytest.mark.parametrize("cell", ["=A1", "+1", "-1", "@A1", "\t=A1", " =A1"])
def test_no_cell_is_a_formula(cell):
    assert as_text(cell) == "'" + cell
    assert as_text(f"a;{cell}") == f"a;'{cell}"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("from mlcourse import kfold_indices as f", ["mlcourse.kfold_indices"]),
        ("import mlcourse\ndef f(): return mlcourse.Perceptron()", ["mlcourse"]),
        ("def f():\n    from sklearn.svm import SVC", ["sklearn.svm"]),
        ("from sklearn.svm import SVC\nm = SVC()\ndef g(): m.fit()\ndef f(): g()", ["sklearn.SVC"]),
        (
            "from sklearn.svm import SVC\nf = partial(lambda k: [k() for _ in 'a'], SVC)",
            ["sklearn.SVC"],
        ),
        ("from sklearn.svm import SVC\nimport numpy as np\ndef f(m): np.sum(m.fit()), f()", []),
        ("from sklearn.base import clone\ndef f(m): return clone(m)", []),
    ],
)
def test_the_library_is_seen_however_an_answer_reaches_it(code, names):
    space = {"__name__": "__main__", "partial": partial}
    exec(code, space)
    assert borrowed(space["f"]) == names
