"""Show the knowledge base of a game in play, and answer a query of it."""

import re
from typing import cast

from wumpus.core import BadSentence, KnowledgeBase, Method
from wumpus.play.presenter.responses import Document
from wumpus.play.words import wording

_SENTENCE_AND_METHOD = re.compile(r"(?is)(.*\S)\s+by\s+([a-z ]+)")


def sentences(knowledge: KnowledgeBase) -> Document:
    return _document("Knowledge base", knowledge.as_text().splitlines())


def answer(knowledge: KnowledgeBase, text: str) -> Document:
    """Answer ``SENTENCE`` or ``SENTENCE by METHOD``, with the work. Raises `BadSentence`."""
    method = None
    if found := _SENTENCE_AND_METHOD.fullmatch(text):
        text = found[1]
        method = cast("Method", found[2].lower())
    lines = str(knowledge.ask(text.strip("\"'"), method)).splitlines()
    return _document("Query", [*lines, knowledge.note] if knowledge.note else lines)


def explained(fault: BadSentence) -> Document:
    """Point at the part of a sentence that cannot be read."""
    lines = [*wording.pointed_at(fault), wording.sentence(str(fault))]
    return _document("Query", lines)


def _document(title: str, lines: list[str]) -> Document:
    return Document(title, lines, verbatim=True, follow="ask")
