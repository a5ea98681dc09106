"""What a deck takes from a chapter's page. tests/browser/test_slides.py shows the real decks."""

from bs4 import BeautifulSoup
from coursesite.slides.cutting import slides_of


def cell(code="", output="", tag=""):
    shown = f'<div class="cell_input"><div class="highlight"><pre>{code}</pre></div></div>'
    return f'<div class="cell {tag}">{shown}<div class="cell_output">{output}</div></div>'


def deck(body):
    title = '<h1><span class="section-number">4. </span>Folds<a class="headerlink">#</a></h1>'
    page = BeautifulSoup(f"<section>{title}<p>Why <a>fold</a>?</p>{body}</section>", "html.parser")
    return [BeautifulSoup(slide, "html.parser").section for slide in slides_of(page)]


def code_in(slides):
    return [slide.pre.text for slide in slides if slide["class"] == ["code"]]


def test_a_chapter_gives_its_question_figures_quiz_and_summary():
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


def test_the_key_loop_is_the_tagged_cell_or_the_one_by_hand_or_the_first():
    chore, first, by_hand = "for ax in panels(2):", "for seed in seeds:", "while wrong:"
    body = f"<h2>Start</h2>{cell(chore)}{cell(first)}"
    assert code_in(deck(body)) == [first]
    body += f"<h2>The loop by hand</h2>{cell(by_hand)}"
    assert code_in(deck(body)) == [by_hand]
    assert code_in(deck(body + cell("fit()", tag="tag_slide"))) == ["fit()"]


def test_a_block_quote_is_a_slide_in_its_place_among_the_cells():
    idea = "<blockquote><p>Each row is held out once.</p></blockquote>"
    before, after = cell("split()", tag="tag_slide"), cell("fit()", tag="tag_slide")
    _, *slides = deck(f"<h2>Turns</h2>{before}<p>An aside.</p>{idea}{after}")
    assert [slide.get_text("|") for slide in slides] == [
        "Turns|split()",
        "Turns|Each row is held out once.",
        "Turns|fit()",
    ]


def test_a_long_summary_is_spread_over_slides_and_loses_nothing():
    points = [f"Point {i}. {'word ' * 30}" for i in range(7)]
    items = "".join(f"<li>{point}</li>" for point in points)
    _, *slides = deck(f'<section id="summary"><ul>{items}</ul></section>')
    assert len(slides) == 2
    assert [item.text for slide in slides for item in slide.select("li")] == points
