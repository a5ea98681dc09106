"""The slide decks, opened from disk with the network off, as in a lecture hall."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from mlcourse.explore.axes import WIDTH

from .test_full_screen import HALL, assert_legible, enlarge

SITE = Path(os.environ.get("MLCOURSE_SITE") or Path(__file__).parents[2] / "_build" / "html")
CHAPTERS = [path.name for path in sorted(SITE.glob("book/chapters/*.html"))]
CHECKS = Path(__file__).with_name("page_checks.js").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(
    not (SITE / "book/slides").exists() and os.environ.get("MLCOURSE_REQUIRE_NPM") != "1",
    reason="the site was built without npm",
)

# 18 px on a slide is 27 px on this screen.
FAULTS = """() => Reveal.getSlides().flatMap((slide, i) => {
    Reveal.slide(i);
    const content = slide.querySelector(".content"), all = s => [...slide.querySelectorAll(s)];
    const spills = content.scrollHeight > content.clientHeight + 1 ||
        content.scrollWidth > content.clientWidth + 1;
    const zoom = e => e.closest("[role=img]").getScreenCTM().a;
    const onScreen = e => parseFloat(getComputedStyle(e).fontSize) * zoom(e);
    const labels = all(".explore text").filter(e => e.getBoundingClientRect().width);
    return [
        spills && "spills over",
        labels.some(e => onScreen(e) < 22) && "a figure's text is too small",
        parseFloat(getComputedStyle(content).fontSize) < 18 && "text too small",
        all("img").some(image => !image.naturalWidth) && "broken image",
        all(".math").some(e => !e.querySelector("mjx-container")) && "maths not drawn",
    ].filter(Boolean).map(fault => `slide ${i + 1}: ${fault}`);
})"""


@pytest.fixture(scope="module")
def show(browser, site_folder):
    errors = []
    with browser.new_page(viewport=HALL, offline=True) as page:
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: errors.append(error))
        # Leaving a deck can cut short the request for its icon.
        icon = (site_folder / "_static/favicon.svg").resolve(strict=True).as_uri()
        page.on("requestfailed", lambda r: r.url == icon or errors.append(r.url))

        def open_deck(name="02_pocket.html", kind=None):
            address = (site_folder / "book/slides" / name).as_uri()
            if not page.url.startswith(address):
                page.goto(address)
            page.wait_for_selector(".reveal.ready")
            first = f"Reveal.getSlides().findIndex(slide => slide.matches('.{kind or 'title'}'))"
            page.evaluate(f"document.activeElement.blur(), Reveal.slide({first}, 0, -1)")
            return page

        yield open_deck
    assert errors == []


@pytest.mark.any_site
@pytest.mark.parametrize("name", CHAPTERS)
def test_deck_has_the_whole_chapter_and_every_slide_fits(show, site_folder, name):
    text = (site_folder / "book/chapters" / name).read_text(encoding="utf-8")
    chapter, deck = BeautifulSoup(text, "html.parser").select("article")[-1], show(name)
    assert chapter.select(f"a[href='../slides/{name}']")
    assert deck.evaluate(FAULTS) == []

    def labels(selector, attribute):
        found = deck.locator(selector).evaluate_all(
            "(all, name) => all.map(e => e.getAttribute(name))", attribute
        )
        return set(filter(None, found)), {tag[attribute] for tag in chapter.select(selector)}

    for selector, attribute in [("img", "alt"), (".explore", "aria-label")]:
        on_slides, in_chapter = labels(selector, attribute)
        assert on_slides == in_chapter
    assert deck.locator(".explore-controls[hidden]").count() == 0
    assert deck.locator(".quiz .right").count() == len(chapter.select(".quiz"))
    assert deck.locator(".slides > .code").count(), "Give the chapter's key cell the tag `slide`."
    assert deck.locator(".slides h2").last.text_content().startswith("Summary")


def test_one_key_press_shows_a_quiz_answer_and_the_next_moves_on(show):
    deck = show(kind="quiz")
    reasons, right = deck.locator(".present .fragment"), deck.locator(".present .right")
    wrong = deck.locator(".present .wrong").first
    plain = wrong.evaluate("option => getComputedStyle(option).backgroundColor")
    expect(reasons.filter(visible=True)).to_have_count(0)
    expect(right).to_have_css("background-color", plain)
    deck.keyboard.press("ArrowRight")
    expect(reasons.filter(visible=True)).to_have_count(reasons.count())
    expect(right).not_to_have_css("background-color", plain)
    expect(right).to_contain_text("Right.")
    deck.keyboard.press("ArrowRight")
    expect(deck.locator(".present .content > p").first).to_contain_text("2. ")


def test_a_figure_takes_the_arrows_and_a_clicker_still_turns_the_slide(show):
    deck = show(kind="movable")
    readout = deck.locator(".present [role=status]")
    assert deck.locator(".present .explore-panels").bounding_box()["height"] > 600
    for key in ("Tab", "Home", "ArrowRight"):
        deck.keyboard.press(key)
    expect(readout).to_contain_text("Update 1:")
    deck.get_by_role("button", name="Next", exact=True).press("Space")
    expect(readout).to_contain_text("Update 2:")
    deck.get_by_role("slider").focus()
    deck.keyboard.press("PageDown")
    expect(deck.locator("section.movable.past")).to_have_count(1)
    expect(deck.locator(".explore [role=status]")).to_contain_text("Update 2:")


def test_a_figure_on_a_slide_goes_full_screen_and_back(show):
    deck = show(kind="movable")
    figure = deck.locator(".present .explore")
    place, box = deck.evaluate("Reveal.getIndices().h"), figure.bounding_box()
    enlarge(figure)
    assert figure.bounding_box() == {"x": 0, "y": 0, **HALL}
    assert_legible(figure)
    for key in ("Home", "PageDown", "ArrowRight"):
        deck.keyboard.press(key)
    expect(figure.get_by_role("status")).to_contain_text("Update 2:")
    deck.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Full screen")).to_be_focused()
    assert figure.bounding_box() == box
    deck.keyboard.press("ArrowRight")
    assert deck.evaluate("Reveal.getIndices().h") == place + 1


def test_four_panels_are_two_slides_which_are_legible_on_the_handout(show):
    deck = show("14_mistakes.html")
    deck.emulate_media(media="print")
    slides = deck.locator("section.movable").all()
    titles = [slide.locator(".explore-title:visible").all_text_contents() for slide in slides]
    widths = [
        grid.bounding_box()["width"] for grid in deck.locator(".explore-ticks path:visible").all()
    ]
    deck.emulate_media(media="null")
    assert titles == [
        ["The confusion matrix", "The cost"],
        ["The ROC curve", "The precision-recall curve"],
    ]
    # The smallest text is 12 of a picture's own pixels, and a point is 4/3 of the page's.
    assert 12 * min(widths) / WIDTH * 3 / 4 > 7


def test_each_kind_of_slide_is_accessible(show):
    show().evaluate(f"() => {{ {Axe().axe_script}\n{CHECKS} }}")
    for kind in ("title", "figure", "code", "movable", "quiz"):
        deck = show(kind=kind)
        deck.evaluate("Reveal.nextFragment()")
        assert deck.evaluate("checks.violations()") == [], kind


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handout_has_two_slides_to_a_page_and_every_answer(show, paper):
    deck = show(kind="quiz")
    slides = deck.evaluate("Reveal.getTotalSlides()")
    assert len(re.findall(rb"/Type /Page\b", deck.pdf(format=paper))) == (slides + 1) // 2
    deck.emulate_media(media="print")
    hidden = deck.locator(".slides > section, .fragment").filter(visible=False).count()
    deck.emulate_media(media="null")
    assert hidden == 0
