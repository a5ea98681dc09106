"""Files as people save them give the clean table, or a refusal that names the cause."""

import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest

from mlcourse.datasets import load_penguins
from mlcourse.study.reading.text_files import FIRST_ROWS

pytestmark = pytest.mark.filterwarnings("error")
PLAN = {"label": "sex", "numbers": ["bill", "mass"], "categories": ["island"]}


def penguins(n_rows):
    sheet = load_penguins().dropna().sample(n_rows, replace=True, random_state=0, ignore_index=True)
    sheet = sheet.rename(columns={"bill_length_mm": "bill", "body_mass_g": "mass"})
    sheet = sheet.astype({"mass": int}).assign(id=range(1, n_rows + 1))
    sheet = sheet[["id", "island", "bill", "mass", "sex"]].replace({"island": {"Dream": "Rêve"}})
    sheet.loc[3, "bill"] = sheet.loc[5, "sex"] = sheet.loc[7, "island"] = None
    return sheet


def saved(sheet, **how):
    return sheet.to_csv(index=False, lineterminator="\n", **how)


def with_thousands(sheet, mark, **how):
    return saved(sheet.assign(mass=sheet["mass"].map("{:_}".format)), **how).replace("_", mark)


FORMS = {
    "clean": saved,
    "byte-order mark": lambda s: saved(s.drop(columns="id"), quoting=1).encode("utf-8-sig"),
    "Windows line ends": lambda s: saved(s).replace("\n", "\r\n"),
    "old Mac line ends": lambda s: saved(s).replace("\n", "\r"),
    "Windows encoding": lambda s: saved(s).encode("cp1252"),
    "Unicode text": lambda s: saved(s, sep="\t").encode("utf-16"),
    "bars": lambda s: saved(s, sep="|"),
    "decimal commas": lambda s: saved(s, sep=";", decimal=","),
    "decimal commas in quotes": lambda s: saved(s, decimal=","),
    "points between thousands": lambda s: with_thousands(s, ".", sep=";", decimal=","),
    "commas between thousands": lambda s: with_thousands(s, ",", quoting=1),
    "spaces between thousands": lambda s: with_thousands(s, "\xa0", sep=";", decimal=","),
    "title": lambda s: "Field notes, 2024,,,\n\n" + saved(s),
    "title that names the label": lambda s: 'Target;sex\n"Two\nlines"\n' + saved(s, sep=";"),
    "Excel's separator line": lambda s: "sep=;\n" + saved(s, sep=";"),
    "empty rows": lambda s: saved(s).replace("\n10,", "\n,,,,\n\n10,") + ",,,,\n,,,,\n",
    "totals": lambda s: saved(s) + "Total,,2600,250000,59\n",
    "a late row of spaces": lambda s: saved(s) + " , , , , \n",
    "trailing separators": lambda s: saved(s).replace("\n", ",\n").replace("sex,", "sex", 1),
    "a short row": lambda s: saved(s).replace(",\n", "\n"),
    "spaces after commas": lambda s: saved(s).replace(",", ", "),
    "header's case and spaces": lambda s: saved(s.rename(columns=lambda n: f"{n.upper()} ")),
    "spaces round labels": lambda s: saved(s).replace(",male\n", ",\xa0male \n", 9),
    "category's case and spaces": lambda s: saved(s).replace("Biscoe", " BISCOE", 9),
    "accent in two pieces": lambda s: saved(s).replace("ê", "e\N{COMBINING CIRCUMFLEX ACCENT}", 9),
    "question marks for gaps": lambda s: saved(s, na_rep="?"),
    "failed formulas": lambda s: saved(s, na_rep="#N/A"),
}


def assert_holds(table, sheet):
    labelled = sheet.drop(index=5)
    assert table.classes[table.y].tolist() == labelled["sex"].tolist()
    assert table.features["island"].tolist() == labelled["island"].fillna("").tolist()
    np.testing.assert_array_equal(table.features[["bill", "mass"]], labelled[["bill", "mass"]])
    assert table.row_keys.tolist() == labelled.index.tolist()


@pytest.mark.parametrize("n_rows", [60, FIRST_ROWS + 60])
@pytest.mark.parametrize("form", FORMS)
def test_a_file_gives_the_rows_of_the_sheet(read, write, form, n_rows):
    sheet = penguins(n_rows)
    assert_holds(read(write(FORMS[form](sheet)), **PLAN), sheet)


@pytest.mark.parametrize("form", sorted(set(FORMS) - {"header's case and spaces"}))
def test_the_same_features_are_picked_from_every_form(read, write, form):
    sheet = penguins(60)
    table = read(write(FORMS[form](sheet)), "sex")
    assert list(table.features) == ["bill", "mass", "island"]
    assert_holds(table, sheet)


def test_a_workbook_gives_the_sheet_that_has_the_label(read, tmp_path):
    sheet = penguins(60).assign(day=pd.date_range("2024-03-01", periods=60))
    with pd.ExcelWriter(tmp_path / "birds.XLSX", engine="openpyxl") as book:
        pd.DataFrame({"About": ["Penguins"]}).to_excel(book, sheet_name="Notes")
        sheet.to_excel(book, sheet_name="Birds", index=False, startrow=2, startcol=1)
    table = read(tmp_path / "birds.XLSX", "sex", time="day")
    assert_holds(table, sheet)
    assert table.time_values.tolist() == sheet["day"].drop(index=5).tolist()
    assert "'Birds'" in table.notes[0]


def test_an_open_document_sheet_is_read(read, tmp_path):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return f'<table:table-cell office:value-type="float" office:value="{value}">'

    rows = [["Field notes"], ["mass", "zone", "y"], [1.25, "01", "None"], [950, "NA", "Foot"]]
    body = ""
    for row in rows:
        cells = "".join(f"{cell(value)}</table:table-cell>" for value in row)
        body += f"<table:table-row>{cells}</table:table-row>"
    with zipfile.ZipFile(tmp_path / "birds.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Birds">{body}</table:table>')
    table = read(tmp_path / "birds.ods")
    assert table.features.to_dict("list") == {"mass": [1.25, 950], "zone": ["01", "NA"]}
    assert table.classes[table.y].tolist() == ["None", "Foot"]


def test_rows_are_numbered_as_read_csv_numbers_them(read, write):
    path = write(FORMS["empty rows"](penguins(60)))
    table, theirs = read(path, **PLAN), pd.read_csv(path)
    assert table.index.equals(theirs.index)
    assert theirs["mass"].iloc[table.positions].tolist() == table.features["mass"].tolist()


@pytest.mark.parametrize("word", ["拒涧擦朤", "Москва", "82 ℃ ✅"])
def test_a_few_foreign_words_in_utf_8_are_not_garbled(read, write, word):
    path = write(saved(penguins(30)).replace("Biscoe", word, 1))
    assert word in set(read(path, **PLAN).features["island"])


def test_one_western_letter_at_the_end_of_a_long_file_is_read(read, write):
    text = "x,y\n" + "Bath,a\nCork,b\n" * 5000 + "Rêve,a\n"
    table = read(write(text.encode("cp1252")))
    assert table.features["x"].iloc[-1] == "Rêve"
    assert "cp1252" in table.notes[0]


def test_another_encoding_must_be_named(read, write):
    path = write(("x,y\n" + "Москва,да\nКазань,нет\n" * 20).encode("cp1251"))
    with pytest.raises(ValueError, match="neither Unicode nor Western.*cp1251"):
        read(path)
    with pytest.raises(ValueError, match="in another encoding"):
        read(path, encoding="utf-8")
    assert read(path, encoding="cp1251").class_names == ["да", "нет"]


@pytest.mark.parametrize(
    ("contents", "name", "cause"),
    [
        ("", "a.csv", "holds no table"),
        ("x,y\n", "a.csv", "no rows"),
        ("x y\n1 a\n2 b\n", "a.txt", "names run together"),
        ("1,a\n2,b\n", "a.csv", "No column 'y'.*row of names"),
        ("x,y\n1,a\n2,5,b\n", "a.csv", "row 2 of a.csv has more cells"),
        ("x,y\n" + "1,a\n" * 80 + "2,5,b\n", "a.csv", "row 81 of a.csv has more cells"),
        ("x,y\n" + "1,a\n" * 80 + "2,5,0,b\n", "a.csv", "Line 82 of a.csv has more cells"),
        ('x,y\n1,a\n"2,b\n3,a\n', "a.csv", "quotation mark"),
        ("x,x,y\n1,2,a\n3,4,b\n", "a.csv", "Two columns are called 'x'"),
        ("x,y\n1,a\n", "a.xlsx", "no workbook"),
        ("x,y\n1,a\n", "a.parquet", "cannot open a .parquet.*DataFrame"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_the_cause(read, write, contents, name, cause):
    with pytest.raises(ValueError, match=cause):
        read(write(contents, name))


def test_what_is_no_file_is_refused(read, tmp_path):
    with pytest.raises(ValueError, match="no file 'marks.csv' in"):
        read(str(tmp_path / "marks.csv"))
    with pytest.raises(ValueError, match="is a folder"):
        read(tmp_path)
    with pytest.raises(TypeError, match="DataFrame or the path"):
        read(np.zeros((3, 3)))


def test_a_long_file_is_refused_before_it_is_in_memory(read, write):
    path = write("x,y\n" + "1.25,yes\n" * 1_000_000)
    tracemalloc.start()
    with pytest.raises(ValueError, match="past the limit of 100,000 rows"):
        read(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < path.stat().st_size / 10


def test_empty_rows_and_lines_within_a_cell_do_not_count_towards_the_limit(read, write):
    remark = '"' + "line\n" * 2000 + '"'
    path = write("x,remark,y\n" + f"1,{remark},a\n2,,b\n" * 60 + ",,\n" * 120_000)
    assert len(read(path, numbers="x").y) == 120
