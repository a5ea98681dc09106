from mlcourse.teaching.marking.spreadsheets import read_table


def test_utf_8_that_mixes_alphabets_keeps_its_letters(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes("student,task,mark,comment\nИван,4. Explain,3,Good é\n".encode())
    table = read_table(path, lambda row: "student" in row)
    assert table.rows == {2: ["Иван", "4. Explain", "3", "Good é"]}
