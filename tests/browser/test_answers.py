"""The answers that a browser keeps, on a plain host that serves two copies of the course."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .conftest import chromium_path
from .editors import FIRST, PATIENCE, PREDICT, Editor

#: All that version 1 of the site had stored after a reader's visit.
VERSION_1 = json.loads(Path(__file__).with_name("answers_version_1.json").read_text("utf-8"))
#: Every server knows these. Anything else goes out as a download, as it does from nginx.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "application/javascript"}


class PlainHost(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        rest = path[1:].partition("/")[2]
        return super().translate_path(f"/{rest}")

    def guess_type(self, path):
        return TYPES.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def host(site_folder):
    """An address under which every folder is a copy of the site."""
    handler = partial(PlainHost, directory=site_folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def tab(browser, host):
    """Open a page of the host in one more tab of the same browser."""
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        context.route("**/mathjax/**", lambda route: route.abort())

        def show(page):
            opened = context.new_page()
            opened.goto(f"{host}/{page}.html")
            return opened

        yield show


def test_a_plain_host_can_check_and_each_copy_keeps_its_own_answers(tab):
    here, second_tab = (Editor(tab(f"spring/{FIRST}"), "predict") for _ in range(2))
    starter = here.code
    assert here.check(PREDICT).startswith("predict: passed.")
    expect(second_tab.box).to_contain_text("✓ Passed")

    other_copy = Editor(tab(f"autumn/{FIRST}"), "predict")
    assert other_copy.code == starter
    other_copy.text.fill("autumn = 1")
    other_copy.confirm("Reset")
    progress = tab("spring/book/exercises/index").locator("p.sheet-progress")
    expect(progress).to_contain_text("1 of")
    assert here.code == PREDICT

    second_tab.confirm("Reset")
    expect(here.verdict).to_be_empty()
    expect(here.box).not_to_contain_text("Passed")
    expect(progress).to_contain_text("0 of")
    assert here.code == starter


def test_answers_of_version_1_open_and_are_never_changed(tab):
    index = tab("spring/book/exercises/index")
    index.evaluate("stored => Object.assign(localStorage, stored)", VERSION_1)
    index.reload()
    expect(index.locator("p.sheet-progress")).to_contain_text("1 of")
    pages = {FIRST: tab(f"spring/{FIRST}"), "book/intro": tab("spring/book/intro")}
    pages["book/intro"].get_by_role("button", name="Mend it here").click()
    for key, text in VERSION_1.items():
        page, _, task = key.removeprefix("mlcourse/answers/1/").rpartition("/")
        editor = Editor(pages[page], task)
        editor.text.wait_for()
        assert editor.code == json.loads(text)["code"]
    expect(Editor(pages[FIRST], "two_rows").box).to_contain_text("✓ Passed")

    edited = Editor(pages[FIRST], "predict")
    edited.confirm("Restore what passed")
    assert edited.code == PREDICT
    edited.confirm("Reset")
    pages[FIRST].reload()
    assert "np.sign" in edited.code
    assert VERSION_1.items() <= index.evaluate("({...localStorage})").items()


def test_a_sheet_that_back_restores_takes_up_the_newer_work(browser, host):
    # Playwright turns off the memory of pages that Back uses.
    options = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with browser.browser_type.launch(executable_path=chromium_path(), **options) as remembering:
        context = remembering.new_context()
        context.set_default_timeout(PATIENCE)
        page, other = context.new_page(), context.new_page()
        # A browser need not deliver the storage events that a remembered page has missed.
        page.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
        for each in (page, other):
            each.goto(f"{host}/spring/{FIRST}.html")
        Editor(page, "predict").text.fill("older = 1")
        page.evaluate("window.remembered = true")
        page.goto(f"{host}/spring/book/exercises/index.html")
        Editor(other, "predict").text.fill("newer = 2")
        # What one tab stores takes a moment to reach another, and no student is that quick.
        has_arrived = "Object.values(localStorage).some(text => text.includes('newer = 2'))"
        page.wait_for_function(has_arrived)
        page.evaluate("history.back()")
        text = "window.remembered && document.querySelector('[data-task=predict]').innerText"
        session = context.new_cdp_session(page)  # Playwright loses track of a remembered page.
        for _ in range(PATIENCE // 100):
            other.wait_for_timeout(100)
            shown = session.send("Runtime.evaluate", {"expression": text})["result"].get("value")
            if shown and "newer = 2" in shown:
                break
        assert "newer = 2" in shown
