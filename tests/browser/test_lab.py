"""A figure and a quiz in a real JupyterLab, served on this computer only."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from mlcourse.explore.controls import PLAY_INTERVAL

from .conftest import PATIENCE
from .contrast import assert_readable
from .hosts import HOSTS, VS_CODE_WIDGETS, host_page
from .test_full_screen import HALL, assert_legible, enlarge

QUIZ = """<div class="quiz">

**1. Which error never rises?**

<details><summary>A. The perceptron's</summary>

**✗ Not quite.** An update can make it worse.

</details>
<details><summary>B. The pocket's</summary>

**✓ Right.** It keeps only better weights.

</details>

</div>"""


@pytest.fixture(scope="module")
def lab(lab_folder, open_in_lab):
    code = "from mlcourse import explore\nexplore.training_stepper()"
    cells = [nbformat.v4.new_code_cell(code), nbformat.v4.new_markdown_cell(QUIZ)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab_folder / "try.ipynb")
    page = open_in_lab("try.ipynb")
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content").click()
    page.keyboard.press("Control+Enter")
    page.locator(".explore-panels").wait_for()
    return page


def test_the_stepper_is_live(lab):
    def shows(text):
        expect(lab.locator(".explore [role=status]")).to_contain_text(text, timeout=PATIENCE)

    expect(lab.locator(".jp-OutputArea-output")).to_have_count(1)
    figure = lab.locator(".jupyter-widgets.explore")
    slider = figure.get_by_role("slider")
    slider.press("End")
    shows(re.compile(r"Update 100: .* keeps its 14%"))
    figure.get_by_role("button", name="Previous").press("Enter")
    shows("Update 99:")
    slider.press("Home")
    shows("Update 0:")
    slider.press("ArrowRight")
    shows("Update 1: row 0 ")
    figure.get_by_role("button", name="Next").click()
    shows("Update 2:")
    figure.get_by_role("button", name="Play").click()
    shows(re.compile(r"Update ([4-9]|\d\d):"))
    figure.get_by_role("button", name="Pause").click()
    figure.get_by_role("button", name="Play").wait_for()
    paused = slider.get_attribute("aria-valuenow")
    lab.wait_for_timeout(2 * PLAY_INTERVAL)
    assert slider.get_attribute("aria-valuenow") == paused

    slider.press("End")
    slider.press("ArrowLeft")
    shows("Update 99:")
    figure.get_by_role("button", name="Play").click()
    shows("Update 100:")
    figure.get_by_role("button", name="Play").wait_for()  # It stops at the end.


def test_the_figure_follows_the_dark_theme(lab):
    figure = lab.locator(".jupyter-widgets.explore")
    expect(figure).to_have_css("background-color", "rgb(255, 255, 255)")
    lab.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    expect(figure).to_have_css("background-color", "rgb(24, 28, 34)", timeout=PATIENCE)
    lab.locator("#jupyterlab-splash").wait_for(state="detached")
    assert_readable(figure, dark=True)


def test_the_same_widgets_are_readable_in_vs_code(lab, blank_page):
    """VS Code draws widgets with ipywidgets' own code and rules, so JupyterLab's serve here."""
    rules = lab.evaluate(
        """[...document.querySelectorAll("head style")].map((style) => style.textContent)
            .filter((text) => text.includes("--jp-widgets-inline-height"))"""
    )
    assert rules
    widgets = lab.locator(".jupyter-widgets.explore").evaluate("figure => figure.outerHTML")
    output = (
        f"<style>{''.join(rules)}{VS_CODE_WIDGETS}</style>"
        f"<div class='cell-output-ipywidget-background'>{widgets}</div>"
    )
    for host in [host for host in HOSTS if "VS Code" in host]:
        blank_page.set_content(host_page(host, output))
        sheet = blank_page.locator(".cell-output-ipywidget-background")
        assert_readable(sheet, dark="dark" in host)


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_quiz_answer_opens_by_keyboard(lab, key):
    answer = lab.locator("details strong", has_text="Right.")
    expect(answer).to_be_hidden()
    lab.locator("summary", has_text="A. The perceptron's").focus()
    lab.keyboard.press("Tab")
    lab.keyboard.press(key)
    expect(answer).to_be_visible()
    expect(lab.locator("details strong", has_text="Not quite.")).to_be_hidden()
    lab.keyboard.press(key)
    expect(answer).to_be_hidden()


def test_in_full_screen_the_keys_move_the_widgets_and_leave_the_notebook_alone(lab):
    lab.set_viewport_size(HALL)
    figure = lab.locator(".jupyter-widgets.explore")
    enlarge(figure)
    for keys, shown in [
        (["Home", "d", "d", "ArrowDown", "ArrowRight"], "Update 1:"),
        (["End", "PageUp"], "Update 99:"),
        (["Space"], "Update 100:"),
    ]:
        for key in keys:
            lab.keyboard.press(key)
        expect(figure.get_by_role("status")).to_contain_text(shown, timeout=PATIENCE)
    assert_legible(figure)
    lab.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Full screen")).to_be_visible()
    expect(lab.locator(".jp-Notebook .jp-Cell")).to_have_count(2)


def run(lab, code, words):
    """Run other code in the notebook's one cell, and wait for its figure to show these words."""
    lab.locator(".jp-CodeCell .cm-content").fill(code)
    lab.keyboard.press("Control+Enter")
    lab.locator(".explore").get_by_text(words).wait_for()


def test_a_long_label_is_shown_whole(lab):
    words = "Keep a bird together"
    control = f"explore.controls.Control('{words}', 'ab', 'a', 'menu')"
    run(lab, f"explore.figure.Figure('Long', [{control}], explore.states.State)", words)
    label = lab.locator(".widget-label", has_text=words)
    assert label.evaluate("label => label.scrollWidth <= label.clientWidth")


def test_the_threshold_has_no_grip_where_it_cannot_be_dragged(lab):
    run(lab, "explore.threshold()", "The confusion matrix")
    expect(lab.locator(".explore-grip")).to_have_count(2)
    expect(lab.locator(".explore-grip:visible")).to_have_count(0)


def test_links_land_on_a_citation_a_term_and_the_section_that_explains_it(lab_folder, open_in_lab):
    book = Path(__file__).parents[2] / "book"
    for folder in ("reference", "chapters"):
        shutil.copytree(book / folder, lab_folder / folder)
    links = "[cited](reference/bibliography.md#Wilson-1927) [term](reference/glossary.md#Positive)"
    (lab_folder / "links.md").write_text(links, encoding="utf-8")
    page = open_in_lab("links.md")

    def follow(words, heading):
        page.get_by_role("link", name=words).last.click()
        found = page.get_by_role("heading", name=re.compile(f"^{heading}\\W*$"))
        expect(found).to_be_in_viewport(timeout=PATIENCE)

    page.evaluate("jupyterapp.commands.execute('markdownviewer:open', {path: 'links.md'})")
    follow("cited", "Wilson 1927")
    page.evaluate("jupyterapp.commands.execute('markdownviewer:open', {path: 'links.md'})")
    follow("term", "Positive")
    follow("Chapter 14: Accurate, and useless", "Accurate, and useless")
