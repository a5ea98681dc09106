"""The exercises in the page: every check, the editor, and what is kept."""

import json
from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mlcourse.teaching import list_tasks

BOOK = Path(__file__).parents[2] / "book"
SHEETS = sorted(path.stem for path in BOOK.glob("solutions/[0-9][0-9]_*.ipynb"))
FIRST = "book/exercises/01_perceptron"
PREDICT = "def predict(X, w, b):\n    return np.where(X @ w + b > 0, 1, -1)"
PATIENCE = 120_000  # Only so that a fault cannot hang the tests.

# Starting Python takes seconds. To try every sheet in one Python, the pages are opened as frames
# of a page that lends them all the same worker.
SHARE_ONE_WORKER = """
if (window !== top) {
  window.Worker = function (...how) { return top.shared ??= new top.Worker(...how) }
}
"""
# Editor.check without its scrolling and polling, which take longer than most checks.
CHECK_AT_ONCE = """box => new Promise((resolve, reject) => {
  const button = name => [...box.querySelectorAll("button")].find(b => b.textContent == name);
  const status = box.querySelector("[role=status]");
  const verdict = () => button("Stop").disabled && resolve(status.innerText);
  button("Check").click();
  new MutationObserver(verdict).observe(button("Stop"), { attributes: true });
  setTimeout(reject, 120_000, "no verdict");
})"""


@pytest.fixture
def page(browser, site):
    context = browser.new_context(viewport={"width": 1200, "height": 900}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(str(error)))
    context.on("request", lambda r: r.url.startswith((site, "blob:")) or problems.append(r.url))
    yield page
    context.close()
    assert problems == []


class Editor:
    def __init__(self, page, name):
        self.box = page.locator(f'[data-task="{name}"]')
        self.text = self.box.get_by_role("textbox")
        self.verdict = self.box.get_by_role("status")

    def press(self, button):
        self.box.get_by_role("button", name=button).click()

    def check(self, code=None):
        if code is not None:
            self.text.fill(code)
        self.press("Check")
        expect(self.box.get_by_role("button", name="Stop")).to_be_disabled(timeout=PATIENCE)
        return self.verdict.inner_text()

    @property
    def code(self):
        return "\n".join(self.text.locator(".cm-line").all_text_contents())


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


def test_every_starter_fails_every_solution_passes_and_the_index_counts_them(page, site):
    page.add_init_script(SHARE_ONE_WORKER)
    page.route("**/mathjax/**", lambda route: route.abort())  # test_site_pages.py draws the maths.
    page.goto(f"{site}_static/editor/LICENSES.txt")
    page.evaluate("document.body.innerHTML = '<iframe width=1100 height=800></iframe>'")
    frame, total = page.query_selector("iframe").content_frame(), 0
    for sheet in SHEETS:
        frame.goto(f"{site}book/exercises/{sheet}.html")
        answers = solutions(sheet)
        expect(frame.locator(".task")).to_have_count(len(answers))
        for name, code in answers.items():
            editor = Editor(frame, name)
            assert editor.box.evaluate(CHECK_AT_ONCE).startswith(f"{name}: not yet."), name
            editor.text.fill(code)
            verdict = editor.box.evaluate(CHECK_AT_ONCE)
            assert verdict.startswith(f"{name}: passed."), verdict
            total += 1
    frame.goto(f"{site}book/exercises/index.html")
    assert total >= 3 * len(SHEETS)
    expect(frame.locator("p.sheet-progress")).to_contain_text(f"{total} of {total} checks passed")


def test_a_readers_afternoon(page, site, tmp_path):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}{FIRST}.html")
    editor = Editor(page, "predict")
    starter = editor.code
    assert not any(".wasm" in url or ".whl" in url for url in asked)

    # Stop ends a run that no check could, and keeps what was typed and printed.
    endless = "print('<b>before</b>')\nwhile True:\n    pass"
    editor.text.fill(endless)
    editor.press("Check")
    expect(editor.box.locator(".task-loading")).to_contain_text("MB", timeout=PATIENCE)
    printed = editor.box.locator(".task-printed")
    expect(printed).to_have_text("line 1<b>before</b>", timeout=PATIENCE)
    editor.press("Stop")
    expect(editor.verdict).to_contain_text("Stopped")
    assert editor.code == endless

    assert "cannot read line 2" in editor.check("x = 1\ndef predict(:")
    assert "line 2" in editor.check("def predict(X, w, b):\n    return X[99]")
    assert "still running" in editor.check("def predict(X, w, b):\n    while True: pass")
    assert "calling itself" in editor.check("def predict(X, w, b):\n    return predict(X, w, b)")
    assert "download the notebook" in editor.check("import sklearn")
    assert "passed" in editor.check(PREDICT)

    page.reload()
    assert editor.code == PREDICT
    expect(editor.box).to_contain_text("✓ Passed")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the notebook").first.click()
    assert download.value.suggested_filename == "01_perceptron.ipynb"
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    written = {task.name: task.starter.source for task in list_tasks(notebook)}
    assert written["predict"] == PREDICT and written["two_rows"] == "prediction = ..."

    for agreed, code in [(False, PREDICT), (True, starter)]:
        page.once("dialog", lambda ask, agreed=agreed: ask.accept() if agreed else ask.dismiss())
        editor.press("Reset")
        assert editor.code == code
    expect(editor.box).not_to_contain_text("Passed")


def test_the_keyboard_indents_undoes_and_leaves(page, site):
    page.goto(f"{site}{FIRST}.html")
    editor = Editor(page, "predict")
    editor.text.fill("def f(a):")
    page.keyboard.press("Enter")
    page.keyboard.type("a / 2")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Tab")
    assert editor.code == "def f(a):\n        a / 2"
    page.keyboard.press("Control+z")
    assert editor.code == "def f(a):\n    a / 2"
    expect(editor.text.locator(".tok-keyword")).to_have_text("def")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor.box.get_by_role("button", name="Check")).to_be_focused()
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        found = Axe().run(page, context=".task, .sheet-download")
        assert found.violations_count == 0, found.generate_report()


def test_answers_of_version_1_open_and_a_second_tab_follows(page, site):
    key = f"mlcourse/answers/1/{FIRST}/predict"
    page.goto(f"{site}book/exercises/index.html")
    record = {"version": 1, "code": PREDICT, "passed": PREDICT}
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(record)])
    page.goto(f"{site}{FIRST}.html")
    other = page.context.new_page()
    other.goto(f"{site}{FIRST}.html")
    assert Editor(other, "predict").code == PREDICT
    Editor(other, "predict").text.fill("changed")
    expect(Editor(page, "predict").text).to_have_text("changed")
    expect(Editor(page, "predict").box).to_contain_text("Passed, and edited since")


def test_a_browser_that_keeps_nothing_and_a_lost_connection_are_explained(page, site):
    page.context.route("**/mlcourse.zip*", lambda route: route.abort())
    page.goto(f"{site}{FIRST}.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    editor = Editor(page, "predict")
    assert "Python did not load" in editor.check(PREDICT)
    expect(editor.box).to_contain_text("not keeping your answer")


def test_the_landing_page_loads_an_editor_only_when_asked(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}book/intro.html")
    assert not any("/editor/" in url for url in asked)
    page.get_by_role("button", name="Mend it here").click()
    editor = Editor(page, "kfold")
    expect(editor.text).to_be_focused(timeout=PATIENCE)
    expect(editor.verdict).to_contain_text("leftover rows")
    mended = editor.code.replace("fold * size", "fold * n_samples // k")
    assert "passed" in editor.check(
        mended.replace("(fold + 1) * size", "(fold + 1) * n_samples // k")
    )


def test_a_page_opened_from_disk_says_how_to_serve_it(browser, site_folder):
    page = browser.new_page()
    page.goto((site_folder / f"{FIRST}.html").as_uri(), timeout=PATIENCE)
    assert "make serve" in Editor(page, "predict").check()
    page.close()
