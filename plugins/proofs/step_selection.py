"""The outline of a proof: which findings get a step, what each cites, and the idea in it.

Putting the steps into words is left to `steps`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from wumpus.core import Place
from wumpus.plugins.proofs.findings import Finding, in_order
from wumpus.plugins.proofs.premises import Premise, other_warnings
from wumpus.plugins.proofs.vocabulary import (
    MOST_NAMED,
    Vocabulary,
)
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Evidence

# The evidence of absence that is plainest comes first, each with the idea that it uses.
_IDEAS = {
    "none": "none",
    "sight": "seen",
    "visit": "seen",
    "barren": "seen",
    "gone": "seen",
    "miss": "miss",
    "percept": "quiet",
    "apart": "apart",
    "began": "apart",
    "unreached": "moved",
}
_PLAINEST = list(_IDEAS)
UNSENSED = ("quiet", "sorting")
"""The ideas of a step that says only that a warning was missing next door."""


class ProofOutline:
    """One proof of some ``goals``. ``findings`` are those that get a step, in order.

    ``grounds`` are proved too, for the sake of a conclusion that is no one finding.
    """

    def __init__(
        self, beliefs: Beliefs, goals: Sequence[Finding], grounds: Sequence[Finding] = ()
    ) -> None:
        self._beliefs = beliefs
        self._words = Vocabulary(beliefs)
        self.goals = goals
        self.findings = with_steps([*grounds, *goals])
        self._picked: dict[Finding, Evidence] = {}
        self._ideas: dict[Finding, str] = {}
        self._uses = Counter(piece.at for finding in self.findings for piece in finding.evidence)

    def groups(self, findings: Sequence[Finding] | None = None) -> list[list[Finding]]:
        """Group the findings that are said together. A kind that is not there needs no word."""
        groups: dict[object, list[Finding]] = {}
        if findings is None:
            findings = self.findings
        for finding in findings:
            key: object = finding
            kind, place = finding.atom
            is_goal = finding in self.goals
            if finding.rule in ("full", "accounted for", "last suspect") and not is_goal:
                key = (finding.rule, kind, *finding.premises, *finding.needs)
            elif finding.evidence:
                evidence, idea = self.evidence(finding), self.idea(finding)
                if idea in ("seen", "miss") or (idea in UNSENSED and is_goal):
                    key = (evidence.how, evidence.at, place)
                elif evidence.how == "percept":
                    key = (evidence, kind, is_goal)
                elif idea == "none" and self._beliefs.of[kind].lost_on is None:
                    continue
            groups.setdefault(key, []).append(finding)
        return list(groups.values())

    def evidence(self, finding: Finding) -> Evidence:
        """Pick the plainest evidence for a finding, and then the place that serves most steps."""
        if len(finding.evidence) == 1:
            return finding.evidence[0]
        if finding not in self._picked:
            self._picked[finding] = self._pick_evidence(finding)
        return self._picked[finding]

    def _pick_evidence(self, finding: Finding) -> Evidence:
        near = self._beliefs.known_map.exits(finding.atom[1])

        def merit(piece: Evidence) -> tuple[int, bool, int, int]:
            plainness = _PLAINEST.index(piece.how) if piece.how in _IDEAS else len(_IDEAS)
            nearness = near.index(piece.at) if piece.at in near else len(near)
            needs_sorting = bool(other_warnings(self._beliefs, piece))
            return plainness, needs_sorting, -self._uses[piece.at], nearness

        return min(finding.evidence, key=merit)

    def places(self, finding: Finding) -> Iterator[Place]:
        """Yield the places where a step's evidence was sensed."""
        for each in (finding, *_folded(finding)):
            if each.evidence and (each is finding or not each.is_plain):
                evidence = self.evidence(each)
                if evidence.at is not None:
                    yield evidence.at
                elif _IDEAS.get(evidence.how) in ("seen", "miss"):
                    yield each.atom[1]
            for premise in each.premises:
                if premise.evidence.at is not None:
                    yield premise.evidence.at
                elif len(premise.options) == 1:
                    yield premise.atoms[0][1]

    def idea(self, finding: Finding) -> str:
        """Return the id of the idea that a step uses."""
        if finding not in self._ideas:
            self._ideas[finding] = self._find_idea(finding)
        return self._ideas[finding]

    def _find_idea(self, finding: Finding) -> str:
        kind = finding.atom[0]
        if finding.evidence:
            return self._idea_of(self.evidence(finding), kind)
        if finding.rule in ("contradiction", "cases", "no layout"):
            return "contradiction" if finding.rule == "contradiction" else "cases"
        if any(self._words.is_after_a_loss(p.evidence, kind) for p in finding.premises):
            return "afresh"
        first = finding.premises[0]
        if overlapping(finding):
            return "overlap"
        if first.evidence.how == "number":
            return "only-one" if first.most == 1 else "counting"
        if first.evidence.how == "percept":
            return "reading" if self._words.reading(first.evidence.by) else "elimination"
        ideas = {"apart": "apart", "told": "clue", "reached": "moved", "earlier": "moved"}
        return ideas.get(first.evidence.how, "seen" if len(first.options) == 1 else "elimination")

    def _idea_of(self, evidence: Evidence, kind: str) -> str:
        if evidence.how == "percept":
            if self._words.is_after_a_loss(evidence, kind):
                return "afresh"
            if evidence.value is not None:
                return "reading"
            if self._words.reach(evidence.by) > 1:
                return "distance"
            if other_warnings(self._beliefs, evidence):
                return "sorting"
        return _IDEAS.get(evidence.how, "moved")


def overlapping(finding: Finding) -> list[Premise]:
    """Return the other warnings of a lone thing that take suspects from a last suspect's own."""
    if finding.rule != "last suspect":
        return []
    if finding.premises[0].evidence.how == "number" or finding.premises[0].given:
        return []
    return list(dict.fromkeys(n.premises[1] for n in finding.needs if _is_elsewhere(n, finding)))


def _is_elsewhere(need: Finding, finding: Finding) -> bool:
    """Say whether a suspect is out because one other warning points at the only one there is."""
    if need.rule != "accounted for" or need.atom[0] != finding.atom[0]:
        return False
    limit = need.premises[0]
    return limit.evidence.how == "number" and limit.most == 1


def _folded(finding: Finding) -> list[Finding]:
    """Return what a step needs, and covers in its own words."""
    if overlapping(finding):
        return [need for need in finding.needs if _is_elsewhere(need, finding)]
    if finding.rule == "last suspect" and len(finding.needs) > MOST_NAMED:
        return [need for need in finding.needs if need.evidence]
    return []


def cited(finding: Finding) -> list[Finding]:
    """Return what a step needs, and leaves to steps before it."""
    folded = _folded(finding)
    needs = list(finding.needs)
    if others := overlapping(finding):
        kind = finding.atom[0]
        needs = [n for n in needs if n.atom[0] != kind or all(n.atom in w.atoms for w in others)]
    needs += [need for each in folded for need in each.needs]
    return [need for need in dict.fromkeys(needs) if not need.is_plain and need not in folded]


def with_steps(goals: Sequence[Finding]) -> list[Finding]:
    """List some goals, and what they need a step for, each after its needs."""
    if not any(goal.needs for goal in goals):
        return list(dict.fromkeys(goals))
    everything = in_order(goals)
    needed = set(goals)
    for finding in reversed(everything):
        if finding in needed:
            needed.update(cited(finding))
    return [finding for finding in everything if finding in needed]
