"""Work out which files belong to which student."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from mlcourse.teaching.marking.submissions import File

#: Ann Lee_4711_assignsubmission_file/homework.ipynb, or the same with _ in place of the /.
MOODLE = re.compile(
    r"(?:[^/]*/)*?(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission_[a-z]+_?/?(?P<own>.+)"
)
#: leeann_LATE_4711_90210_homework.ipynb, where 4711 stands for Ann and 90210 for the file.
CANVAS = re.compile(
    r"(?P<name>\w+?)(?P<late>_LATE|_late)?_(?P<number>\d+)_"
    r"(?:(?P<file>\d+)_(?P<own>.+)|text\.html|link\.html)"
)
#: What JupyterLab calls a copy of a notebook, and a new one.
COPY, UNTITLED = re.compile(r"-Copy\d+$"), re.compile(r"Untitled\d*")
#: What a student may hand in by mistake, in place of a notebook.
DOCUMENTS = {".pdf", ".html", ".docx", ".json", ".zip"}


@dataclass(frozen=True)
class Account:
    """Who a student is to Moodle or to Canvas."""

    system: str
    name: str
    number: str


@dataclass(frozen=True)
class OwnFile:
    """A file, under the name that its student gave it."""

    name: PurePosixPath
    file: File
    late: bool = False


@dataclass
class Student:
    """One row of the grades. The name stays the same when the student hands in again."""

    name: str
    account: Account | None = None
    files: list[OwnFile] = field(default_factory=list)

    @property
    def notebooks(self) -> list[OwnFile]:
        """The student's notebooks. Failing those, one file, so that a note can say what it is."""
        notebooks = [own for own in self.files if is_notebook(own.name)]
        documents = [own for own in self.files if own.name.suffix.lower() in DOCUMENTS]
        return notebooks or documents[:1] or self.files[:1]


def is_notebook(path: PurePosixPath) -> bool:
    """Say whether a file is named as a notebook, even if a browser has added an ending."""
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def stem(path: PurePosixPath) -> str:
    """Return a path without its ending."""
    return re.sub(r"(?i)(\.ipynb)?\.[^./]*$", "", str(path))


def sort_into_students(files: list[File]) -> tuple[list[Student], list[File]]:
    """Return the students in order of name, and the files that belong to none of them."""
    by_account, others = with_accounts(files)
    by_folder, loose = with_folders(others)
    by_name, strays = with_loose_files(loose)
    students = sorted(by_account + by_folder + by_name, key=lambda s: s.name.casefold())
    taken: set[str] = set()
    for student in students:
        name, count = student.name, 1
        while student.name in taken:
            count += 1
            student.name = f"{name} ({count})"
        taken.add(student.name)
    return students, strays


def with_accounts(files: list[File]) -> tuple[list[Student], list[File]]:
    """Return the students whose files Moodle or Canvas has named, and the other files."""
    # Canvas gives no two files one number. Names such as hw_2025_1_ann are not its work.
    names_with_number = defaultdict(set)
    for file in files:
        if match := CANVAS.fullmatch(file.path.name):
            names_with_number[match["file"]].add((match["name"], match["own"]))

    students: dict[Account, Student] = {}
    others = []
    for file in files:
        moodle, canvas = MOODLE.fullmatch(str(file.path)), CANVAS.fullmatch(file.path.name)
        if moodle:
            account = Account("Moodle", moodle["name"], moodle["number"])
            own = OwnFile(PurePosixPath(moodle["own"]), file)
        elif canvas and (not canvas["file"] or len(names_with_number[canvas["file"]]) == 1):
            account = Account("Canvas", canvas["name"], canvas["number"])
            # Canvas turns a second utils.py into utils-1.py.
            name = re.sub(r"-\d+\.py$", ".py", canvas["own"] or file.path.name)
            own = OwnFile(PurePosixPath(name), file, late=bool(canvas["late"]))
        else:
            others.append(file)
            continue
        if account not in students:
            students[account] = Student(f"{account.name}_{account.number}", account)
        students[account].files.append(own)
    return list(students.values()), others


def with_folders(files: list[File]) -> tuple[list[Student], list[File]]:
    """Return the students who have a folder of their own, and the other files."""
    contents: dict[PurePosixPath, list[PurePosixPath]] = defaultdict(list)
    for file in files:
        for folder in file.path.parents[:-1]:
            contents[folder].append(file.path)
    own_folders = {folder for folder, paths in contents.items() if is_one_students(paths)}

    students: dict[PurePosixPath, Student] = {}
    others = []
    for file in files:
        if folders := [folder for folder in file.path.parents if folder in own_folders]:
            outermost = folders[-1]
            student = students.setdefault(outermost, Student(str(outermost)))
            student.files.append(OwnFile(file.path.relative_to(outermost), file))
        else:
            others.append(file)
    return list(students.values()), others


def is_one_students(paths: list[PurePosixPath]) -> bool:
    """Say whether a folder's files are one student's work. A class has several notebooks."""
    notebooks = [path for path in paths if is_notebook(path)]
    if not notebooks:
        return any(path.suffix.lower() in {*DOCUMENTS, ".py"} for path in paths)
    named = [path for path in notebooks if not UNTITLED.fullmatch(path.stem)] or notebooks
    return len({COPY.sub("", stem(path)) for path in named}) == 1


def with_loose_files(files: list[File]) -> tuple[list[Student], list[File]]:
    """Return a student for each notebook, and the files that are named after none of them."""
    students = []
    for file in files:
        if is_notebook(file.path):
            own = OwnFile(PurePosixPath(file.path.name), file)
            students.append(Student(stem(file.path), files=[own]))

    by_name = {student.name: student for student in students}
    strays = []
    for file in files:
        if is_notebook(file.path):
            continue
        own = OwnFile(PurePosixPath(file.path.name), file)
        # "Ann Lee_plot.png" may belong to "Ann Lee_plot", "Ann Lee" or "Ann".
        path = str(file.path)
        beginnings = [path[: cut.start()] for cut in re.finditer(r"[ _.-]", path)]
        if owners := [name for name in beginnings if name in by_name]:
            by_name[owners[-1]].files.append(own)
        elif file.path.suffix.lower() in DOCUMENTS:
            students.append(Student(stem(file.path), files=[own]))
            by_name[students[-1].name] = students[-1]
        else:
            strays.append(file)
    return students, strays
