"""Chromium, a JupyterLab, and the built site served from a sub-path as GitHub Pages serves it.

MLCOURSE_CHROMIUM names a browser to use, and MLCOURSE_SITE a folder other than _build/html.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from coursesite.leave_out import settings_in
from playwright.sync_api import sync_playwright

SUB_PATH = "/some/course/"
PATIENCE = 120_000  # milliseconds, for a cold start on a busy machine
FIGURE = re.compile(
    r'<div class="explore [^>]*aria-label="(?P<title>[^"]*)".*?</script></div>', re.S
)
SETTINGS = settings_in(Path(__file__).parents[2] / "_config.yml")
LEAVES_OUT = any(any(setting.values()) for setting in SETTINGS if setting)


def pytest_runtest_setup(item):
    """A teacher's shorter site must still pass, or the workflow would not publish it."""
    if LEAVES_OUT and not item.get_closest_marker("any_site"):
        pytest.skip("this needs the whole course, and _config.yml leaves some of it out")


class SubPathHandler(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path[len(SUB_PATH) - 1 :]
        return super().send_head()

    def log_message(self, *args):
        pass


def chromium_path():
    """Chromium from the setting or from PATH; failing both, None for Playwright's own."""
    found = filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"]))
    return os.environ.get("MLCOURSE_CHROMIUM") or next(found, None)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path())
        yield chromium
        chromium.close()


@pytest.fixture
def blank_page(browser):
    """A new page, on which any script error fails the test."""
    errors = []
    with browser.new_page() as page:
        page.on("pageerror", lambda problem: errors.append(problem))
        yield page
    assert not errors


@pytest.fixture(scope="session")
def site_folder():
    folder = Path(os.environ.get("MLCOURSE_SITE") or Path(__file__).parents[2] / "_build" / "html")
    if not (folder / "index.html").exists():
        pytest.fail(f"There is no built site in {folder}. Run `make book` first.", pytrace=False)
    return folder.resolve()


@pytest.fixture(scope="session")
def site(site_folder):
    """The site's base URL, ending in a slash: f"{site}book/chapters/02_pocket.html"."""
    handler = partial(SubPathHandler, directory=site_folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def figures(site_folder):
    """The HTML of every interactive figure by its title, cut from the built chapters."""
    pages = sorted(site_folder.glob("book/chapters/*.html"))
    found = (each for page in pages for each in FIGURE.finditer(page.read_text(encoding="utf-8")))
    return {each["title"]: each[0] for each in found}


@pytest.fixture(scope="session")
def lab_folder(tmp_path_factory):
    """The folder that JupyterLab serves. Write a notebook here, then call `open_in_lab`."""
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="session")
def lab_server(lab_folder):
    """The address and token of a JupyterLab that listens on this computer only."""
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=lab_folder,
        env=os.environ | {place: str(lab_folder / "settings") for place in places},
    )
    try:
        # The server writes this page last, once it has written down its address.
        deadline = time.monotonic() + PATIENCE / 1000
        while not list(lab_folder.glob("settings/jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        (record,) = lab_folder.glob("settings/jpserver-*.json")
        yield json.loads(record.read_text(encoding="utf-8"))
    finally:
        server.terminate()
        server.wait()


@pytest.fixture(scope="session")
def open_in_lab(browser, lab_server):
    """Show a file of `lab_folder` in JupyterLab, and return the page, which all tests share.

    Each test process starts its own, so tests that need JupyterLab are quickest in one file.
    """
    with browser.new_page(viewport={"width": 1280, "height": 1100}) as page:
        page.set_default_timeout(PATIENCE)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        page.goto(f"{lab_server['url']}lab?token={lab_server['token']}")
        page.locator(".jp-Launcher").wait_for()

        def show(path):
            page.evaluate(
                """async (path) => {
                    await jupyterapp.restored;
                    await jupyterapp.commands.execute("docmanager:save-all"); // or closing asks
                    await jupyterapp.commands.execute("application:close-all");
                    await jupyterapp.commands.execute("docmanager:open", { path });
                }""",
                path,
            )
            return page

        yield show
