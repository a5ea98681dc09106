"""Ask about the label's classes: one that is spelt two ways, or one of very few rows."""

import numpy as np

from mlcourse.study.questions.question import Question
from mlcourse.study.reading import Table, plain_spelling

FEW_ROWS = 10
#: "NA" may be North America, so only the owner can say.
MAY_BE_NO_LABEL = ("NA", "-", ".", "-99", "-999", "-9999", "999", "9999")


def about_classes(table: Table) -> list[Question]:
    """Return the questions on the classes."""
    counts = dict(zip(table.class_names, np.bincount(table.y).tolist(), strict=True))
    by_spelling: dict[str, dict[str, int]] = {}
    for name, count in counts.items():
        by_spelling.setdefault(plain_spelling(name), {})[name] = count
    variants = list(by_spelling.values())

    questions = _about_spellings(table.label, variants)
    questions += _about_marks(table.label, counts)
    questions += _about_rare_classes(table.label, variants)
    return questions


def _about_spellings(label: str, variants: list[dict[str, int]]) -> list[Question]:
    alike = [_with_counts(spellings) for spellings in variants if len(spellings) > 1]
    if not alike:
        return []
    seen = f"{label!r} has classes that are spelt almost alike: {'; '.join(alike[:5])}."
    remedy = "If they mean the same, pass merge_case=True."
    return [Question(label, "spelling", seen, remedy, "they really differ")]


def _about_marks(label: str, counts: dict[str, int]) -> list[Question]:
    marks = [name for name in counts if name in MAY_BE_NO_LABEL]
    if not marks or len(counts) - len(marks) < 2:
        return []
    seen = f"{label!r} has a class that may stand for no label: {marks}."
    remedy = f"If it does, pass gaps={ {label: marks} }, which drops those rows."
    return [Question(label, "gap", seen, remedy, "it is a real class")]


def _about_rare_classes(label: str, variants: list[dict[str, int]]) -> list[Question]:
    rare: dict[str, int] = {}
    for spellings in variants:
        if sum(spellings.values()) < FEW_ROWS:  # Else the answer on spelling may settle it.
            rare |= spellings
    if not rare:
        return []
    seen = f"{label!r} has fewer than {FEW_ROWS} rows of {_with_counts(rare)}."
    remedy = "If that is a slip, a total or a mark for no label, mend or delete those rows."
    harmless_if = "it is a real class, which the model may seldom find"
    return [Question(label, "rare class", seen, remedy, harmless_if)]


def _with_counts(counts: dict[str, int]) -> str:
    shown = [f"{name!r} ({count:,})" for name, count in list(counts.items())[:8]]
    return ", ".join(shown) + (" and others" if len(counts) > 8 else "")
