"""What a reasoner shows of its work: proofs, the layouts behind a chance, and a knowledge base."""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol, TypeAlias

import msgspec

from wumpus.core.engine.frame import Place
from wumpus.core.support.errors import Refused

Method: TypeAlias = Literal["resolution", "dpll", "models"]
"""A way to answer a query: by resolution, by DPLL, or from a table of models."""


class Idea(msgspec.Struct, frozen=True):
    """A way of reasoning, with its ``name`` for people and a ``lesson`` that names no place.

    ``rank`` says how hard it is: 0 needs no thought, and 1 only a warning's absence.
    """

    id: str
    name: str
    lesson: str
    rank: int


class ProofStep(msgspec.Struct, frozen=True):
    """One step of a proof: that a thing of a ``kind`` is ``at`` a place, if it ``holds``, or not.

    ``fact`` is that as a sentence, such as ``~pit_2_2``, and ``says`` is the argument in words.
    ``places`` are where its evidence was sensed. It ``follows`` from the earlier steps with
    these indexes. ``idea`` is the id of an `Idea`. In an explanation's words it has the number
    ``line``, which steps that are said together share, or 0 if it goes without saying.
    """

    fact: str
    says: str
    places: tuple[Place, ...]
    follows: tuple[int, ...]
    kind: str
    at: Place
    holds: bool
    idea: str
    line: int


class Model(msgspec.Struct, frozen=True):
    """One way to fill the frontier: the symbols that it ``holds``, and how much it weighs."""

    holds: tuple[str, ...]
    weight: float


class Explanation(msgspec.Struct, frozen=True):
    """Why the ``chances`` of a place are what they are.

    ``proof`` has a chain of steps for each 0 and 1. For the chances between, ``models`` lists
    the layouts that fit, if there are at most 16. ``lines`` is all of it in words. ``places``
    are where to look, and ``ideas`` are those that are used, the chief one last. ``deductions`` are
    the facts that had to be worked out, beyond reading one place's lack of warnings.
    """

    at: Place
    chances: Mapping[str, float] = {}
    proof: tuple[ProofStep, ...] = ()
    models: tuple[Model, ...] = ()
    lines: tuple[str, ...] = ()
    places: tuple[Place, ...] = ()
    ideas: tuple[Idea, ...] = ()
    deductions: tuple[str, ...] = ()

    @property
    def idea(self) -> Idea | None:
        """The chief idea: the one that the level teaches, if it is used, or else the hardest."""
        return self.ideas[-1] if self.ideas else None

    def to_builtins(self) -> dict[str, object]:
        """Return ``proof``, and any ``models``, as the protocol writes them."""
        proof = [
            {"fact": step.fact, "says": step.says, "places": step.places, "from": step.follows}
            for step in self.proof
        ]
        models = {"models": msgspec.to_builtins(self.models)} if self.models else {}
        return {"proof": proof, **models}

    def __str__(self) -> str:
        return "\n".join(self.lines)


class KnownSentence(msgspec.Struct, frozen=True):
    """A sentence of a knowledge base, with its ``label`` and the ``source`` of it, in words."""

    label: str
    text: str
    source: str


class QueryAnswer(msgspec.Struct, frozen=True):
    """What a knowledge base says of a query, and the lines of ``work`` that show it.

    ``chance`` is None if the query has a symbol that no rule speaks of, or too many to weigh.
    """

    answer: Literal["entailed", "refuted", "unknown"]
    chance: float | None
    query: str
    work: tuple[str, ...] = ()

    def __str__(self) -> str:
        verdicts = {"entailed": "is entailed", "refuted": "is refuted: its opposite is entailed"}
        verdict = verdicts.get(self.answer, "is unknown: it may be true, and it may be false")
        odds = ""
        if self.answer == "unknown" and self.chance is not None:
            odds = f" Its chance is {min(max(self.chance, 0.0001), 0.9999):.4f}."
        return "\n".join([*self.work, f"{self.query} {verdict}.{odds}"])


class BadSentence(Refused):
    """A sentence cannot be read, for a ``cause`` that lies in a ``column``, counted from 1."""

    def __init__(self, text: str, column: int, cause: str) -> None:
        super().__init__(f"column {column}: {cause}", "sentence")
        self.text = text
        self.column = column
        self.cause = cause


class KnowledgeBase(Protocol):
    """What a player knows at one turn, as sentences of propositional logic.

    A symbol is a kind or a percept's id, and a place: ``pit_3_1``. It speaks of now.
    ``note`` says what is left out, if anything is.
    """

    sentences: Sequence[KnownSentence]
    note: str

    def ask(self, sentence: str, method: Method | None = None) -> QueryAnswer:
        """Say whether a sentence is entailed, and show the work, cut to a page.

        Raises `BadSentence`, or `Refused` if the ``method`` that is named would take too long.
        """

    def as_text(self) -> str:
        """Return the sentences as a page for people."""

    def as_dimacs(self) -> str:
        """Return their clauses for a SAT solver, with a comment that names each variable."""

    def as_prolog(self) -> str:
        """Return them as a file for SWI-Prolog, which also defines ``ask/2``."""
