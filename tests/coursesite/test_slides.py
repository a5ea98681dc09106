"""What a deck takes from a chapter's page. tests/browser/test_slides.py shows the real decks."""

import base64
import io

import numpy as np
import pytest
from bs4 import BeautifulSoup
from coursesite.slides.cutting import slides_of
from coursesite.slides.pictures import panels_of
from matplotlib.figure import Figure
from PIL import Image


def cell(code="", output="", tag=""):
    shown = f'<div class="cell_input"><div class="highlight"><pre>{code}</pre></div></div>'
    return f'<div class="cell {tag}">{shown}<div class="cell_output">{output}</div></div>'


def deck(body, folder):
    title = '<h1><span class="section-number">4. </span>Folds<a class="headerlink">#</a></h1>'
    page = BeautifulSoup(f"<section>{title}<p>Why <a>fold</a>?</p>{body}</section>", "html.parser")
    return [BeautifulSoup(slide, "html.parser").section for slide in slides_of(page, folder)]


def code_in(slides):
    return [slide.pre.text for slide in slides if slide["class"] == ["code"]]


def test_a_chapter_gives_its_question_figures_quiz_and_summary(tmp_path):
    slides = deck(
        "<h2>Look</h2>"
        + cell(output='<img src="a.png" alt="Error &lt;b&gt; falls &quot;fast&quot;.">')
        + "<p><strong>Try it.</strong> Move it.</p>"
        + cell(output='<div class="output"><div class="explore"></div></div>')
        + "<details><summary>Answer</summary><p>It rises.</p></details>"
        + '<section id="summary"><h2>Summary</h2><ul><li>Fold.</li></ul></section>'
        + '<div class="quiz"><p>Which?</p>'
        + "<details><summary>A</summary><p>Not quite. Odd.</p></details>"
        + '<details><summary>B</summary><p class="verdict-right">Right. Even.</p></details></div>',
        tmp_path,
    )
    assert [slide.get_text("|") for slide in slides] == [
        "Chapter 4|Folds|Why fold?",
        'Look|Error <b> falls "fast".',
        "Look|Try it.| Move it.",
        "Look",
        "Look|Try it.| Move it.|It rises.",
        "Quiz|Which?|A|Not quite. Odd.|B|Right. Even.",
        "Summary|Fold.",
    ]
    assert slides[5].select_one(".right p").text == "B"


def test_the_key_loop_is_the_tagged_cell_or_the_one_by_hand_or_the_first(tmp_path):
    chore, first, by_hand = "for ax in panels(2):", "for seed in seeds:", "while wrong:"
    body = f"<h2>Start</h2>{cell(chore)}{cell(first)}"
    assert code_in(deck(body, tmp_path)) == [first]
    body += f"<h2>The loop by hand</h2>{cell(by_hand)}"
    assert code_in(deck(body, tmp_path)) == [by_hand]
    assert code_in(deck(body + cell("fit()", tag="tag_slide"), tmp_path)) == ["fit()"]


def test_a_long_summary_is_spread_over_slides_and_loses_nothing(tmp_path):
    points = [f"Point {i}. {'word ' * 30}" for i in range(7)]
    items = "".join(f"<li>{point}</li>" for point in points)
    _, *slides = deck(f'<section id="summary"><ul>{items}</ul></section>', tmp_path)
    assert len(slides) == 2
    assert [item.text for slide in slides for item in slide.select("li")] == points


@pytest.mark.parametrize(("rows", "height", "pieces"), [(1, 8, 0), (2, 4, 0), (2, 7, 2), (3, 9, 3)])
def test_stacked_panels_are_parted_with_no_ink_lost(tmp_path, rows, height, pieces):
    figure = Figure(figsize=(5.4, height), layout="constrained")
    for ax in figure.subplots(rows, squeeze=False).flat:
        ax.set(title="Title", xlabel="Step")
    figure.savefig(tmp_path / "figure.png")
    found = [base64.b64decode(url.split(",")[1]) for url in panels_of(tmp_path / "figure.png")]
    parts = [np.asarray(Image.open(io.BytesIO(png))) for png in found]
    assert len(parts) == pieces
    if parts:
        assert np.array_equal(np.vstack(parts), Image.open(tmp_path / "figure.png"))
        assert [len(part) for part in parts] == pytest.approx([100 * height / rows] * rows, abs=6)
