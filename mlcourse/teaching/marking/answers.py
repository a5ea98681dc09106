"""Find what a student wrote for each written task, as text and pictures that can run nothing."""

import base64
import binascii
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

from mlcourse.teaching.running.results import Output
from mlcourse.teaching.tasks import tags
from mlcourse.teaching.written import WrittenTask, heading_of

MAX_CHARACTERS = 20_000
MAX_PICTURE_BYTES = 5_000_000
MAX_PIECES = 100
#: A browser runs no script in an SVG that is shown as a picture.
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
#: How Colab stores a picture that was pasted into a text cell.
PASTED = re.compile(r"data:(image/(?:png|jpeg|gif));base64,([A-Za-z0-9+/=]+)")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
SEE_THE_NOTEBOOK = "The rest is too long for this page. Open the notebook."


@dataclass(frozen=True)
class Piece:
    """A part of an answer. `kind` is "words", "code", "output", "remark" or "picture"."""

    kind: str
    #: Plain text, or for a picture its address, which holds the whole picture.
    content: str


def places_in_sheet(notebook: NotebookNode, sheet: NotebookNode) -> list[int | None]:
    """For each of a student's cells, give the place of the sheet's cell that it is, or None.

    Most editors keep a cell's id. Where it is lost, the teacher's text or heading still shows it.
    """
    signs = []
    for place, cell in enumerate(sheet.cells):
        signs.append((cell.get("id", ""), place))
        if "starter" not in tags(cell):
            signs += [(cell.source.strip(), place), (heading_of(cell), place)]
    counts = Counter(sign for sign, _ in signs)
    known = {sign: place for sign, place in signs if sign and counts[sign] == 1}

    places = []
    for cell in notebook.cells:
        own_signs = [cell.source.strip(), str(cell.get("id", "")), heading_of(cell)]
        places.append(next((known[sign] for sign in own_signs if sign in known), None))
    return places


def answer_cells(
    notebook: NotebookNode, sheet: NotebookNode, tasks: list[WrittenTask]
) -> dict[str, list[int]]:
    """Return the numbers of the cells that answer each task. A task left as it was gets none."""
    as_set = {cell.source.strip() for cell in sheet.cells} | {""}
    found: dict[str, list[int]] = {task.name: [] for task in tasks}
    answered = set()
    position = -1  # A cell that the student added goes with the last of the sheet's above it.
    for number, place in enumerate(places_in_sheet(notebook, sheet), 1):
        position = position if place is None else place
        cell = notebook.cells[number - 1]
        is_new = cell.source.strip() not in as_set
        for task in tasks:
            if position not in task.cells or place == task.cells[0] and cell.cell_type == "code":
                continue
            if is_new:
                answered.add(task.name)
            if is_new or cell.cell_type == "code" and cell.source.strip():
                found[task.name].append(number)
    return {name: numbers if name in answered else [] for name, numbers in found.items()}


def was_never_run(cell: NotebookNode) -> bool:
    """Say whether a code cell has no saved run, as in a sheet that was worked on the site."""
    return cell.cell_type == "code" and not cell.get("execution_count") and not cell.get("outputs")


def pieces_of(
    notebook: NotebookNode, numbers: list[int], our_outputs: dict[int, list[Output]]
) -> list[Piece]:
    """Return an answer for the page. `our_outputs` serve the cells that were never run."""
    pieces: list[Piece] = []
    for number in numbers:
        try:
            pieces += cell_pieces(notebook.cells[number - 1], our_outputs.get(number, []))
        except (AttributeError, KeyError, TypeError):
            pieces.append(Piece("remark", f"Cell {number} is damaged. Open the notebook."))
    if len(pieces) > MAX_PIECES:
        return [*pieces[:MAX_PIECES], Piece("remark", SEE_THE_NOTEBOOK)]
    return pieces


def cell_pieces(cell: NotebookNode, our_outputs: list[Output]) -> Iterator[Piece]:
    """Yield a cell's text or code, and then its pictures or its outputs."""
    if cell.cell_type != "code":
        yield from text("words", PASTED.sub("see below", cell.source))
        for kind, encoded in PASTED.findall(cell.source):
            yield picture(kind, encoded)
        for attachment in cell.get("attachments", {}).values():
            yield from shown(attachment)
        return
    yield from text("code", cell.source)
    for output in cell.get("outputs", []):
        if output.output_type == "stream":
            yield from text("output", output.text)
        elif output.output_type == "error":
            yield from text("output", f"{output.ename}: {output.evalue}")
        else:
            yield from shown(output.data)
    for ours in our_outputs:
        if ours.kind == "png":
            yield picture("image/png", ours.content)
        else:
            yield from text("output", ours.content)


def shown(forms: dict[str, Any]) -> Iterator[Piece]:
    """Yield an output as a picture if it has that form, and else as text. HTML is never taken."""
    for kind in PICTURES:
        if kind in forms:
            content = forms[kind]
            if kind == "image/svg+xml" and content.lstrip().startswith("<"):
                content = base64.b64encode(content.encode(errors="replace")).decode()
            yield picture(kind, content)
            return
    yield from text("output", forms.get("text/markdown") or forms.get("text/plain", ""))


def text(kind: str, content: str) -> Iterator[Piece]:
    """Yield some text, cut short if it would swamp the page."""
    content = COLOUR_CODE.sub("", content).strip("\n")
    if content:
        yield Piece(kind, content[:MAX_CHARACTERS])
    if len(content) > MAX_CHARACTERS:
        yield Piece("remark", SEE_THE_NOTEBOOK)


def picture(kind: str, encoded: str) -> Piece:
    """Return a picture from its base64. It is encoded afresh, so that it holds nothing else."""
    try:
        return picture_from_bytes(kind, base64.b64decode(encoded.encode(errors="replace")))
    except binascii.Error:
        return Piece("remark", "A picture here is damaged.")


def picture_from_bytes(kind: str, content: bytes) -> Piece:
    """Return a picture of one of the kinds in `PICTURES`."""
    if len(content) > MAX_PICTURE_BYTES:
        return Piece("remark", "A picture here is too large for this page. Open the submission.")
    return Piece("picture", f"data:{kind};base64,{base64.b64encode(content).decode()}")
