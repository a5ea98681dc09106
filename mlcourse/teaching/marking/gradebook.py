"""Read the table that Moodle or Canvas gave the teacher, and find the column for the marks."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from mlcourse.teaching.marking.spreadsheets import Table, as_number, read_table
from mlcourse.teaching.marking.students import Account

#: Moodle's "Participant 4711". It translates the word, and every heading.
PARTICIPANT = re.compile(r"\D+(\d+)")
#: Canvas's "Homework 1 (90210)".
ASSIGNMENT = re.compile(r"(.+) \(\d+\)")
#: A date in any language, or Moodle's dash for none.
DATE = re.compile(r"\d{4}|\d:\d\d|^-$")
WHICH_FILE = (
    'Name the file from Moodle\'s "Download grading worksheet", or from "Export" in Canvas\'s '
    "gradebook."
)


@dataclass(frozen=True)
class Gradebook:
    """A download from Moodle or Canvas."""

    system: str
    path: Path
    table: Table
    #: The number of each student's account, under the number of their row.
    accounts: dict[int, str]
    #: The column that gets the totals, and the most that it allows.
    column: int
    maximum: float | None
    #: The columns that say who a student is.
    name_columns: slice
    #: The file goes back with a byte-order mark only if it came with one.
    encoding: str

    def rows_of(self, account: Account | None) -> list[int]:
        """Return the numbers of the rows that are this student's."""
        if account is None or account.system != self.system:
            return []
        rows = [row for row, number in self.accounts.items() if number == account.number]
        if self.system == "Canvas":
            return rows
        # Moodle names a group's folder by the group's number, which may be a stranger's too.
        return [row for row in rows if is_named(account, self.table.rows[row][: self.column])]

    def name_in(self, row: int) -> str:
        """Say whose row this is."""
        return ", ".join(self.table.rows[row][self.name_columns])


def letters(text: str) -> str:
    """Return a name's letters alone, since Moodle drops other signs from a folder's name."""
    return "".join(filter(str.isalpha, text.casefold()))


def is_named(account: Account, cells: list[str]) -> bool:
    """Say whether a row of Moodle's holds the name on a student's folder."""
    name, full_name = letters(account.name), letters(cells[1])
    return name in map(letters, cells) or bool(full_name) and name.endswith(full_name)


def read_gradebook(path: Path, assignment: str | None) -> Gradebook:
    """Read a download. `assignment` chooses among the columns of Canvas's."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}. {WHICH_FILE}")
    encoding = "utf-8-sig" if path.read_bytes().startswith(codecs.BOM_UTF8) else "utf-8"
    if table := read_table(path, is_canvas_header):
        return from_canvas(path, table, encoding, assignment)
    # Whatever its language, Moodle's header is the first row of six or more words.
    if table := read_table(path, lambda row: sum(1 for cell in row if cell.strip()) >= 6):
        return from_moodle(path, table, encoding)
    raise ValueError(f"{path} is no gradebook that mlcourse knows. {WHICH_FILE}")


def is_canvas_header(row: list[str]) -> bool:
    """Say whether a row is the one with which Canvas's export begins."""
    cells = [cell.strip().casefold() for cell in row]
    return cells[:2] == ["student", "id"] or cells[:3] == ["lastname", "firstname", "id"]


def from_canvas(path: Path, table: Table, encoding: str, assignment: str | None) -> Gradebook:
    """Read Canvas's export, which has a column for every assignment of the course."""
    header = [cell.strip() for cell in table.header]
    id_column = [cell.casefold() for cell in header].index("id")
    ids = {number: row[id_column].strip() for number, row in table.rows.items()}
    accounts = {number: cell for number, cell in ids.items() if cell.isdecimal()}
    # Two rows above the students hold each assignment's points, and how its marks are posted.
    other_rows = [row for number, row in table.rows.items() if number not in accounts]

    matches = {column: ASSIGNMENT.fullmatch(cell) for column, cell in enumerate(header)}
    titles = {column: match[1] for column, match in matches.items() if match}
    if not titles:
        raise ValueError(
            f'{path} has no column such as "Homework (123)". Publish the assignment in Canvas, and '
            "export the gradebook again."
        )
    chosen = list(titles)
    if assignment is not None:
        wanted = assignment.strip().casefold()
        chosen = [c for c in titles if wanted in (titles[c].casefold(), header[c].casefold())]
    if len(chosen) != 1:
        choices = "".join(f'\n  --assignment "{header[column]}"' for column in titles)
        raise ValueError(f"Say which column of {path} gets the marks, with one of these:{choices}")
    points = [as_number(row[chosen[0]]) for row in other_rows]
    maximum = next((number for number in points if number is not None), None)
    names = slice(0, id_column)
    return Gradebook("Canvas", path, table, accounts, chosen[0], maximum, names, encoding)


def from_moodle(path: Path, table: Table, encoding: str) -> Gradebook:
    """Read Moodle's grading worksheet, in any language."""
    matches = {number: PARTICIPANT.fullmatch(row[0].strip()) for number, row in table.rows.items()}
    accounts = {number: match[1] for number, match in matches.items() if match}
    if not accounts:
        raise ValueError(f"{path} is no gradebook that mlcourse knows. {WHICH_FILE}")
    rows = [table.rows[number] for number in accounts]
    columns = [[row[place].strip() for row in rows] for place in range(len(table.header))]
    found = [place for place in range(len(columns) - 3) if begins_with_grades(columns[place:])]
    if not found:
        raise ValueError(
            f"{path} has no column of grades beside one with their maximum. In Moodle, set the "
            "assignment's grade type to Point, and download the grading worksheet again."
        )
    column = found[-1]  # Any before it are numbers from the students' profiles.
    maximum = as_number(columns[column + 1][0])
    return Gradebook("Moodle", path, table, accounts, column, maximum, slice(1, 2), encoding)


def begins_with_grades(columns: list[list[str]]) -> bool:
    """Know Moodle's column of grades by what follows: the maximum, words, and soon a date."""
    grades, maxima, words, *others = columns
    has_grades = all(not cell or as_number(cell) is not None for cell in grades)
    has_maximum = len(set(maxima)) == 1 and bool(as_number(maxima[0]))
    has_date = any(DATE.search(cell) for column in others[:2] for cell in column)
    return has_grades and has_maximum and all(map(letters, words)) and has_date
