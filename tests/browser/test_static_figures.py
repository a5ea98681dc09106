"""Every static figure on the built site has the one style, in both themes and on a phone."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.colors import rgb_to_hsv, to_rgb
from PIL import Image

from mlcourse.plots.palette import CLASS_COLOURS


def faults(drawing, widest):
    """Read them from the SVG, in which matplotlib names each group."""
    svg = ElementTree.parse(drawing).getroot()
    groups = [group.get("id", "") for group in svg.findall(".//{*}g")]
    width, height = map(float, svg.get("viewBox").split()[2:])
    # A spine is a patch that lies directly in its axes, with no fill and with square ends.
    lines = [
        path.get("style", "")
        for axes in svg.findall("{*}g/{*}g")
        for patch in axes.findall("{*}g")
        if patch.get("id", "").startswith("patch_")
        for path in patch.findall("{*}path")
    ]
    found = {
        "boxed": any(re.match("fill: none.*stroke-linecap: square", line) for line in lines),
        "several legends": sum(name.startswith("legend") for name in groups) > 1,
        "type too small": width > 72 * widest,
        "stacked high": widest > 7 and height > width,
    }
    return [fault for fault in found if found[fault]]


def test_the_faults_can_be_seen(tmp_path):
    from matplotlib.figure import Figure

    figure = Figure((8, 9))
    for ax in figure.subplots(2):
        ax.legend(ax.plot([0, 1]), ["line"])
    figure.savefig(tmp_path / "plain.svg")
    assert len(faults(tmp_path / "plain.svg", 7.6)) == 4


def test_every_figure_is_drawn_for_the_page_and_for_a_phone(site_folder):
    found, count = [], 0
    for page in site_folder.glob("book/**/*.html"):
        html = page.read_text(encoding="utf-8")
        if "_images/" not in html or page.parent.name == "slides":
            continue
        for image in BeautifulSoup(html, "html.parser").select(".cell_output img"):
            count += 1
            if source := image.parent.select_one("picture > source"):
                wrong = faults(page.parent / image["src"], 7.61)
                wrong += faults(page.parent / source["srcset"], 5.2)
            else:
                wrong = ["not drawn on mlcourse.plots.panels"]
            found += [(page.name, image.get("alt"), fault) for fault in wrong]
    assert count and found == []


def test_a_figure_fills_the_text_and_keeps_its_hues_in_the_dark_and_on_paper(browser, site):
    with browser.new_page(color_scheme="dark") as page:
        page.set_default_timeout(120_000)  # milliseconds, for a busy machine
        page.goto(f"{site}book/chapters/01_perceptron.html")
        card, text = page.locator(".static-figure").first, page.locator("article h1").first
        image = card.locator("img")

        def pixels():
            return np.asarray(Image.open(io.BytesIO(card.screenshot())).convert("RGB")) / 255

        for window, inches in [(1280, 7.6), (375, 3.5)]:
            page.set_viewport_size({"width": window, "height": 800})
            page.wait_for_function(
                "([image, width]) => image.complete && Math.abs(image.naturalWidth - width) < 2",
                arg=[image.element_handle(), 96 * inches],
            )
            width = image.bounding_box()["width"]
            assert width > 0.95 * text.bounding_box()["width"]
            assert width == pytest.approx(96 * inches, rel=0.12)

        dark = pixels()
        assert np.median(dark) < 0.2
        hue, saturation, value = rgb_to_hsv(dark).reshape(-1, 3).T
        for colour in CLASS_COLOURS[:2]:
            same = np.abs(hue - rgb_to_hsv(to_rgb(colour))[0]) < 0.03
            assert (same & (saturation > 0.25) & (value > 0.75)).sum() > 200
        page.emulate_media(media="print")
        assert np.median(pixels()) == 1
