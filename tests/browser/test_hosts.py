"""The HTML that mlcourse shows, under the styles of Colab and of VS Code."""

from html import escape

import pandas as pd
import pytest
from playwright.sync_api import expect

from mlcourse import Study
from mlcourse.datasets import make_noisy
from mlcourse.exercises.feedback import Feedback
from mlcourse.lessons import claims

from .contrast import assert_readable
from .hosts import HOSTS, host_page


@pytest.fixture(scope="module")
def outputs(figures):
    """Every figure, a check's feedback of both kinds, a study, and a claim's note."""
    X, y = make_noisy()
    table = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": y})
    details = {"Case": "mean([1, 2])", "Steps": "1 + 2", "Hint": "Divide."}
    shown = [Feedback("mean", passed, "A verdict.", details) for passed in (True, False)]
    shown.append(Study(table, "y", numbers=["a", "b"]))
    found = [*figures.values(), *(each._repr_html_() for each in shown)]
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(claims.STRICT, raising=False)
        patch.setattr(claims, "display", lambda bundle, raw: found.append(bundle["text/html"]))
        with claims.claim("One is two"):
            raise AssertionError
    return "".join(found)


def test_every_output_is_readable_in_every_theme(blank_page, outputs):
    blank_page.set_content(host_page("Colab light", outputs))
    expect(blank_page.get_by_role("note")).to_be_visible()
    for host in HOSTS:
        blank_page.evaluate(
            """(html) => {
                const next = new DOMParser().parseFromString(html, "text/html");
                next.body.replaceChildren(document.querySelector(".output"));
                document.documentElement.replaceWith(next.documentElement);
            }""",
            host_page(host),
        )
        assert_readable(blank_page.locator(".output"), dark="dark" in host)


def test_a_figure_works_in_a_frame_of_its_own_that_takes_its_height(blank_page, figures):
    frame = f"srcdoc='{escape(host_page('Colab dark'))}' sandbox='allow-scripts'"
    blank_page.set_content(f"<iframe {frame} width=900 height=30></iframe>")
    output = blank_page.frame_locator("iframe").locator(".output")
    show = """(output, html) => {
        output.replaceChildren(document.createRange().createContextualFragment(html));
        return output.offsetHeight;
    }"""
    # Between them, these two have every script and every kind of control.
    for title in ("The race of the four algorithms", "The threshold"):
        blank_page.locator("iframe").evaluate("frame => frame.height = 30")
        height = output.evaluate(show, figures[title])
        blank_page.locator("iframe").evaluate("(frame, height) => frame.height = height", height)
        before = output.locator(".explore-panels").inner_html()
        output.locator("input").first.press("End")
        assert output.locator(".explore-panels").inner_html() != before
        assert output.evaluate("output => output.offsetHeight") == height
