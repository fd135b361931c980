"""The knowledge base beside the map. Its sentences grow turn by turn, and it takes a query."""

from collections.abc import Sequence
from itertools import groupby
from typing import get_args
from urllib.parse import parse_qsl

from wumpus.core import BadSentence, KnowledgeBase, KnownSentence, Method, Refused
from wumpus.frontends.web.update import paragraphs
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.words import wording
from wumpus.play.words.markup import Element, Node, element

_MOST_SENTENCES = 300
_HOW_TO_ASK = "Ask about a symbol from below, or join some with ~ & | => <=> and brackets."


class LogicPanel:
    """Follows one game. The query stands, and is answered anew at each turn."""

    def __init__(self) -> None:
        self._query = ""
        self._method: Method | None = None
        self._turn: int | None = None
        self._known: set[str] = set()
        self._new: set[str] = set()

    def ask(self, form: str) -> None:
        """Take the query of a form, which has a ``sentence`` and perhaps a ``method``."""
        fields = dict(parse_qsl(form))
        self._query = fields.get("sentence", "").strip()
        self._method = next((m for m in get_args(Method) if m == fields.get("method")), None)

    def parts(self, game: PlayOrReplay) -> dict[str, list[Node]]:
        """Return the answer and the sentences, by their elements' ids."""
        try:
            knowledge = game.knowledge_base()
        except Refused as refusal:
            return {"answer": paragraphs(wording.sentence(str(refusal))), "sentences": []}
        self._find_what_is_new(knowledge.sentences, game.frame.turn)
        return {"answer": self._answer(knowledge), "sentences": self._sentences(knowledge)}

    def _find_what_is_new(self, sentences: Sequence[KnownSentence], turn: int) -> None:
        """Labels shift as sentences are added, so they are told apart by their text."""
        if turn != self._turn:
            known = {sentence.text for sentence in sentences}
            has_gone_on = self._turn is not None and turn > self._turn
            self._new = known - self._known if has_gone_on else set()
            self._known = known
            self._turn = turn

    def _answer(self, knowledge: KnowledgeBase) -> list[Node]:
        if not self._query:
            return paragraphs(_HOW_TO_ASK, "muted")
        try:
            answer = knowledge.ask(self._query, self._method)
        except BadSentence as fault:
            pointed = element("pre", "\n".join(wording.pointed_at(fault)), aria_hidden="true")
            return [pointed, element("p.bad", wording.sentence(str(fault)))]
        except Refused as refusal:
            return paragraphs(wording.sentence(str(refusal)), "bad")
        *work, verdict = str(answer).splitlines()
        shown_work = element(
            "details", element("summary", "The work"), element("pre", "\n".join(work))
        )
        return [element(f"p.verdict.{answer.answer}", verdict), *([shown_work] if work else [])]

    def _sentences(self, knowledge: KnowledgeBase) -> list[Node]:
        """The latest come first, where they are in view."""
        groups = [list(group) for _, group in groupby(knowledge.sentences, lambda s: s.source)]
        nodes: list[Node] = []
        listed = 0
        for group in reversed(groups):
            if listed < _MOST_SENTENCES:
                listed += len(group)
                nodes += [element("p.bold", group[0].source), element("dl", map(self._row, group))]
        if more := len(knowledge.sentences) - listed:
            nodes += paragraphs(f"And {more:,} more. Type kb to see them all.", "muted")
        return [*nodes, *paragraphs(knowledge.note, "muted")]

    def _row(self, sentence: KnownSentence) -> Element:
        is_new = sentence.text in self._new
        label = element("dt", sentence.label, element("span.aloud", ", new") if is_new else None)
        return element("div.new" if is_new else "div", label, element("dd", sentence.text))
