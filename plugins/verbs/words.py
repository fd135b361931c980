"""What verbs share whose argument is one of several words."""

import re
from collections.abc import Collection

from wumpus.core import COMPASS, BadOption, Param

DIRECTION = Param("direction", "word", words=tuple(COMPASS))

_WORD = re.compile(r"[^\W\d_][\w-]{0,39}")
_MOST_WORDS = 100


def check_words(key: str, words: Collection[str]) -> None:
    """Raise `BadOption` unless each word can be typed, and told from the others."""
    if not 0 < len(words) <= _MOST_WORDS:
        raise BadOption(key, f"there are {len(words)} words to choose from. Give 1 to 100.")
    for word in words:
        if not _WORD.fullmatch(word):
            advice = "Begin with a letter, and go on with letters, digits or dashes."
            raise BadOption(key, f"{word[:50]!r} cannot be typed as one word. {advice}")
    if len({word.lower() for word in words}) < len(words):
        raise BadOption(key, "a word is given twice, and capitals do not count. Remove one.")
