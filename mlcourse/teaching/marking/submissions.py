"""List the files that students handed in, from a folder or a zip file, and only ever read them."""

import io
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

import nbformat
from nbformat import NotebookNode

MAX_BYTES = 100_000_000
#: What an operating system or Jupyter leaves in a folder.
LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints", ".git"}


@dataclass(frozen=True)
class Submission:
    """One file, under the name that its row gets."""

    student: str
    ending: str
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        """Return the file's content, or raise a ValueError whose message serves as a note."""
        try:
            with self.open() as file:
                content = file.read(MAX_BYTES + 1)
        except Exception as error:  # Each way of packing a zip file has errors of its own.
            raise ValueError(f"The file cannot be read: {error}") from None
        if len(content) > MAX_BYTES:
            limit = MAX_BYTES // 10**6
            raise ValueError(f"The file is over {limit} MB. Clear its outputs, and save it again.")
        return content


@contextmanager
def open_submissions(source: Path, skip: list[Path]) -> Iterator[list[Submission]]:
    """Yield every file in a folder or a zip file, in order of name, except those under `skip`."""
    with ExitStack() as stack:
        files: list[tuple[str, Callable[[], IO[bytes]]]]
        if source.is_dir():
            paths = [p for p in source.resolve().rglob("*") if p.is_file() or not p.exists()]
            files = [
                (path.relative_to(source.resolve()).as_posix(), partial(io.FileIO, path))
                for path in paths
                if not any(path.is_relative_to(other.resolve()) for other in skip)
            ]
        else:
            archive = stack.enter_context(open_zip(source))
            members = [member for member in archive.infolist() if not member.is_dir()]
            files = [(m.filename.replace("\\", "/"), partial(archive.open, m)) for m in members]
        yield name_rows(files)


def open_zip(source: Path) -> zipfile.ZipFile:
    """Open a zip file. Some programs write its names in UTF-8 without saying so."""
    try:
        return zipfile.ZipFile(source, metadata_encoding="utf-8")
    except FileNotFoundError:
        raise ValueError(
            f"There is no {source}. Name the submissions' folder or zip file."
        ) from None
    except UnicodeDecodeError:
        raise ValueError(
            f"The names in {source} are not in UTF-8. Unpack it, and name the folder."
        ) from None
    except zipfile.BadZipFile:
        raise ValueError(
            f"{source} is neither a folder nor a whole zip file. Put the notebooks in a folder, "
            "or download the zip file again."
        ) from None


def name_rows(files: list[tuple[str, Callable[[], IO[bytes]]]]) -> list[Submission]:
    """Name each file by its path without the ending. Where two clash, a notebook keeps that."""
    named = []
    for name, opener in files:
        # A Mac stores an accent apart from its letter.
        text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
        path = PurePosixPath(text)
        if not LITTER & set(path.parts) and not path.name.startswith("._"):
            named.append((text.removesuffix(path.suffix), path.suffix, opener))
    named.sort(key=lambda file: (file[0].casefold(), file[1].lower() != ".ipynb", file[:2]))
    seen: Counter[str] = Counter()
    submissions = []
    for stem, ending, opener in named:
        student = stem + ending if seen[stem] else stem
        seen[student] += 1
        student += f" ({seen[student]})" if seen[student] > 1 else ""
        submissions.append(Submission(student, ending.lower(), opener))
    return submissions


def read_notebook(content: bytes, ending: str = ".ipynb") -> NotebookNode:
    """Read a notebook from any editor, or raise a ValueError that says what it is instead."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content), 4)
        if all(isinstance(cell.source, str) and cell.cell_type for cell in notebook.cells):
            return notebook
    except Exception:  # nbformat has no one error for a file that is not what it expects.
        pass
    if ending == ".ipynb":
        raise ValueError(
            "The file cannot be read as a notebook: it is empty, cut short or damaged."
        )
    raise ValueError(f"The file is not a notebook: it ends in {ending or 'nothing'}, not .ipynb.")


def code_cells(notebook: NotebookNode) -> dict[int, str]:
    """Return the code cells, numbered from 1 among all the cells."""
    numbered = enumerate(notebook.cells, 1)
    return {n: cell.source for n, cell in numbered if cell.cell_type == "code"}
