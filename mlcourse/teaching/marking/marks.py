"""``marks.csv``, which is the teacher's own. Rows are added to it, and never changed or dropped."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from mlcourse.teaching.marking.spreadsheets import (
    WESTERN,
    Table,
    as_csv,
    as_number,
    as_text,
    read_table,
)

COLUMNS = ["student", "task", "mark", "comment"]
#: A row with this task is about the whole sheet.
TOTAL = "total"
NEW_TABLE = Table(COLUMNS, {}, as_csv([COLUMNS]), ",", "utf_8")


@dataclass(frozen=True)
class TeachersMark:
    """What the teacher wrote for one task of one student."""

    mark: float | None = None
    comment: str = ""


def plain(name: str) -> str:
    """Return a name without what typing or a spreadsheet may change: case, spaces, leading 0s."""
    words = unicodedata.normalize("NFC", name).casefold().split()
    return re.sub(r"^0+(?=\d+$)", "", " ".join(words).lstrip("'"))


class Names:
    """Finds the names that a cell may stand for."""

    def __init__(self, kind: str, names: list[str]) -> None:
        self.kind, self.names = kind, names
        self.plain = {name: plain(as_text(name)) for name in names}

    def meant_by(self, cell: str) -> list[str]:
        """Return the names that fit."""
        if cell in self.plain:
            return [cell]
        # Saving as plain "CSV" turns each letter that the encoding lacks into a question mark.
        pattern = re.compile(re.escape(plain(cell)).replace(r"\?", r"[^\x00-\x3e\x40-\x7f]"))
        return [name for name in self.names if pattern.fullmatch(self.plain[name])]

    def the_one(self, cell: str, where: str) -> str:
        """Return the one name that fits, or refuse: a mark must never be lost in silence."""
        found = self.meant_by(cell)
        if len(found) == 1:
            return found[0]
        close = found or get_close_matches(cell, self.names, n=1)
        guess = f' Did you mean "{close[0]}"?' if close else ""
        problem = f"more than one {self.kind}" if found else f"no {self.kind} of this run"
        raise ValueError(
            f'{where} has "{cell}", which names {problem}.{guess} Spell it as grades.csv does, '
            'and save as "CSV UTF-8". Or empty the row\'s mark and comment.'
        )


class MarksFile:
    """The teacher's marks and comments, under each student and task."""

    def __init__(self, path: Path, students: list[str], tasks: list[str]) -> None:
        self.path, self.table = path, open_table(path)
        self.students, self.tasks = Names("student", students), Names("task", [*tasks, TOTAL])
        self.marks: dict[tuple[str, str], TeachersMark] = {}
        self.columns = [plain(cell) for cell in self.table.header]
        for number, row in self.table.rows.items():
            self.take(row, f"Row {number} of {path}")

    def take(self, row: list[str], where: str) -> None:
        """Take in one row."""
        student, task, mark, comment = (row[self.columns.index(name)].strip() for name in COLUMNS)
        beyond = "".join(row[len(self.columns) :]).strip()
        has_decimal_comma = self.table.separator == "," and mark.isdigit() and comment.isdigit()
        if beyond or has_decimal_comma:
            raise ValueError(
                f"{where} seems to have a cell too many. Write a mark as in 1.5, and put a comment "
                f'that holds a "{self.table.separator}" between quotation marks.'
            )
        if not mark and not comment:
            for name in self.students.meant_by(student):
                for task_name in self.tasks.meant_by(task):
                    self.marks.setdefault((name, task_name), TeachersMark())
            return
        if mark and as_number(mark) is None:
            raise ValueError(
                f'{where} has the mark "{mark}". Write a number from 0 up, such as 2 or 1.5. If '
                "Excel makes a date of that, write 1,5."
            )
        key = self.students.the_one(student, where), self.tasks.the_one(task, where)
        earlier, given = self.marks.get(key, TeachersMark()), as_number(mark)
        if None not in (earlier.mark, given) and earlier.mark != given:
            raise ValueError(
                f"{where} gives {key[0]} {mark} for {key[1]}, and an earlier row gives "
                f"{earlier.mark:g}. Keep one of the two."
            )
        comments = "\n".join(filter(None, [earlier.comment, comment]))
        self.marks[key] = TeachersMark(earlier.mark if given is None else given, comments)

    def of(self, student: str, task: str) -> TeachersMark:
        """Return what the teacher wrote, which may be nothing."""
        return self.marks.get((student, task), TeachersMark())

    def with_rows_for(self, tasks: list[str]) -> bytes | None:
        """Return the file with a row for each student and these tasks, or None if it has them."""
        rows = []
        for task in tasks:
            for student in self.students.names:
                if (student, task) not in self.marks:
                    cells = {"student": as_text(student), "task": as_text(task)}
                    rows.append([cells.get(column, "") for column in self.columns])
        if not rows and self.path.exists():
            return None
        text, encoding = self.table.text, self.table.encoding
        if encoding != "utf_16" and (encoding != WESTERN or text.isascii()):
            encoding = "utf-8-sig"  # Without its byte-order mark, Excel garbles accents.
        if not text.endswith(("\n", "\r")):
            text += "\r\n"
        return (text + as_csv(rows, self.table.separator)).encode(encoding, errors="replace")

    def remarks(self) -> list[str]:
        """Say what the teacher should know about the way in which the file was read."""
        if self.table.encoding == WESTERN and not self.table.text.isascii():
            return [
                f"{self.path.name} was read as Western text. If letters in your comments come out "
                'wrong, save it as "CSV UTF-8".'
            ]
        return []


def open_table(path: Path) -> Table:
    """Read the file, or return an empty table if there is none yet."""
    for ending in (".xlsx", ".xls", ".ods", ".txt"):
        other = path.with_suffix(ending)
        if other.exists() and (not path.exists() or other.stat().st_mtime > path.stat().st_mtime):
            raise ValueError(
                f"{other} is newer than {path.name}, and only that is read. Save your marks as "
                f'{path.name}, of the type "CSV UTF-8".'
            )
    if not path.exists():
        return NEW_TABLE
    table = read_table(path, lambda row: set(COLUMNS) <= {plain(cell) for cell in row})
    if table is None:
        raise ValueError(
            f"{path} has no row with the four headings {', '.join(COLUMNS)}, each in its own "
            "column. Put them back. If Excel shows whole rows in column A, part them with "
            "Data > Text to Columns, and move your marks under their heading."
        )
    return table
