"""The exercises in the page: every check, the editor, and the download."""

import csv
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mlcourse.exercises import check
from mlcourse.teaching import list_tasks

from .editors import BOOK, FIRST, PATIENCE, PREDICT, Editor, download, solutions

SHEETS = sorted(path.stem for path in BOOK.glob("solutions/[0-9][0-9]_*.ipynb"))
NUMPY_ALONE = ["04_splits", "10_nested_cv", "14_mistakes", "17_screening"]

# Starting Python takes seconds. To try every sheet in one Python, the pages are opened as frames
# of a page that lends them all the same worker.
SHARE_ONE_WORKER = """
if (window !== top) {
  window.Worker = function (...how) { return top.shared ??= new top.Worker(...how) }
}
"""
# Editor.check without its scrolling and polling, which take longer than most checks.
CHECK_AT_ONCE = """box => new Promise((resolve, reject) => {
  const button = name => box.querySelector(`.task-${name}`);
  const status = box.querySelector("[role=status]");
  const verdict = () => button("stop").disabled && resolve(status.innerText);
  button("check").click();
  new MutationObserver(verdict).observe(button("stop"), { attributes: true });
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


def test_every_starter_fails_every_solution_passes_and_the_index_counts_them(page, site):
    page.add_init_script(SHARE_ONE_WORKER)
    page.route("**/mathjax/**", lambda route: route.abort())  # test_site_pages.py draws the maths.
    page.goto(f"{site}_static/editor/LICENSES.txt")
    page.evaluate("document.body.innerHTML = '<iframe width=1100 height=800></iframe>'")
    frame, total = page.query_selector("iframe").content_frame(), 0
    for sheet in SHEETS:
        frame.goto(f"{site}book/exercises/{sheet}.html")
        answers = solutions(sheet)
        expect(frame.locator(".task")).to_have_count(len(answers) + (sheet in NUMPY_ALONE))
        for name, code in answers.items():
            editor = Editor(frame, name)
            verdict = editor.box.evaluate(CHECK_AT_ONCE)
            assert verdict.startswith(f"{name}: not yet."), name
            assert not re.search("the cell|notebook", verdict), verdict
            editor.text.fill(code)
            verdict = editor.box.evaluate(CHECK_AT_ONCE)
            assert verdict.startswith(f"{name}: passed."), verdict
            total += 1
        assert "the cell" not in frame.locator(".bd-article").inner_text().lower().replace(
            "cells", ""
        )
        if sheet in NUMPY_ALONE:
            investigation = Editor(frame, "investigation").box
            assert investigation.evaluate(CHECK_AT_ONCE) == "Finished."
            expect(investigation.locator(".task-printed")).to_contain_text("0.")
        else:
            link = frame.locator(".sheet-download").get_by_role("link", name="set up the course")
            assert link.evaluate("link => link.href") == f"{site}book/setup.html"
    frame.goto(f"{site}book/exercises/index.html")
    assert total >= 3 * len(SHEETS)
    expect(frame.locator("p.sheet-progress")).to_contain_text(f"{total} of {total} checks passed")


def test_a_readers_afternoon(page, site):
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

    # Only the failing case's printing is shown.
    editor.check("def predict(X, w, b):\n    print('bias', b)\n    return np.sign(X @ w + b)")
    assert re.findall(r"bias \S+", editor.box.inner_text().partition("Printed")[2]) == ["bias 1.0"]
    expect(printed).to_be_hidden()
    assert "passed" in editor.check(PREDICT)

    page.reload()
    assert editor.code == PREDICT
    expect(editor.box).to_contain_text("✓ Passed")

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


def code_in(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return {task.name: task.starter.source for task in list_tasks(notebook)}


def test_an_output_may_be_typed_as_it_is_printed(page, site):
    page.goto(f"{site}{FIRST}.html")
    editor = Editor(page, "two_rows")
    for typed in [
        editor.code.replace('"..."', '"[ 1 -2] 0"'),
        "prediction = [ 1 -2] 0",
        "prediction = [1 -2], 0",
        "prediction = 1 \N{MINUS SIGN}2 0  # w, and then b",
        "# Row 0 is a mistake.\nsteps = 2\nprediction=1\n-2\n0\nprint(steps)",
        'prediction = "[1 -2]\n0"',
        "[ 1 -2] 0",
        "prediction = [2 - 1, 1 - 3], 1-1",
    ]:
        editor.text.fill(typed)
        assert (
            editor.box.evaluate(CHECK_AT_ONCE) == "two_rows: passed. That is what the code prints."
        ), typed
    assert "first row" in editor.check("prediction = [2 1] 1")

    editor.text.fill("prediction = [ 1 -2] 0")
    names = {}
    exec(code_in(download(page)[1])["two_rows"], names)
    assert check("two_rows", names["prediction"]).passed


def test_the_download_shows_the_marks_that_the_grader_gives(page, site, tmp_path):
    page.goto(f"{site}{FIRST}.html")
    first, second, third = (Editor(page, name) for name in ("two_rows", "perceptron", "predict"))
    loop = solutions("01_perceptron")["perceptron"]
    with_helper = "def predict(X, w, b):\n    return label(X @ w + b)"
    helper = "\ndef label(a):\n    return np.where(a > 0, 1, -1)"

    def hand_in(student):
        marks, path = download(page)
        shutil.copy(path, tmp_path / f"{student}.ipynb")
        shown[student] = [sign == "✓" for sign in re.findall("[✓✗]", marks)]
        return marks

    shown = {}
    assert "passed" in second.check(loop.replace("w @ x", "sum(w * x)") + helper)
    assert "costs no mark" in third.check(with_helper + "\nprint(predict(X, w, b))")
    assert "passed" in first.check("sum = 2 + 3 + 1\nprediction = 1 -2 0")
    marks = hand_in("shadowed")
    assert "2 of 3" in marks and "tasks above it" in marks
    expect(second.verdict).to_contain_text("not callable")
    expect(second.box).not_to_contain_text("✓ Passed")

    second.text.fill(loop)
    first.text.fill("prediction = 1 -2 1")
    assert "edited it after it passed" in hand_in("edited")
    first.confirm("Restore what passed")
    expect(first.box).to_contain_text("✓ Passed")
    assert first.code.endswith("1 -2 0")

    # The page's Python can run each of these, and Python 3.11 cannot.
    for newer in [
        'print(f"{"w"}")',
        "print(f\"{'\\n'.join('wb')}\")",
        'print(f"{1 +\n2}")',
        "type Row = list",
        "try:\n    pass\nexcept KeyError, IndexError:\n    pass",
    ]:
        third.text.fill(f"{PREDICT}\n{newer}")
        assert "would not work in Python 3.11" in third.box.evaluate(CHECK_AT_ONCE), newer
    assert "NameError" in third.check(PREDICT.replace("(X, w", "(X: ndarray, w"))
    older = """print(f"{'w'}\\n{1:>{2}} {f'{3}'}", f'''{'b'} {1 +\n2}''')"""
    assert third.check(f"{PREDICT}\n{older}").startswith("predict: passed.")
    assert "3 of 3" in hand_in("mended")

    sheet, out = BOOK.parent / f"{FIRST}.ipynb", tmp_path.parent / "grades"
    command = [sys.executable, "-m", "mlcourse", "grade", tmp_path, "--sheet", sheet, "--out", out]
    subprocess.run(command, check=True)
    with (out / "grades.csv").open(encoding="utf-8-sig") as table:
        graded = {
            row["student"]: [float(row[task]) == 1 for task in code_in(sheet)]
            for row in csv.DictReader(table)
        }
    assert shown == graded
    assert shown["shadowed"] == [True, False, True] and shown["edited"] == [False, True, False]


def test_there_is_one_download_and_its_links_lead_to_the_site(page, site):
    page.goto(f"{site}book/exercises/06_grid_search.html")
    expect(page.locator("a[href*='_sources'], [aria-label='Download this page']")).to_have_count(0)
    with page.expect_download() as file:  # An untouched sheet has no marks to show.
        page.get_by_role("button", name="Download the notebook").first.click()
    assert file.value.suggested_filename == "06_grid_search.ipynb"
    notebook = nbformat.read(file.value.path(), 4)
    text = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\(<?([^)>]+)", text)
    assert len(links) >= 5 and any("#" in link for link in links)
    for link in links:
        assert link.startswith(site)
        with urlopen(link) as response:
            html = response.read().decode()
        assert "#" not in link or f'id="{link.partition("#")[2]}"' in html


def test_on_a_phone_code_wraps_and_the_buttons_say_what_they_do(browser, site):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    with browser.new_page(**phone) as page:
        page.goto(f"{site}{FIRST}.html", timeout=PATIENCE)
        editor = Editor(page, "predict")
        editor.text.fill(PREDICT)
        assert editor.box.locator(".cm-scroller").evaluate("s => s.scrollWidth <= s.clientWidth")
        for words, spaces in [("Indent", 8), ("Unindent", 4)]:
            editor.box.get_by_text(words, exact=True).tap()
            assert f"\n{' ' * spaces}return" in editor.code


def test_a_browser_that_keeps_nothing_and_a_lost_connection_are_explained(page, site):
    page.context.route("**/mlcourse.zip*", lambda route: route.abort())
    page.goto(f"{site}{FIRST}.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    editor = Editor(page, "predict")
    assert re.match("Python did not load.*whoever runs the site", editor.check(PREDICT))
    expect(editor.box).to_contain_text("not keeping your answer")
    page.get_by_role("button", name="Download the notebook").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Python did not load", timeout=PATIENCE)
    assert Axe().run(page, context=".sheet-marks").violations_count == 0
    with page.expect_download() as file:
        page.get_by_role("button", name="Download without marks").click()
    assert code_in(file.value.path())["predict"] == PREDICT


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
    page.reload()
    page.get_by_role("button", name="Mend it here").click()
    expect(editor.box).to_contain_text("✓ Passed", timeout=PATIENCE)
    expect(editor.verdict).to_be_empty()


def test_a_page_opened_from_disk_says_how_to_serve_it(browser, site_folder):
    page = browser.new_page()
    page.goto((site_folder / f"{FIRST}.html").as_uri(), timeout=PATIENCE)
    assert "make serve" in Editor(page, "predict").check()
    page.close()
