"""Work the exercises' editors as a reader does."""

from pathlib import Path

import nbformat
from playwright.sync_api import expect

from mlcourse.teaching import list_tasks

BOOK = Path(__file__).parents[2] / "book"
FIRST = "book/exercises/01_perceptron"
PREDICT = "def predict(X, w, b):\n    return np.where(X @ w + b > 0, 1, -1)"
PATIENCE = 120_000  # Only so that a fault cannot hang the tests.


class Editor:
    def __init__(self, page, name):
        self.page = page
        self.box = page.locator(f'[data-task="{name}"]')
        self.text = self.box.get_by_role("textbox")
        self.verdict = self.box.get_by_role("status")

    def press(self, button):
        self.box.get_by_role("button", name=button, exact=True).click()

    def confirm(self, button):
        self.page.once("dialog", lambda question: question.accept())
        self.press(button)

    def check(self, code=None, button="Check"):
        if code is not None:
            self.text.fill(code)
        self.press(button)
        expect(self.box.get_by_role("button", name="Stop")).to_be_disabled(timeout=PATIENCE)
        return self.verdict.inner_text()

    @property
    def code(self):
        return "\n".join(self.text.locator(".cm-line").all_text_contents())


def download(page):
    """Return the marks that are shown first, and the path of the file."""
    page.get_by_role("button", name="Download the notebook").first.click()
    dialog = page.get_by_role("dialog", name="Your marks")
    save = dialog.get_by_role("button", name="Download", exact=True)
    save.wait_for()
    marks = dialog.inner_text()
    with page.expect_download() as file:
        save.click()
    return marks, file.value.path()


def solutions(sheet):
    """Return each task's name, and the code of its answer cells."""
    master = nbformat.read(BOOK / "solutions" / f"{sheet}.ipynb", 4)
    calls, found, answer = {t.call.id: t.name for t in list_tasks(master)}, {}, []
    for cell in master.cells:
        if cell.cell_type == "code" and "answer" in cell.metadata.get("tags", []):
            answer.append(cell.source)
        if cell.id in calls:
            found[calls[cell.id]], answer = "\n\n".join(answer), []
    return found
