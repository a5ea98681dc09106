"""Write a batch's results into their folder: all of them, or none."""

import re
import shutil
from datetime import datetime
from pathlib import Path

from mlcourse.inputs.files import write_safely
from mlcourse.teaching.marking.spreadsheets import as_csv, as_text
from mlcourse.teaching.marking.totals import Grade

GRADES, MARKS = "grades.csv", "marks.csv"


def one_line(text: str) -> str:
    """Replace line breaks, and whatever else would steer a terminal, by spaces."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def grades_table(grades: list[Grade]) -> bytes:
    """Return ``grades.csv``. Only Canvas says who was late, so only its files get that column."""
    accounts = [grade.work.student.account for grade in grades]
    from_canvas = any(account and account.system == "Canvas" for account in accounts)
    rows = []
    for grade in grades:
        row = [as_text(grade.name)]
        row += ["" if mark.earned is None else f"{mark.earned:g}" for mark in grade.marks.values()]
        row.append(f"{grade.total:g}")
        if from_canvas:
            row.append("yes" if grade.work.notebook.late else "")
        row.append(as_text(one_line(" ".join(grade.work.all_notes))))
        rows.append(row)
    late = ["late"] if from_canvas else []
    header = ["student", *map(as_text, grades[0].marks), "total", *late, "note"]
    # Without the byte-order mark, Excel garbles accents.
    return as_csv([header, *rows]).encode("utf-8-sig", errors="replace")


def page_names(students: list[str]) -> dict[str, str]:
    """Give each student a page of their own inside feedback/, on any file system."""
    names, taken = {}, set()
    for student in students:
        parts = [re.sub(r'[\x00-\x1f<>:"\\|?*]|^\.|[. ]$', "_", p) for p in student.split("/")]
        stem = "/".join(part.encode()[:200].decode(errors="ignore") or "_" for part in parts)
        name, count = stem, 1
        while name.casefold() in taken:
            count += 1
            name = f"{stem} ({count})"
        taken.add(name.casefold())
        names[student] = f"feedback/{name}.html"
    return names


def require_closed(out: Path, names: list[str]) -> None:
    """Refuse if one of these files cannot be written, as Excel on Windows makes those it shows."""
    for path in [out / name for name in names]:
        try:
            path.open("r+b").close()
        except FileNotFoundError:
            continue
        except PermissionError:
            raise ValueError(
                f"{path} is open in another program, such as Excel, or is read-only. Close it, "
                "and run the same command again. No report has been changed."
            ) from None


def write_reports(out: Path, files: dict[str, bytes]) -> str:
    """Write the files into `out`, and return the new name of the previous grades, if any."""
    require_closed(out, list(files))
    kept = keep_previous(out / GRADES, files[GRADES])
    # The tables go first. If one was opened just now, the pages then still agree with it.
    for name in sorted(files, key=lambda name: not name.endswith(".csv")):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        write_safely(out / name, files[name])
    return kept


def keep_previous(path: Path, content: bytes) -> str:
    """Copy an earlier table that differs, with any changes made by hand, to a dated name."""
    if not path.exists() or path.read_bytes() == content:
        return ""
    stem = f"{path.stem}-{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d-%H%M%S}"
    dated, count = path.with_stem(stem), 1
    while dated.exists():
        count += 1
        dated = path.with_stem(f"{stem}-{count}")
    shutil.copy2(path, dated)
    return dated.name
