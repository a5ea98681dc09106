"""Decide when two spellings are one value."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from mlcourse.study.reading.gaps import as_number

#: A space, unless it stands between digits: "1 12" is not "11 2".
SPACE = re.compile(r"(?<!\d)\s|\s(?!\d)")
#: Genotypes such as AaBb, and ratings such as Aaa.
DOUBLED_LETTERS = re.compile(r"(?:([a-z])\1+){1,6}")
#: Short as they are, these mean the same in either case.
SHORT_WORDS = {"no", "ok", "y", "n", "m", "f"}


def loosely(word: str) -> str:
    """Return what is left of a word when case and spaces do not count."""
    lower_case = unicodedata.normalize("NFKC", word).casefold()
    return SPACE.sub("", lower_case)


def plain_spelling(label: str) -> str:
    """Return what is left of a label when case, spaces and a closing full stop do not count.

    >>> plain_spelling("> 50K.")
    '>50k'
    """
    return loosely(label).removesuffix(".")


def by_value(word: str) -> str:
    """Return the number that a word spells, so that 1, 01, 1.0 and True come out alike."""
    word = loosely(word)
    number = as_number({"true": "1", "false": "0"}.get(word, word))
    # A float keeps 15 digits, so longer codes could be confused.
    return word if number is None or len(word) > 15 else repr(number)


def case_may_matter(word: str) -> bool:
    """Whether a word is a code in which case has a meaning, as in AA, Aa and aa."""
    word = loosely(word)
    if word in SHORT_WORDS or not word.isalpha():
        return False
    return len(word) <= 2 or bool(DOUBLED_LETTERS.fullmatch(word))


def families(words: Iterable[str], key: Callable[[str], str] = loosely) -> dict[str, list[str]]:
    """Sort words into lists that share a key."""
    found = defaultdict(list)
    for word in words:
        found[key(word)].append(word)
    return found


def commonest(family: list[str], counts: Counter[str]) -> str:
    """Return the spelling that most rows use. A tie never depends on the order of the rows."""
    return max(sorted(family), key=lambda word: counts[word])


def match_known(words: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """Return the known spelling of each word that can mean only one of the known values."""
    known = set(known)
    unknown = set(words) - known - {""}
    matches = {}
    if unknown:
        for key in (by_value, plain_spelling, loosely):  # The closest match has the last word.
            candidates = families(known, key)
            for word in unknown:
                family = candidates.get(key(word), [])
                if len(family) == 1:
                    matches[word] = family[0]
    return matches
