"""What a reader does on the site: move about, download, answer a quiz, print."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

CHAPTER = "book/chapters/02_pocket.html"
PHONE = {"width": 375, "height": 700}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_page(reduced_motion="reduce") as page:
        yield page


@pytest.fixture
def page(tab, site):
    """The chapter on a desktop. It is loaded again only after a test has left it."""
    tab.set_viewport_size({"width": 1280, "height": 900})
    tab.emulate_media(media="screen", color_scheme="light")
    if tab.url != site + CHAPTER:
        tab.goto(site + CHAPTER)
    tab.evaluate("document.querySelectorAll('article details').forEach(d => d.open = false)")
    return tab


def test_sidebar_numbers_the_chapters_across_both_parts(page):
    titles = page.locator(".bd-sidenav a.reference").all_text_contents()
    numbers = [int(match[1]) for title in titles if (match := re.match(r"(\d+)\. ", title))]
    assert numbers == list(range(1, len(numbers) + 1))
    assert len(numbers) >= 13


def test_sidebar_folds_away_on_a_desktop(page):
    link = page.locator(".bd-sidenav a[href='01_perceptron.html']")
    expect(link).to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    expect(link).to_be_in_viewport()


def test_contents_of_the_page_open_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.locator(".secondary-toggle:visible").click()
    expect(page.locator("dialog[open] a[href='#quiz']")).to_be_visible()
    page.keyboard.press("Escape")


def test_downloaded_notebook_runs_alone(page, tmp_path):
    page.get_by_label("Download this page").click()
    with page.expect_download() as download:
        page.locator("a.btn-download-source-button").click()
    assert download.value.suggested_filename == "02_pocket.ipynb"
    notebook = nbformat.read(download.value.path(), as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)


def test_quiz_works_by_keyboard_and_shows_the_focus(page):
    option = page.locator(".quiz details").nth(1)
    expect(option.locator("p").first).to_be_hidden()
    page.locator(".quiz summary").first.focus()
    page.keyboard.press("Tab")
    expect(option.locator("summary")).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(option.locator("p").first).to_be_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_verdicts_differ_in_more_than_colour_and_only_once_opened(page, theme):
    looks = """options => options.map(option => {
        const {borderStyle, borderColor, backgroundColor} = getComputedStyle(option);
        return [borderStyle, borderColor, backgroundColor];
    })"""
    page.emulate_media(color_scheme=theme)
    page.wait_for_selector(f"html[data-theme={theme}]")
    options = page.locator(".quiz").first.locator("details")
    assert len(set(map(tuple, options.evaluate_all(looks)))) == 1
    options.evaluate_all("options => options.forEach(option => option.open = true)")
    (right,) = options.filter(has_text="Right.").evaluate_all(looks)
    wrong = options.filter(has_text="Not quite.").evaluate_all(looks)[0]
    assert all(one != other for one, other in zip(right, wrong, strict=True))


def test_nothing_floats_over_the_page_after_scrolling_back_on_a_phone(page):
    page.set_viewport_size(PHONE)
    covered = page.evaluate("""async () => {
        for (const top of [3000, 2800]) {
            scrollTo({top, behavior: "instant"});
            for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
        }
        const heights = Array.from({length: 58}, (_, i) => 110 + 10 * i);
        return heights.filter(y => !document.elementFromPoint(180, y).closest("article"));
    }""")
    assert covered == []


def test_wide_code_scrolls_by_keyboard(page):
    page.set_viewport_size(PHONE)
    code = page.locator("article pre[tabindex='0']").first
    code.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 0", arg=code.element_handle())
    expect(code).to_be_focused()


def test_computed_prose_looks_like_written_prose(page):
    look = """p => {
        const {font, color} = getComputedStyle(p), {left, width} = p.getBoundingClientRect();
        return [font, color, left, width];
    }"""
    computed = page.locator(".tag_remove-input .cell_output > p").first
    written = page.locator("article section > p:not([class])").first
    assert computed.evaluate(look) == written.evaluate(look)


def test_chapter_prints_without_menus_or_cut_code(page):
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    for menu in (".bd-sidebar-primary", ".bd-sidebar-secondary", ".bd-header-article"):
        expect(page.locator(menu).first).to_be_hidden()
    expect(page.locator("h1:visible")).to_have_count(1)
    cut = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert page.locator("article pre").evaluate_all(cut) == 0


def test_printing_from_the_dark_theme_gives_dark_text(page):
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("html[data-theme=dark]")
    page.evaluate("""addEventListener("beforeprint", () => {
        window.ink = getComputedStyle(document.querySelector("article section > p")).color;
    })""")
    page.pdf(page_ranges="1")
    assert max(map(int, re.findall(r"\d+", page.evaluate("ink")))) < 100
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_answers_are_open_on_paper_and_as_they_were_afterwards(page):
    page.locator(".quiz summary").first.click()
    page.evaluate("""addEventListener("beforeprint", () => {
        window.shut = document.querySelectorAll("article details:not([open], .hide)").length;
    })""")
    page.pdf(page_ranges="1")
    assert page.evaluate("shut") == 0
    expect(page.locator("article details[open]")).to_have_count(1)


def test_sidebar_opens_on_a_phone(page):
    page.set_viewport_size(PHONE)
    link = page.locator(".bd-sidenav a[href='01_perceptron.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").click()
    link.click()
    expect(page).to_have_url(re.compile("01_perceptron.html"))


def test_a_citation_lands_on_its_entry(page):
    page.get_by_role("link", name="Gallant (1990)").click()
    expect(page.get_by_text("Gallant, S. I. (1990)")).to_be_in_viewport()


def test_a_table_says_when_it_scrolls_and_the_table_of_means_fits_a_phone(tab, site):
    hint = "box => getComputedStyle(box, '::before').content"
    tab.set_viewport_size(PHONE)
    tab.goto(f"{site}book/chapters/08_comparison.html")
    means = tab.locator("#five-hundred-races > .cell .output.text_html").last
    means.scroll_into_view_if_needed()
    expect(means.locator("tbody td").nth(2)).to_be_in_viewport(ratio=0.95)
    assert means.evaluate(hint) == "none"
    tab.set_viewport_size({"width": 240, "height": 700})
    expect(means).to_have_attribute("tabindex", "0")
    assert "Scroll sideways" in means.evaluate(hint)


@pytest.mark.parametrize("chapter", ["06_grid_search", "09_uncertainty", "14_mistakes"])
def test_a_formula_says_that_it_scrolls_exactly_when_it_is_cut_off(tab, site, chapter):
    look = """() => [...document.querySelectorAll("div.math, span.math.too-wide")].map((box) => ({
        cut: box.scrollWidth > box.clientWidth,
        says: getComputedStyle(box, "::before").content.includes("Scroll sideways"),
    }))"""
    tab.set_viewport_size({"width": 200, "height": 700})  # so that some formula is cut off
    tab.goto(f"{site}book/chapters/{chapter}.html")
    tab.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => {})")
    tab.wait_for_function(f"({look})().every(({{ cut, says }}) => cut === says)")
    assert any(formula["says"] for formula in tab.evaluate(look))
    tab.set_viewport_size({"width": 1280, "height": 900})
    tab.wait_for_function(f"({look})().every(({{ says }}) => !says)")


def test_no_line_starts_with_the_full_stop_after_a_formula(tab, site):
    tab.goto(f"{site}book/chapters/01_perceptron.html")
    tab.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => {})")
    stranded = tab.evaluate("""() => [...document.querySelectorAll("p span.math")]
        .filter((formula) => /^[.,]/.test(formula.nextSibling?.data ?? ""))
        .map((formula) => {
            const stop = new Range(), paragraph = formula.closest("p");
            stop.setStart(formula.nextSibling, 0);
            stop.setEnd(formula.nextSibling, 1);
            return Array.from({ length: 100 }, (_, k) => 340 + 4 * k).filter((width) => {
                paragraph.style.width = `${width}px`;
                return stop.getBoundingClientRect().x < formula.getBoundingClientRect().right - 2;
            }).length;
        })""")
    assert len(stranded) > 10 and sum(stranded) == 0


def test_front_door_leads_to_the_landing_page(tab, site):
    tab.goto(site)
    expect(tab).to_have_url(f"{site}book/intro.html")


def test_api_page_has_examples_and_links_to_the_source(tab, site):
    tab.goto(f"{site}book/reference/api.html")
    entry = tab.locator("dl.py:has(> dt[id='mlcourse.Perceptron'])")
    expect(entry).to_contain_text(">>>")
    expect(entry).to_contain_text("partial_fit")
    expect(entry).to_contain_text("converged_ (bool)")
    expect(tab.locator("article")).to_contain_text("score, low, high, baseline (float)")
    expect(entry.locator("a[href$='LinearClassifier']")).to_be_visible()
    entry.locator(".viewcode-link").first.click()
    expect(tab.locator("article")).to_contain_text("class Perceptron")
