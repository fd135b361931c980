"""The reasoner's beliefs as a knowledge base that can be read, exported and asked."""

import copy
import functools
import itertools
import re
import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence

from wumpus.core import KnownSentence, Method, Place, QueryAnswer, Refused, either
from wumpus.plugins.proofs.layout_weights import chance_of
from wumpus.plugins.proofs.premises import Atom, Premises
from wumpus.plugins.proofs.symbols import Symbols, percept_stem
from wumpus.plugins.proofs.transcription import Transcription
from wumpus.plugins.proofs.vocabulary import symbol
from wumpus.plugins.propositional import exports
from wumpus.plugins.propositional.dpll import dpll
from wumpus.plugins.propositional.models import check_models
from wumpus.plugins.propositional.parser import parse
from wumpus.plugins.propositional.problem import Entailment, TooLong, Working
from wumpus.plugins.propositional.resolution import resolve
from wumpus.plugins.propositional.sentences import (
    Iff,
    Not,
    Sentence,
    all_of,
    any_of,
    substituted,
    written,
)
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.odds import unproved
from wumpus.plugins.reasoning.senses import SenseReader

_METHODS = {"dpll": dpll, "resolution": resolve, "models": check_models}
_PAGE_LINES = 40
_PAGE_WIDTH = 100
_MOST_QUOTED = 10


class BeliefSentences:
    """A `KnowledgeBase` of some ``kinds``. It keeps to its turn, however the game goes on."""

    def __init__(
        self, beliefs: Beliefs, senses: SenseReader, kinds: Sequence[str], here: Place, note: str
    ) -> None:
        beliefs, senses = _snapshot(beliefs, senses)
        self._beliefs = beliefs
        self._senses = senses
        self._kinds = kinds
        self._here = here
        self.note = note
        dangers = beliefs.index.dangers
        self._premises = Premises(beliefs, [k for k in kinds if beliefs.of[k].most or k in dangers])
        self._transcription = Transcription(self._premises, senses)
        statements = self._transcription.statements() if kinds else []
        self._labelled = {f"R{n}": sentence for n, (_, sentence) in enumerate(statements, 1)}
        self.sentences: Sequence[KnownSentence] = [
            KnownSentence(label, written(sentence), source)
            for label, (source, sentence) in zip(self._labelled, statements, strict=True)
        ]

    def as_text(self) -> str:
        lines = [self.note] if self.note else []
        for source, some in itertools.groupby(self.sentences, key=lambda known: known.source):
            lines += [f"{source}:", *(_quoted(known.label, known.text) for known in some)]
        return "\n".join(lines) + "\n"

    def as_dimacs(self) -> str:
        atoms = itertools.product(self._premises.kinds, self._premises.places)
        return exports.dimacs(self._labelled, (symbol(*atom) for atom in atoms))

    def as_prolog(self) -> str:
        places = self._premises.places
        atoms = set(itertools.product(self._premises.kinds, places))
        meanings: dict[str, Sentence] = {}
        for percept, place in itertools.product(self._beliefs.index.sensed, places):
            sources = self._sources_of(percept, place)
            if sources is not None and atoms.issuperset(sources):
                name = symbol(percept_stem(self._beliefs, percept), place)
                meanings[name] = any_of(symbol(*atom) for atom in sources)
        return exports.prolog(self._labelled, (symbol(*atom) for atom in atoms), meanings)

    def _sources_of(self, percept: str, place: Place) -> list[Atom] | None:
        return self._transcription.sources_of(percept, place) if self._kinds else None

    def ask(self, sentence: str, method: Method | None = None) -> QueryAnswer:
        if method is not None and method not in _METHODS:
            raise Refused(f"there is no method {method!r}. Use {either(_METHODS)}")
        symbols = Symbols(self._beliefs, self._here)
        query = parse(sentence, symbols.resolve)
        atoms = {name: atom for name, atom in symbols.things.items() if atom[0] in self._kinds}
        meanings: dict[str, Sentence] = {}
        for name, (percept, place) in symbols.percepts.items():
            sources = self._sources_of(percept, place)
            if sources is not None:
                atoms |= {symbol(*atom): atom for atom in sources}
                meanings[name] = any_of(symbol(*atom) for atom in sources)
        for name, place in symbols.clear.items():
            dangers = [(kind, place) for kind in self._beliefs.index.dangers]
            atoms |= {symbol(*atom): atom for atom in dangers if atom[0] in self._kinds}
            meanings[name] = all_of(Not(symbol(*atom)) for atom in dangers)
        problem = Entailment(self._sentences_for(atoms.values(), meanings), query)
        weigh = functools.cache(
            lambda: chance_of(self._beliefs, substituted(query, meanings), atoms)
        )
        work = _by_method(problem, method) if method else _by_any_method(problem, weigh)
        chance = {"entailed": 1.0, "refuted": 0.0}.get(work.answer)
        if chance is None and (weight := weigh()) is not None:
            chance = unproved(weight)
        return QueryAnswer(
            work.answer, chance, written(query), _page(work.lines, problem.sentences)
        )

    def _sentences_for(
        self, atoms: Collection[Atom], meanings: Mapping[str, Sentence]
    ) -> dict[str, Sentence]:
        """Add what the rules say of the kinds, places and percepts that only a query names."""
        more: list[Sentence] = [Iff(name, meaning) for name, meaning in meanings.items()]
        kinds = list(dict.fromkeys([*self._premises.kinds, *(kind for kind, _ in atoms)]))
        places = {place for _, place in atoms}.difference(self._premises.places)
        if places or kinds != self._premises.kinds:
            wider = Transcription(Premises(self._beliefs, kinds, places), self._senses)
            more += [sentence for _, sentence in wider.statements()]
        known = set(self._labelled.values())
        new = (sentence for sentence in more if sentence not in known)
        return self._labelled | {f"R{n}": s for n, s in enumerate(new, len(self._labelled) + 1)}


def _snapshot(beliefs: Beliefs, senses: SenseReader) -> tuple[Beliefs, SenseReader]:
    known_map = beliefs.known_map
    unchanging = (beliefs.index, known_map.public, *beliefs.visits.values())
    shared = {id(part): part for part in (*unchanging, *known_map.sightings.values())}
    return copy.deepcopy((beliefs, senses), shared)


def _by_method(problem: Entailment, method: str) -> Working:
    try:
        return _METHODS[method](problem)
    except TooLong as limit:
        quicker = next((m for m in _METHODS if m != method and _answer(problem, m)), None)
        advice = "Leave the method out, and the layouts are counted instead"
        if quicker:
            advice = f"The method {quicker} would not take too long"
        raise Refused(f"{limit}. {advice}", "too-long") from None


def _by_any_method(problem: Entailment, weigh: Callable[[], float | None]) -> Working:
    if work := _answer(problem, "dpll") or _answer(problem, "resolution"):
        return work
    chance = weigh()
    if chance is None:
        raise Refused("no method answers this within its limit. Ask it in parts", "too-long")
    lines = ["DPLL and resolution would take too long, so the layouts were counted."]
    if chance == 0:
        return Working("refuted", lines)
    return Working("entailed" if chance == 1 else "unknown", lines)


def _answer(problem: Entailment, method: str) -> Working | None:
    try:
        return _METHODS[method](problem)
    except TooLong:
        return None


def _quoted(label: str, text: str) -> str:
    start = f"  {label:4} "
    return textwrap.fill(text, _PAGE_WIDTH, initial_indent=start, subsequent_indent=" " * 9)


def _page(lines: Sequence[str], sentences: Mapping[str, Sentence]) -> tuple[str, ...]:
    """Put the sentences that some work cites before it, and cut it all to a page."""
    cited = set(re.findall(r"\bR\d+\b", "\n".join(lines)))
    quotes = [
        _quoted(label, textwrap.shorten(written(sentence), _PAGE_WIDTH - 8, placeholder=" ..."))
        for label, sentence in sentences.items()
        if label in cited
    ]
    if len(quotes) > _MOST_QUOTED:
        quotes[_MOST_QUOTED - 1 :] = [f"  and {len(quotes) - _MOST_QUOTED + 1} more"]
    page = ["From the knowledge base:", *quotes, *lines] if quotes else list(lines)
    if len(page) > _PAGE_LINES:
        half = _PAGE_LINES // 2
        page[half : 1 - half] = [f"  ... {len(page) - _PAGE_LINES + 1:,} lines are left out ..."]
    return tuple(page)
