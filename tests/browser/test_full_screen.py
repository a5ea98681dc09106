"""Every interactive figure in full screen: in a lecture hall, on a phone, and in a frame."""

import json
from html import escape

import pytest
from playwright.sync_api import expect

from mlcourse.explore.axes import Axes, Axis
from mlcourse.explore.controls import Control
from mlcourse.explore.figure import Figure
from mlcourse.explore.page import web_page
from mlcourse.explore.states import State

HALL = {"width": 1920, "height": 1080}
#: The smallest text in pixels on the screen, and whatever lies partly off it.
MEASURE = """figure => {
    const shown = (kinds) => [...figure.querySelectorAll(kinds)].filter((e) => e.checkVisibility());
    const size = (e) => parseFloat(getComputedStyle(e).fontSize);
    const zoom = (e) => e.closest("[role=img]").getScreenCTM().a;
    const outside = (e) => {
        const { left, top, right, bottom } = e.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    };
    const words = ".explore-title, .explore-legend span, [role=status], label, button";
    const { scrollHeight, clientHeight, scrollWidth, clientWidth } = figure;
    return {
        words: Math.min(...shown(words).map(size)),
        ticks: Math.min(...shown("text").map((e) => size(e) * zoom(e))),
        outside: shown(`${words}, [role=img]`).filter(outside).map((e) => e.textContent),
        scrolls: scrollHeight > clientHeight || scrollWidth > clientWidth,
    };
}"""
#: What is wrong on a phone. The controls may scroll; the picture and the buttons below may not.
PHONE_FAULTS = """(figure, scaleInPage) => {
    const shown = (kinds) => [...figure.querySelectorAll(kinds)].filter((e) => e.checkVisibility());
    const boxes = shown(".explore-desk, .explore-panel > *, .explore-full button")
        .map((e) => e.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left) + 1 &&
        Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 1;
    const outside = (a) => a.left < 0 || a.top < 0 || a.right > innerWidth ||
        a.bottom > innerHeight + 1;
    const desk = figure.querySelector(".explore-desk");
    return [
        boxes.some(outside) && "a part is off the screen",
        boxes.some((a) => boxes.some((b) => a !== b && meet(a, b))) && "two parts overlap",
        desk.scrollWidth > desk.clientWidth && "a control is cut off",
        desk.clientHeight < 88 && "there is no room for two controls",
        shown("[role=img]")[0].getScreenCTM().a < scaleInPage && "the picture has shrunk",
    ].filter(Boolean);
}"""


def html_of(figure):
    return "<!doctype html>" + web_page(figure.title, figure.controls, figure.states)


def letters():
    controls = [Control("Case", "AB", "A", "menu"), Control("Step", range(40), 1, "stepper")]
    return html_of(Figure("Letters", controls, lambda case, step: State(f"{case}{step}")))


def assert_legible(figure):
    found = figure.evaluate(MEASURE)
    title = figure.get_attribute("aria-label")
    assert found["words"] >= 26 and found["ticks"] >= 22, title
    assert not found["outside"] and not found["scrolls"], title


@pytest.fixture
def page(blank_page):
    blank_page.set_viewport_size(HALL)
    return blank_page


def enlarge(figure):
    figure.get_by_role("button", name="Full screen").press("Enter")
    expect(figure.locator("input:focus, select:focus, [role=slider]:focus")).to_have_count(1)


def test_every_figure_fills_the_screen_legibly_and_the_keys_reach_every_control(page, figures):
    for html in figures.values():
        page.set_content(f"<!doctype html>{html}")
        figure = page.locator(".explore")
        data = json.loads(figure.locator("script[type]").text_content())
        before = figure.bounding_box()
        enlarge(figure)
        assert figure.evaluate("figure => document.fullscreenElement === figure")
        assert_legible(figure)
        for key, place in [("End", -1), ("Home", 0)]:
            for _ in data["texts"]:
                page.keyboard.press(key)
                page.keyboard.press("ArrowDown")
            expect(figure.get_by_role("status")).to_have_text(data["readouts"][place])
            assert_legible(figure)
        page.keyboard.press("Escape")
        page.wait_for_function("!document.fullscreenElement")
        expect(figure.get_by_role("button", name="Full screen")).to_be_focused()
        assert figure.bounding_box()["width"] == before["width"]


def test_four_panels_take_turns_in_pairs_and_then_show_together(page):
    axes = Axes(Axis("x", 0, 1), Axis("y", 0, 1))
    state = State("Four", *(axes.panel(title) for title in "abcd"))
    page.set_content(html_of(Figure("Panels", [Control("n", [1, 2], 1)], lambda n: state)))
    enlarge(page.locator(".explore"))
    for shown in ["ab", "cd", "abcd", "ab"]:
        page.keyboard.press("End")
        expect(page.locator(".explore-title:visible")).to_have_text(list(shown))
        page.keyboard.press("p")
    page.keyboard.press("Escape")
    expect(page.locator(".explore-title:visible")).to_have_count(4)
    expect(page.get_by_role("button")).to_have_count(1)


@pytest.mark.parametrize("size", [(375, 667), (360, 560), (667, 375), (844, 340)], ids=str)
def test_on_a_phone_each_panel_has_its_turn_and_is_no_smaller_than_in_the_page(page, figures, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for title, html in figures.items():
        page.set_content(f"<!doctype html><body class='bd-article' style='margin: 1rem'>{html}")
        figure = page.locator(".explore")
        titles = figure.locator(".explore-title").all_text_contents()
        scales = figure.get_by_role("img").evaluate_all("all => all.map(e => e.getScreenCTM().a)")
        enlarge(figure)
        for panel, scale in zip(titles, scales, strict=True):
            assert figure.locator(".explore-title:visible").all_text_contents() == [panel]
            assert figure.evaluate(PHONE_FAULTS, scale) == [], f"{title}: {panel}"
            figure.get_by_role("button", name="Other panels").click()
        assert figure.locator(".explore-title:visible").all_text_contents() == titles[:1]
        figure.get_by_role("button", name="Close").click()
        page.wait_for_function("!document.fullscreenElement")


@pytest.mark.parametrize("meanwhile", ["nothing", "a scroll", "a turn of the phone"])
def test_esc_brings_the_reader_back_to_the_same_place(page, figures, meanwhile):
    page.set_viewport_size({"width": 375, "height": 667})
    prose = f"<p>{'Some words. ' * 600}</p>"
    page.set_content(f"<!doctype html>{prose}<div>{figures['The threshold']}</div>{prose}")
    button = page.get_by_role("button", name="Full screen")
    button.evaluate("button => scrollBy(0, button.getBoundingClientRect().top - 200)")
    enlarge(page.locator(".explore"))
    if meanwhile == "a scroll":
        page.evaluate("scrollTo(0, 0)")
    if meanwhile == "a turn of the phone":
        window = page.context.new_cdp_session(page)  # Playwright resizes no full screen.
        sideways = {"width": 667, "height": 375, "deviceScaleFactor": 1, "mobile": False}
        window.send("Emulation.setDeviceMetricsOverride", sideways)
        page.wait_for_function("innerWidth === 667")
    page.keyboard.press("Escape")
    page.wait_for_function("!document.fullscreenElement")
    expect(button).to_be_focused()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert button.bounding_box()["y"] == pytest.approx(200, abs=2)


def test_keys_move_the_figure_and_never_the_slides_behind_it(page):
    spy = (
        "<script>heard = []; document.addEventListener('keydown', e => heard.push(e.key))</script>"
    )
    page.set_content(letters() + spy)
    status = page.get_by_role("status")
    enlarge(page.locator(".explore"))
    for key, shown in [
        *[("ArrowRight", "A2"), ("PageDown", "A3"), ("PageUp", "A2"), ("ArrowUp", "A2")],
        *[("ArrowRight", "B2"), ("ArrowRight", "B2"), ("Home", "A2"), ("ArrowLeft", "A2")],
        *[("ArrowDown", "A2"), ("ArrowLeft", "A1")],
    ]:
        page.keyboard.press(key)
        expect(status).to_have_text(shown)
    for name in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(page.get_by_role("button", name=name)).to_be_visible()
    page.evaluate("document.exitFullscreen()")  # as the browser does when it takes Esc itself
    expect(page.get_by_role("button", name="Full screen")).to_be_visible()
    page.keyboard.press("x")
    assert page.evaluate("heard") == ["Enter", "x"]


def test_where_full_screen_is_not_allowed_the_figure_fills_its_window(page):
    slide = f"<!doctype html><div style='transform: scale(0.5); overflow: hidden'>{letters()}</div>"
    settings = "allow=\"fullscreen 'none'\" width=900 height=600"
    page.set_content(f'<iframe {settings} srcdoc="{escape(slide)}"></iframe>')
    figure = page.frame_locator("iframe").locator(".explore")
    for _ in range(2):
        enlarge(figure)
        assert (figure.bounding_box()["width"], figure.bounding_box()["height"]) == (900, 600)
        figure.get_by_role("button", name="Close").click()
        expect(figure.get_by_role("status")).to_be_visible()
        assert figure.bounding_box()["width"] < 450
