"""Every option of a quiz is explained, and only understanding finds the right one."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest

CHAPTERS = sorted((Path(__file__).parents[1] / "book" / "chapters").glob("[0-9][0-9]_*[a-z].ipynb"))
OPTION = (
    r"(?s)<summary>([A-D])\. (.+?)</summary>\n\n\*\*(✓ Right|✗ Not quite)\.\*\* \S.+?</details>"
)
MOST_BY_A_TRICK = 0.45


def quiz_cells(path):
    cells = nbformat.read(path, 4).cells
    return [cell.source for cell in cells if '<div class="quiz">' in cell.source]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_quiz_explains_every_option_and_has_one_right_answer(path):
    assert 3 <= len(quiz_cells(path)) <= 5
    for cell in quiz_cells(path):
        letters, texts, verdicts = zip(*re.findall(OPTION, cell), strict=True)
        assert "".join(letters) in ("ABC", "ABCD") and len(letters) == cell.count("<details>"), cell
        assert verdicts.count("✓ Right") == 1, cell
        # Neither JupyterLab nor the site reads Markdown inside <summary>.
        assert not any(re.search(r"`|\$", re.sub("<code>.*?</code>", "", text)) for text in texts)
        assert cell.rstrip().endswith("</div>"), cell


class Question(NamedTuple):
    options: list[str]
    right: int
    earlier: tuple[int, ...] = ()  # the right answers so far in this chapter


def course_questions():
    questions = []
    for path in CHAPTERS:
        earlier = ()
        for cell in quiz_cells(path):
            _, texts, verdicts = zip(*re.findall(OPTION, cell), strict=True)
            options = [re.sub("</?code>", "", text) for text in texts]
            questions.append(Question(options, verdicts.index("✓ Right"), earlier))
            earlier += (verdicts.index("✓ Right"),)
    return questions


def ranked(question, key):
    """Return the right answer's place among the sorted options. Ties keep the page's order."""
    order = sorted(range(len(question.options)), key=key)
    return order.index(question.right)


#: For each kind of trick: what a guesser notices of a question, and where the right answer lies.
TRICKS = {
    "position": lambda q: (len(q.options), q.right),
    "shortest first": lambda q: (len(q.options), ranked(q, lambda k: len(q.options[k]))),
    "longest first": lambda q: (len(q.options), ranked(q, lambda k: -len(q.options[k]))),
    "fewest words": lambda q: (len(q.options), ranked(q, lambda k: len(q.options[k].split()))),
    "most words": lambda q: (len(q.options), ranked(q, lambda k: -len(q.options[k].split()))),
    "the question's number": lambda q: (len(q.earlier), q.right),
    "the answer before": lambda q: (q.earlier[-1:], q.right),
    "the rarest letter so far": lambda q: (len(q.options), ranked(q, q.earlier.count)),
}


def best_score(questions):
    """Return the share won by a guesser who knows which trick and place pay best for each cue."""
    wins = defaultdict(Counter)
    for name, trick in TRICKS.items():
        for cue, place in map(trick, questions):
            # Tricks that notice only the number of options can be mixed: "D, else the shortest".
            kind = name if name in ("the question's number", "the answer before") else "options"
            wins[kind, cue][name, place] += 1
    totals = Counter()
    for (kind, _), counts in wins.items():
        totals[kind] += max(counts.values())
    return max(totals.values()) / len(questions)


def test_no_rule_of_length_or_position_does_much_better_than_chance():
    assert best_score(course_questions()) <= MOST_BY_A_TRICK


def test_guesser_finds_a_rule_that_mixes_position_and_length():
    options = ["a", "b b", "c c c"]
    shortest = [Question(options[k:] + options[:k], -k % 3) for k in range(3)]
    always_d = [Question(options + ["d" * size], 3) for size in (2, 4, 6)]
    assert best_score(shortest + always_d) == 1
    assert best_score([Question(options, right) for right in range(3)]) == pytest.approx(1 / 3)
