"""What only a table's owner can settle. A study with an open question does not go on."""

from mlcourse.study.questions.classes import about_classes
from mlcourse.study.questions.codes import about_gap_codes, about_times
from mlcourse.study.questions.dependence import about_dependence
from mlcourse.study.questions.giveaways import about_ids, about_leaks
from mlcourse.study.questions.overlap import about_overlap
from mlcourse.study.questions.question import Question, list_questions, sort_out
from mlcourse.study.reading import Table
from mlcourse.study.splitting.split import Split

__all__ = ["Question", "ask", "list_questions", "sort_out"]


def ask(table: Table, own_test: Table | None, split: Split) -> list[Question]:
    """Return every question. Features meet the label in the training rows only."""
    questions = about_classes(table)
    questions += about_gap_codes(table, own_test)
    questions += about_times(table)
    questions += about_ids(table)
    questions += about_leaks(split.training)
    questions += about_dependence(table, split.train_rows, split.training)
    if own_test is not None:
        questions += about_overlap(table, own_test)
    return questions
