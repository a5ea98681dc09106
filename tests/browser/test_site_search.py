"""Search, and what a reader gets who opens the site from disk."""

import json
import re

import pytest
from playwright.sync_api import expect

#: What a student types, the glossary's entry for it, and the chapter that explains it.
QUERIES = [
    ("p-value", "p-value", "09"),
    ("cross validation", "cross-validation", "05"),
    ("Overfitting", "overfitting", "03"),
    ("What is a test set?", "test-set", "04"),
    ("regularization", "regularisation", "06"),
    ("nearest neighbors", "nearest-neighbours", "03"),
    ("SVM", "support-vector-classifier-svc", "06"),
    ("missing values", "gap", "11"),
    ("confusion matr", "confusion-matrix", "11"),
    ("i.i.d.", "i-i-d", "04"),
    ("iid", "i-i-d", "04"),
    ("L1", "l1-and-l2", "06"),
    ("null hypothesis", "null-hypothesis", "09"),
    ("statistically significant", "statistically-significant", "09"),
    ("type I error", "type-i-error", "09"),
    ("target leakage", "target-leakage", "11"),
    ("distribution shift", "distribution-shift", "11"),
    ("TP", "true-positive-tp", "14"),
    ("FN", "false-negative-fn", "14"),
    ("false positive rate", "false-positive-rate", "14"),
    ("prevalence", "prevalence", "14"),
    ("positive predictive value", "positive-predictive-value", "14"),
    ("average precision", "average-precision", "14"),
    ("macro average", "macro-averaging", "14"),
    ("roc_curve", "roc-curve", "14"),
    ("likelihood", "likelihood", "15"),
    ("cross entropy", "cross-entropy", "15"),
    ("logit", "logit", "15"),
    ("bias–variance trade-off", "bias-variance-trade-off", "16"),
    ("bias variance tradeoff", "bias-variance-trade-off", "16"),
]


@pytest.fixture(scope="module")
def tab(browser):
    errors = []
    with browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce") as page:
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


def search(tab, root, query):
    tab.goto(f"{root}search.html?q={query}")
    tab.wait_for_selector("#search-results [role=status]")
    return tab.locator("#search-results a").evaluate_all("links => links.map(a => a.href)")


@pytest.mark.parametrize(("query", "term", "chapter"), QUERIES)
def test_a_term_finds_its_definition_and_its_chapter_first(tab, site, query, term, chapter):
    found = search(tab, site, query)
    assert f"{site}book/reference/glossary.html#{term}" in found[:2]
    assert any(f"/chapters/{chapter}_" in address for address in found[:3])


def test_a_search_from_the_sidebar_lands_on_the_glossarys_term(tab, site):
    tab.goto(f"{site}book/setup.html")
    tab.locator(".bd-sidebar-primary .search-button-field").click()
    tab.keyboard.type("specificity")
    tab.keyboard.press("Enter")
    tab.locator("#search-results a[href*=glossary]").first.click()
    expect(tab.get_by_role("heading", name="Specificity")).to_be_in_viewport(timeout=60_000)


@pytest.mark.parametrize(
    ("query", "answer"),
    [("<b>zzyzx", "“<b>zzyzx”"), ("***", "Nothing matches"), ("pocket zzyzx", "These have some")],
)
def test_a_search_that_fails_says_so(tab, site, query, answer):
    search(tab, site, query)
    assert answer in tab.locator("#search-results [role=status]").inner_text()


@pytest.mark.any_site
def test_no_excerpt_can_show_menus_tex_or_a_quiz(site_folder):
    script = (site_folder / "searchindex.js").read_text(encoding="utf-8")
    pages = json.loads(script.removeprefix("Search.start(").removesuffix(");"))
    lessons = [sections for page, sections in pages.items() if re.search(r"/\d\d_|glossary", page)]
    passages = [text for sections in lessons for each in sections for text in each["text"]]
    assert passages
    stray = r"\\[a-z(]+|[✓✗]|Skip to main|Slides for this|</?(details|div)"
    assert [text for text in passages if re.search(stray, text)] == []


def test_from_disk_search_works_and_a_note_says_how_to_get_the_rest(tab, site_folder):
    tab.goto(search(tab, f"{site_folder.as_uri()}/", "make serve")[0])
    expect(tab.locator(".from-disk")).to_contain_text("make serve")
    expect(tab.locator("a.btn-download-source-button")).to_have_count(0)
