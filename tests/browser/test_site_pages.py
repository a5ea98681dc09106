"""Every page of the built site, on a phone and on a desktop.

axe-core takes many seconds over a page, and most pages are made of the same parts. So it reads,
in both themes and at both widths, only the parts that differ in kind from all that it has passed.
"""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
SITE = Path(os.environ.get("MLCOURSE_SITE") or ROOT / "_build" / "html")
PAGES = [path.relative_to(SITE).as_posix() for path in sorted(SITE.glob("book/**/*.html"))]
PAGES = [page for page in PAGES if not page.startswith("book/slides/")]  # see test_slides.py
PAGES += ["search.html", "_modules/mlcourse/classifiers/perceptron.html"]
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 700}

CHECKS = Path(__file__).with_name("page_checks.js").read_text(encoding="utf-8")
COLOURED = re.compile(r'<span class="\w{1,3}">([^<]*)</span>')
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture(scope="module")
def tab(browser, site):
    """One tab for all the pages, and the list in which it notes what goes wrong."""
    faults = []

    def on_request(request):
        if not request.url.startswith((site, "data:")):
            faults.append(f"request outside the site: {request.url}")

    with browser.new_page(reduced_motion="reduce") as page:
        page.set_default_timeout(120_000)  # milliseconds, for a busy machine
        page.add_init_script(CHECKS)
        page.on("request", on_request)
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", lambda line: line.type != "error" or faults.append(str(line.location)))
        page.on("response", lambda reply: reply.status < 400 or faults.append(f"404 {reply.url}"))
        yield page, faults


@pytest.fixture(scope="module")
def passed_kinds():
    return []


@pytest.fixture(scope="module")
def soups(site_folder):
    pages = [*site_folder.glob("*.html"), *site_folder.glob("book/**/*.html")]
    pages += site_folder.glob("_modules/**/*.html")
    # Most tags only colour code, and parsing them would take most of the time.
    texts = {page: COLOURED.sub(r"\1", page.read_text(encoding="utf-8")) for page in pages}
    return {page: BeautifulSoup(text, "html.parser") for page, text in texts.items()}


def visit(tab, address, passed_kinds, damage="0"):
    """Return what is wrong with a page."""
    page, faults = tab
    faults.clear()
    page.set_viewport_size(DESKTOP)
    page.emulate_media(color_scheme="light")
    page.goto(address)
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.evaluate(damage)
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        faults += [f"{size['width']} px: {fault}" for fault in page.evaluate("checks.faults()")]
    if new_kinds := page.evaluate("known => checks.keepWhatIsNew(known)", passed_kinds):
        page.evaluate(Axe().axe_script)
        for size in (PHONE, DESKTOP):
            page.set_viewport_size(size)
            # A theme changes colours only, so the second needs only the rules about colour.
            for theme, rules in (("light", None), ("dark", COLOUR_RULES)):
                page.emulate_media(color_scheme=theme)
                page.wait_for_selector(f"html[data-theme={theme}]")
                found = page.evaluate("rules => checks.violations(rules)", rules)
                faults += [f"{theme}, {size['width']} px: {fault}" for fault in found]
    if not faults:
        passed_kinds += new_kinds
    return list(faults)


@pytest.mark.any_site
@pytest.mark.parametrize("path", PAGES)
def test_page_is_sound_in_both_themes_at_both_widths(tab, site, passed_kinds, path):
    faults = visit(tab, site + path, passed_kinds)
    assert not faults, "\n".join(faults)


def test_faults_planted_among_familiar_parts_are_found(tab, site, passed_kinds):
    damage = """() => {
        const [first, second, third] = document.querySelectorAll("section > p");
        first.style.color = "#222";
        second.insertAdjacentHTML("beforeend", '<a class="reference internal" href="#"></a>');
        third.style.width = "600px";
    }"""
    faults = "\n".join(visit(tab, f"{site}book/setup.html", passed_kinds, damage))
    assert "dark, 1280 px: color-contrast" in faults
    assert "light, 375 px: link-name" in faults
    assert "375 px: past the right edge" in faults


def test_a_faint_word_among_familiar_code_is_found(tab, site, passed_kinds):
    damage = "[...document.querySelectorAll('pre > .n')].at(-1).style.color = '#ddd'"
    faults = visit(tab, f"{site}book/solutions/04_splits.html", passed_kinds, damage)
    assert "light, 1280 px: color-contrast" in "\n".join(faults)


def test_every_notebook_has_a_page(site_folder):
    notebooks = [ROOT / "book" / "intro.ipynb", *ROOT.glob("book/[a-z]*/*_*[a-z].ipynb")]
    assert {path.relative_to(ROOT).with_suffix(".html").as_posix() for path in notebooks} <= {
        *PAGES
    }


@pytest.mark.any_site
def test_every_link_inside_the_site_leads_somewhere(soups):
    anchors = {page: {tag["id"] for tag in soup.select("[id]")} for page, soup in soups.items()}
    broken = []
    for page, soup in soups.items():
        for link in {tag["href"] for tag in soup.select("a[href]")}:
            url = urlsplit(link)
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            lost_anchor = url.fragment and unquote(url.fragment) not in anchors.get(target, ())
            if not url.scheme and (not target.is_file() or lost_anchor):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_next_button_warns_where_it_leaves_the_shortest_path(soups):
    signposts = {
        page.name[:2]: [link["href"] for link in soup.select(".signpost a")]
        for page, soup in soups.items()
        if "leaves the shortest path" in getattr(soup.find(class_="right-next"), "text", "")
    }
    assert signposts == {"06": ["11_leakage.html"], "12": ["../your_own_table.html"]}


def test_no_name_on_the_api_page_is_taken_for_a_type(soups, site_folder):
    text = soups[site_folder / "book/reference/api.html"].text
    assert re.findall(r"\w+ \((?:\w+, )*\w+,\)|\w*_AND_\w*", text.replace("shape (", "")) == []


@pytest.mark.any_site
def test_every_figure_has_a_sentence_of_alt_text(soups):
    # Without one Sphinx writes the file's path, which axe-core accepts.
    figures = [
        (page, image) for page, soup in soups.items() for image in soup.select("article img")
    ]
    assert figures
    assert [str(page) for page, image in figures if len(image.get("alt", "").split()) < 6] == []


@pytest.mark.any_site
def test_no_page_shows_markup_or_an_object_meant_to_stay_hidden(soups):
    shown = []
    for page, soup in soups.items():
        for output in soup.select(".output.text_plain"):
            if output.text.lstrip("[").startswith(("<Axes", "<matplotlib", "<IPython", "<Inter")):
                shown.append(f"{page}: {output.text[:60]}")
        for text in soup.select("article p, article summary"):
            own_words = "".join(text.find_all(string=True, recursive=False))
            if any(mark in own_words for mark in ("$", "**", "](", "`")):
                shown.append(f"{page}: {own_words[:100]}")
    assert shown == []
