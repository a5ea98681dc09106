"""List the files that students handed in, from a folder or a zip file, and only ever read them."""

import io
import unicodedata
import zipfile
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
LITTER |= {"__pycache__", ".venv", "site-packages"}


@dataclass(frozen=True)
class File:
    """One file that was handed in, under its path within the folder or the zip file."""

    path: PurePosixPath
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
def open_submissions(source: Path, skip: list[Path]) -> Iterator[list[File]]:
    """Yield every file in a folder or a zip file, in order of name, except those under `skip`."""
    with ExitStack() as stack:
        files: list[tuple[str, Callable[[], IO[bytes]]]]
        if source.is_dir():
            paths = filter(is_handed_in, source.resolve().rglob("*"))
            files = [
                (path.relative_to(source.resolve()).as_posix(), partial(io.FileIO, path))
                for path in paths
                if not any(path.is_relative_to(other.resolve()) for other in skip)
            ]
        else:
            archive = stack.enter_context(open_zip(source))
            members = [member for member in archive.infolist() if not member.is_dir()]
            files = [(m.filename.replace("\\", "/"), partial(archive.open, m)) for m in members]
        yield without_litter(files)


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


def is_handed_in(path: Path) -> bool:
    """Say whether to take a path in a folder. A link might lead to a file of the teacher's."""
    if path.is_symlink():
        return path.suffix.lower() == ".ipynb"
    return path.is_file()


def without_litter(files: list[tuple[str, Callable[[], IO[bytes]]]]) -> list[File]:
    """Return the files that somebody meant to hand in."""
    kept = []
    for name, opener in files:
        # A Mac stores an accent apart from its letter.
        text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
        path = PurePosixPath(text.lstrip("/"))
        if path.name and not LITTER & set(path.parts) and not path.name.startswith("._"):
            kept.append(File(path, opener))
    return sorted(kept, key=lambda file: (str(file.path).casefold(), file.path))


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
