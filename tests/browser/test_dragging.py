"""The threshold follows a mouse or a finger in the picture."""

import pytest


@pytest.fixture
def page(browser, figures):
    with browser.new_page(has_touch=True, viewport={"width": 375, "height": 700}) as page:
        page.set_content(f"<!doctype html>{figures['The threshold']}")
        yield page


def spot(page, activation, panel=0):
    """Return where a value lies on the screen. Both panels run from -4 to 4."""
    box = page.locator(".explore-drag").nth(panel).bounding_box()
    return box["x"] + box["width"] * (activation + 4) / 8, box["y"] + box["height"] / 2


def threshold(page):
    text = page.get_by_role("slider", name="Threshold").get_attribute("aria-valuetext")
    return float(text.replace("−", "-"))


@pytest.mark.parametrize("panel", [0, 1])
def test_the_threshold_follows_the_mouse_until_it_is_released(page, panel):
    page.set_viewport_size({"width": 800, "height": 900})
    assert page.locator(".explore-grip").nth(panel).is_visible()
    page.mouse.move(*spot(page, 0, panel))
    page.mouse.down()
    for activation, expected in [(-1.5, -1.5), (4.3, 4), (1, 1)]:
        page.mouse.move(*spot(page, activation, panel), steps=3)
        assert threshold(page) == expected
    page.mouse.up()
    page.mouse.move(*spot(page, -2, panel))
    assert threshold(page) == 1
    assert page.get_by_role("status").inner_text().startswith("Recall 50.0%")


def test_a_finger_drags_sideways_and_scrolls_upwards(page):
    session = page.context.new_cdp_session(page)

    def swipe(start, end):
        (x, y), (to_x, to_y) = start, end
        for i in range(7):
            point = {"x": x + (to_x - x) * i / 6, "y": y + (to_y - y) * i / 6}
            kind = "touchMove" if i else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    swipe(spot(page, 0), spot(page, 2))
    assert threshold(page) == 2
    x, y = spot(page, -2)
    swipe((x, y), (x, y - 100))
    page.wait_for_function("scrollY > 0")
    assert threshold(page) == 2
