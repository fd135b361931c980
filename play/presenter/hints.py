"""A hint in steps: where to look, the idea, the proof with the advice, and the whole table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from wumpus.core import Explanation, Hint, Knowledge, Place, Presentation, place_name
from wumpus.play.maps.notes import Note, Notes, ProofMark
from wumpus.play.presenter.place_remarks import Tone, by_interest, caveat, chances
from wumpus.play.words import wording

HintStep: TypeAlias = Literal["places", "idea", "proof", "table"]

_PLACES_HINTED = 6
_WHAT_IT_GIVES: dict[HintStep, str] = {
    "places": "where to look",
    "idea": "the idea",
    "proof": "the proof",
    "table": "all the odds",
}


class ShownHint(NamedTuple):
    """A hint as far as it has been asked for. It may be ``about`` a place that the player named."""

    step: HintStep
    explanation: Explanation | None = None
    about: Place | None = None

    def further(self) -> "ShownHint":
        """Return the step after this one. There is none after the table."""
        explanation = self.explanation
        if self.step == "places" and explanation and explanation.idea:
            return self._replace(step="idea")
        if self.step in ("places", "idea"):
            return self._replace(step="proof")
        return ShownHint("table")

    def shares_place_with(self, other: Explanation | None) -> bool:
        return bool(self.explanation and other and self.explanation.at == other.at)

    @property
    def label(self) -> str:
        """What the button that asks for more says."""
        if self.step == "table":
            return "Hide hint"
        return _WHAT_IT_GIVES[self.further().step].capitalize()


def first_step(explanation: Explanation | None) -> ShownHint:
    """Return the least that can be said of the way on, which an ``explanation`` may be behind."""
    if explanation is None:
        return ShownHint("proof")
    first = ShownHint("places", explanation)
    return first if explanation.places else first.further()


class HintRow(NamedTuple):
    """What a hint says of one place."""

    place: Place
    headline: str
    reason: str
    tone: Tone


class HintSection(NamedTuple):
    """A hint in words. Its ``lines`` come before its ``advice``, and ``more`` says what is next.

    A line that begins with two spaces is a row of a table, and is laid out already. The last
    step has the ``rows`` of most interest, out of so many ``places``. The advice has a ``tone``.
    """

    title: str
    advice: str = ""
    caveat: str = ""
    rows: Sequence[HintRow] = ()
    places: int = 0
    lines: Sequence[str] = ()
    more: str = ""
    tone: Tone = "good"

    def left_out(self, listed: int) -> str:
        """Say how many places there was no room for."""
        more = self.places - listed
        return f"And {more} more, on the map." if more > 0 else ""


def hint_section(
    shown: Presentation,
    hint: Hint,
    asked: ShownHint,
    knowledge: Knowledge,
    focus: Place | None = None,
) -> HintSection:
    """Put a hint into words. Its table leads with the ``focus``."""
    if asked.step == "table":
        places = sorted(by_interest(hint, knowledge), key=lambda place: place != focus)
        rows = [_row(shown, hint, place) for place in places[:_PLACES_HINTED]]
        note = caveat(shown, hint)
        title = "Hint: an estimate" if note and not hint.exact else "Hint"
        advice, tone = advice_text(hint), advice_tone(hint)
        return HintSection(title, advice, note, rows, len(places), tone=tone)
    explanation = asked.explanation
    if asked.about is not None:
        return _about_place(shown, hint, asked.about, explanation)
    title = f"Hint: {_WHAT_IT_GIVES[asked.step]}" if explanation else "Hint"
    more = f"Ask again for {_WHAT_IT_GIVES[asked.further().step]}."
    if explanation is None or asked.step == "proof":
        lines = explanation.lines if explanation else ()
        advice = _advice_after(hint, explanation) if explanation else advice_text(hint)
        return HintSection(title, advice, lines=lines, more=more)
    lines = ()
    if explanation.places:
        names = wording.listing(map(place_name, sorted(explanation.places)))
        lines += (f"Look at what you sensed in {names}.",)
    if asked.step == "idea" and (idea := explanation.idea):
        lines += (f"{wording.sentence(idea.name)} {idea.lesson}",)
    return HintSection(title, lines=lines, more=more)


def advice_text(hint: Hint) -> str:
    """Write what to play, and why."""
    if hint.best is None:
        return hint.advice
    return f"{hint.advice} Next: {hint.best.command}.".strip()


def _advice_after(hint: Hint, explanation: Explanation) -> str:
    """Write what to play. The reason for a safe step would only repeat its proof."""
    if hint.best is None or hint.best.aim != "explore":
        return advice_text(hint)
    if hint.best.command.args == (explanation.at,):
        return f"Next: {hint.best.command}."
    return f"Go to {place_name(explanation.at)}. Next: {hint.best.command}."


def advice_tone(hint: Hint) -> Tone:
    return "good" if hint.best is None or hint.best.leads_on else "notice"


def _about_place(
    shown: Presentation, hint: Hint, place: Place, explanation: Explanation | None
) -> HintSection:
    if explanation is None:
        return HintSection("Hint", rows=[_row(shown, hint, place)])
    known = replace(hint, risks={place: explanation.chances}, reasons={})
    headline = _row(shown, known, place).headline
    return HintSection("Hint", caveat=caveat(shown, known), lines=[headline, *explanation.lines])


def _row(shown: Presentation, hint: Hint, place: Place) -> HintRow:
    risks = hint.risks[place]
    reason = hint.reasons.get(place, "")
    if odds := chances(shown, risks):
        tone: Tone = "bad" if 1 in risks.values() else "notice"
        return HintRow(place, f"{place_name(place)}: {odds}", reason, tone)
    verdict = "safe" if hint.complete else "nothing known"
    return HintRow(place, f"{place_name(place)}: {verdict}", reason, "good")


def proof_notes(explanation: Explanation) -> Notes:
    """Return the notes that draw an explanation on a map."""
    return with_hint_drawn({}, ShownHint("proof", explanation))


def with_hint_drawn(notes: Notes, asked: ShownHint) -> Notes:
    """Light the places to look at, and with the proof put each of its steps on the map."""
    explanation = asked.explanation
    drawn = dict(notes)
    if explanation is None:
        return notes
    for place in explanation.places:
        drawn[place] = replace(drawn.get(place, Note()), lit=True)
    if asked.step != "proof":
        return drawn
    for step in explanation.proof:
        if step.line:
            note = drawn.get(step.at, Note())
            deduction = ProofMark(step.line, step.kind, step.holds, step.places)
            drawn[step.at] = replace(note, proof=(*note.proof, deduction))
    return drawn
