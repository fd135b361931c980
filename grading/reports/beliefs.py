"""Show a student where their agent first believed too much, and where too little."""

import itertools
from collections.abc import Callable, Iterator

import attrs
from msgspec.structs import replace

from wumpus.core import Explanation, Game, Knowledge, place_name
from wumpus.grading.reports.tables import so_many
from wumpus.grading.tournament.beliefs import BeliefTally, JudgedBelief
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Note
from wumpus.play.maps.svg import SvgMap
from wumpus.play.presenter.hints import proof_notes
from wumpus.play.words.markup import Element, element
from wumpus.play.words.wording import percentage

MEANING = (
    "After each action, beliefs() was held against what could be known. A 0 or 1 that was not "
    "proved is unsound. One that was proved, and not stated, is missed. Each counts in every turn."
)


@attrs.frozen
class ShownMistake:
    """A mistake in a ``world``, with the ``svg`` of what had been seen, and the proof in words."""

    title: str
    world: int
    turn: int
    svg: str
    words: list[Element]

    def when(self, world_title: str) -> str:
        """Say in which game and turn it was made."""
        moment = f"after {so_many(self.turn, 'action')}" if self.turn else "at the start"
        return f"In {world_title}, {moment}"


def first_mistakes(tally: BeliefTally, deal: Callable[[int], Game]) -> Iterator[ShownMistake]:
    """Yield the first unsound belief and the first missed proof, in worlds that ``deal`` begins."""
    for title, belief in (
        ("The first unsound belief", tally.first_unsound),
        ("The first missed proof", tally.first_missed),
    ):
        if belief:
            yield _shown(title, belief, deal(belief.world))


def _shown(title: str, belief: JudgedBelief, game: Game) -> ShownMistake:
    reasoner = game.level.reasoner()
    frames = [game.frame]
    reasoner.learn(game.frame)
    for command in belief.commands:
        frames.append(game.step(command))
        reasoner.learn(game.frame, command)
    explanation = reasoner.explain(belief.at, belief.kind)
    presentation = game.level.presentation
    notes = dict(proof_notes(explanation))
    if belief.chance not in (0, 1):
        note = notes.get(belief.at, Note())
        notes[belief.at] = replace(note, odds={belief.kind: belief.chance})
    svg = SvgMap().draw(Chart(presentation, Knowledge(frames), notes=notes), frames)
    words = [element("p.strong", verdict_on(belief)), *_argument(explanation)]
    return ShownMistake(title, belief.world, len(belief.commands), svg, words)


def verdict_on(belief: JudgedBelief) -> str:
    """Say what is wrong with an unsound belief or a missed proof."""
    subject = f"{belief.kind} in {place_name(belief.at)}"
    if belief.stated is None:
        said = f"Your agent said nothing of {subject}"
    else:
        said = f"Your agent gave {percentage(belief.stated)} for {subject}"
    if belief.chance in (0, 1):
        truth = "one is there" if belief.chance else "there is none"
        return f"{said}, but it could be proved that {truth}."
    return f"{said}, but that was not proved. The chance was {percentage(belief.chance)}."


def _argument(explanation: Explanation) -> Iterator[Element]:
    """The rows of a table are indented, and keep their spacing."""
    for is_table, lines in itertools.groupby(explanation.lines, lambda line: line.startswith("  ")):
        if is_table:
            yield element("pre", "\n".join(lines))
        else:
            yield from (element("p.account", line) for line in lines)
