"""What the prover finds: each conclusion, with the premises and findings that it rests on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from wumpus.plugins.proofs.premises import Atom, Premise
from wumpus.plugins.reasoning.evidence import Evidence

Rule: TypeAlias = Literal[
    "evidence", "last suspect", "full", "accounted for", "supposed", "contradiction", "cases",
    "no layout", "off the bearing",
]  # fmt: skip

BEEN_THERE = ("visit", "sight", "barren", "none")
"""Evidence of absence that is too plain to need a step of its own."""


class Finding:
    """That an ``atom`` ``holds`` or not, by a ``rule``, from ``premises`` and earlier ``needs``.

    One by plain ``evidence`` lists every piece that would do. One by contradiction keeps the
    ``conflict`` to which the opposite led. ``basis`` is all that it rests on, itself included.
    """

    def __init__(
        self,
        atom: Atom,
        holds: bool,
        rule: Rule,
        premises: Sequence[Premise] = (),
        needs: Sequence[Finding] = (),
        evidence: Sequence[Evidence] = (),
        conflict: Conflict | None = None,
    ) -> None:
        self.atom = atom
        self.holds = holds
        self.rule = rule
        self.premises = premises
        self.needs = needs
        self.evidence = evidence
        self.conflict = conflict
        self.is_plain = any(piece.how in BEEN_THERE for piece in evidence)
        self.is_supposed: bool = rule == "supposed" or any(need.is_supposed for need in needs)
        own = () if self.is_plain else (self, *map(id, premises))
        self.basis: frozenset[object] = frozenset(own).union(*(need.basis for need in needs))


class Conflict(NamedTuple):
    """Premises that cannot be met, given some findings: ``too few`` options, or ``too many``."""

    fault: Literal["too few", "too many", "cases"]
    premises: Sequence[Premise]
    needs: Sequence[Finding]


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """List some findings and all that they need, each after its needs."""
    done: dict[Finding, None] = {}
    waiting = [(finding, False) for finding in reversed(list(findings))]
    while waiting:
        finding, is_ready = waiting.pop()
        if is_ready:
            done.setdefault(finding)
        elif finding not in done:
            waiting += [(finding, True), *((need, False) for need in reversed(finding.needs))]
    return list(done)
