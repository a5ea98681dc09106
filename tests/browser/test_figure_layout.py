"""All interactive figures under the site's styles: on every screen, in both themes, in print."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from mlcourse import explore

from .conftest import FIGURE
from .contrast import assert_readable

DESKTOP, PHONE = (1280, 800), (375, 667)
#: What goes wrong when a reader scrolls to each panel in turn.
FAULTS = """figures => figures.flatMap((figure) => {
    const box = (e) => e.getBoundingClientRect();
    const all = (kinds) => [...figure.querySelectorAll(kinds)];
    const header = box(document.querySelector(".bd-header-article")).height;
    const controls = figure.querySelector(".explore-controls");
    const faults = [];
    for (const panel of all(".explore-panel")) {
        const together = () => {
            const [a, b] = [box(controls), box(panel)];
            const apart = a.bottom <= b.top || b.bottom <= a.top || a.right <= b.left;
            return apart && [a, b].every((c) => c.top >= header && c.bottom <= innerHeight);
        };
        const fits = [header + 1, innerHeight - box(panel).height - 1].some((top) => {
            scrollBy({ top: box(panel).top - top, behavior: "instant" });
            return together();
        });
        if (!fits) faults.push(`${panel.firstChild.textContent} does not fit with the controls`);
        if (panel.children[1].getScreenCTM().a < 0.75) faults.push("a picture is too small");
    }
    for (const menu of all("select")) {
        const natural = menu.cloneNode(true);
        natural.style.position = "absolute";
        menu.after(natural);
        if (menu.offsetWidth < natural.offsetWidth) faults.push("a menu cuts off its text");
        natural.remove();
    }
    const shown = all("input, select, button").filter((e) => e.checkVisibility());
    for (const { width, height, right } of shown.map(box)) {
        if (Math.min(width, height) < 43.9) faults.push("a control is too small for a finger");
        if (right > box(figure).right) faults.push("a control sticks out");
    }
    if (figure.scrollWidth > figure.clientWidth) faults.push("it is too wide");
    return faults.map((fault) => `${figure.ariaLabel}: ${fault}`);
})"""


@pytest.fixture(scope="module")
def show_all(site, site_folder, figures):
    """Open the landing page with every figure in the place of its own. Chapters load slowly."""
    landing = (site_folder / "book/intro.html").read_text(encoding="utf-8")
    html = FIGURE.sub(lambda _: "".join(figures.values()), landing)

    def show(page):
        address = f"{site}book/intro.html"
        page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.goto(address)
        expect(page.locator(".explore")).to_have_count(len(set(explore.__all__) - {"experiments"}))
        return page

    return show


@pytest.fixture(scope="module")
def shared_page(browser, show_all):
    with browser.new_page(has_touch=True) as page:
        yield show_all(page)


def screen(page, size, media="screen", theme="light"):
    page.emulate_media(media=media, color_scheme=theme)
    page.set_viewport_size(dict(zip(["width", "height"], size, strict=True)))
    return page.locator(".explore")


@pytest.mark.parametrize(
    "size", [PHONE, (481, 700), (600, 700), (667, 375), (844, 390), (960, 600), DESKTOP], ids=str
)
def test_every_panel_fits_on_the_screen_with_the_controls(shared_page, size):
    assert screen(shared_page, size).evaluate_all(FAULTS) == []


def test_panels_sit_side_by_side_on_a_desktop(shared_page):
    tops = screen(shared_page, DESKTOP).evaluate_all(
        "all => all.map((one) => [...one.querySelectorAll('.explore-panel')].map(p => p.offsetTop))"
    )
    assert all(first == second for first, second, *_ in tops)


def test_a_slider_keeps_its_width_and_answers_a_tap(shared_page):
    for figure in screen(shared_page, PHONE).all():
        if not figure.locator("input").count():
            continue  # It has menus alone.
        slider, status = figure.locator("input").first, figure.locator("[role=status]")
        widths = set()
        for key in ("End", "Home"):
            slider.press(key)
            widths.add(slider.evaluate("slider => slider.offsetWidth"))
        assert len(widths) == 1
        before = status.inner_text()
        slider.tap()
        expect(status).not_to_have_text(before)


def test_a_still_remains_without_scripts_and_in_print(browser, show_all, shared_page):
    with browser.new_page(java_script_enabled=False) as page:
        for found in (show_all(page).locator(".explore"), screen(shared_page, DESKTOP, "print")):
            expect(found.locator("[role=status]:visible")).to_have_count(found.count())
            expect(found.locator(".explore-settings:visible")).to_have_count(found.count())
            expect(found.locator(".explore-grip:visible")).to_have_count(0)
            pictures = found.locator("[role=img]:visible")
            expect(pictures).to_have_count(found.locator(".explore-panel").count())
            assert pictures.count() >= 2 * found.count()
            expect(found.locator(":is(input, select, button):visible")).to_have_count(0)


def test_a_printed_figure_says_how_its_controls_were_set(shared_page):
    figure = screen(shared_page, DESKTOP).and_(shared_page.get_by_label("The threshold"))
    settings = figure.locator(".explore-settings")
    figure.get_by_role("slider", name="Threshold").press("End")
    figure.get_by_role("slider", name="Positives").press("Home")
    figure.get_by_role("combobox").select_option(label="20")
    expect(settings).to_be_hidden()
    screen(shared_page, DESKTOP, "print")
    expect(settings).to_be_visible()
    expect(settings).to_have_text("Threshold: 4.00 · Positives: 1% · Miss cost: 20")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_both_themes_are_readable_and_a_higher_score_is_a_stronger_blue(shared_page, theme):
    found = screen(shared_page, DESKTOP, theme=theme)
    expect(shared_page.locator("html")).to_have_attribute("data-theme", theme)
    assert_readable(found.first.locator(".."), dark=theme == "dark")

    heatmap = shared_page.locator("[aria-label='C and gamma'] [role=img]").last
    picture = Image.open(BytesIO(heatmap.screenshot())).convert("RGB")
    cells = heatmap.evaluate(
        """svg => [...svg.querySelectorAll(":scope > svg text")].map((text) => {
            const [own, all] = [text.getBoundingClientRect(), svg.getBoundingClientRect()];
            return [parseFloat(text.textContent), own.x - all.x + 10, own.y - all.y - 8];
        })"""
    )
    colours = [picture.getpixel((x, y)) for _, x, y in sorted(cells)]
    strengths = [blue - red for red, _, blue in colours]
    assert len(strengths) == 16
    assert strengths == sorted(strengths) and strengths[-1] > strengths[0] + 40
