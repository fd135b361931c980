"""The set pieces: the summary of a game, the coach's table, and the help."""

from collections.abc import Sequence

from wumpus.core import Frame, Hint, Knowledge, Place, Presentation, place_name, usage
from wumpus.play.narration.narrator import Narrator
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter import actions
from wumpus.play.presenter.aftermath import Aftermath
from wumpus.play.presenter.hints import advice_text, advice_tone, hint_section
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.panel import outcome_of
from wumpus.play.presenter.place_remarks import by_interest, caveat
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.presenter.responses import Document, Notice, Share
from wumpus.play.words import wording
from wumpus.play.words.spans import BAD, BOLD, DIM, GOOD, NOTICE, Line, Span, cells, columns

_WIDEST_FORM = 26
_MOST_REASONS = 6
_KINDS_ALWAYS_SHOWN = 3


def summary(
    out: TextOutput,
    shown: Presentation,
    frame: Frame,
    *,
    seconds: float | None = None,
    world: Knowledge | None = None,
    after: Aftermath | None = None,
) -> None:
    """Give a game's result and its score. With the ``world``, a loss discloses its secrets."""
    outcome = outcome_of(shown, frame, world, after or Aftermath())
    out.heading(outcome.headline, {"won": GOOD, "lost": BAD}.get(outcome.status, ""))
    facts = list(outcome.facts)
    if seconds is not None:
        facts.insert(1, ("Time", wording.duration(seconds)))
    if shown.level_count > 1 or shown.ladder:
        facts.insert(0, (wording.level_noun(shown).capitalize(), str(shown.level)))
    out.show(Span(" · ".join(f"{name} {value}" for name, value in facts)))
    for line in outcome.disclosures:
        out.say(Span(line))
    if outcome.aid:
        out.show(Span(outcome.aid, NOTICE))
    rows = [[[Span(name, DIM)], [Span(points, DIM)]] for name, points in outcome.terms]
    rows.append([[Span(text, BOLD)] for text in outcome.score])
    out.draw(columns(rows, "<>"))
    out.gap()


def verdict(out: TextOutput, after: Aftermath, *, standing: bool) -> None:
    """Give the review's word on a game, the player's ``standing``, and any line to share."""
    if after.verdict:
        out.say(Span(after.verdict, BOLD))
    if after.why:
        out.say(Span(after.why))
    if after.medal:
        out.show(Span(f"Medal: {after.medal}. ", f"{BOLD} {GOOD}"), Span(after.medal_text, DIM))
    if after.standing and standing:
        out.show(Span(after.standing, DIM))
    if after.share:
        out.gap()
        out.show(Span("To share, with no spoilers:", DIM))
        out.draw([[Span(after.share), Span("" if out.is_ascii else f" {after.squares}")]])
    out.gap()


def text_response(out: TextOutput, response: Notice | Document | Share) -> None:
    """Give a response that is only words."""
    match response:
        case Notice(text):
            out.show(Span(text))
        case Document(_, paragraphs, verbatim=True):
            out.draw([Span(line)] for line in paragraphs)
        case Document(_, paragraphs):
            for paragraph in paragraphs:
                out.show(Span(paragraph))
        case Share(text):
            out.draw([[Span(text)]])


def margin(out: TextOutput, notebook: Notebook, knowledge: Knowledge) -> None:
    """Say under a map how many dangers there are, and why some of it is old."""
    if counts := notebook.census():
        out.show(Span("  Dangers: ", DIM), Span(f"{wording.listing(counts.values())}."), hang=4)
    for change in notebook.why_out_of_date(knowledge):
        out.show(Span(f"  {change}", NOTICE), hang=4)
    out.gap()


def hint_table(
    out: TextOutput, shown: Presentation, hint: Hint, knowledge: Knowledge | None = None
) -> None:
    """Show the chance of each danger in each place that the coach speaks of, and why."""
    kinds = list(dict.fromkeys(kind for chances in hint.risks.values() for kind in chances))
    if len(kinds) > _KINDS_ALWAYS_SHOWN:
        kinds = [kind for kind in kinds if any(row.get(kind) for row in hint.risks.values())]
    heads = [shown.display.place, *(shown.look(kind).name for kind in kinds), ""]
    rows: list[list[Line]] = [[[Span(head.capitalize(), DIM)] for head in heads]]
    for place, chances in hint.risks.items():
        risks = [chances.get(kind, 0) for kind in kinds]
        verdict = "safe" if hint.complete and not any(risks) else ""
        figures = [[Span(wording.percentage(risk), _colour_of(risk))] for risk in risks]
        rows.append([[Span(place_name(place), BOLD)], *figures, [Span(verdict, GOOD)]])
    if hint.risks:
        out.draw(columns(rows, ">" * (len(kinds) + 1) + "<"))
    places = by_interest(hint, knowledge) if knowledge else list(hint.risks)
    explained = [place for place in places if hint.reasons.get(place)]
    for place in sorted(explained[:_MOST_REASONS], key=list(hint.risks).index):
        _reason(out, place, hint.reasons[place])
    if rest := explained[_MOST_REASONS:]:
        example = wording.typed_place(rest[0])
        out.show(Span(f"  For any other {shown.display.place}, ask as in: hint {example}", DIM))
    if advice := advice_text(hint):
        out.show(Span(advice, GOOD if advice_tone(hint) == "good" else NOTICE))
    if note := caveat(shown, hint):
        out.show(Span(note))


def hint_page(out: TextOutput, game: PlayOrReplay, narrator: Narrator | None) -> None:
    """Give as much of a hint as has been asked for. A ``narrator`` draws it on the map."""
    asked = game.shown_hint
    hint = game.hint()
    if asked is None or asked.step == "table":
        hint_table(out, game.shown, hint, game.knowledge)
        return
    if narrator and asked.step != "idea" and asked.explanation and asked.explanation.places:
        narrator.hinted_map(game.notes())
    section = hint_section(game.shown, hint, asked, game.knowledge)
    for line in section.lines:
        if line.startswith("  "):
            out.draw([[Span(line)]])
        else:
            out.show(Span(line), hang=3 if line[:1].isdigit() else 0)
    for row in section.rows:
        out.show(Span(f"{row.headline}. ", BOLD), Span(row.reason))
    if section.advice:
        out.show(Span(section.advice, GOOD))
    if section.caveat:
        out.show(Span(section.caveat))
    if section.more:
        shortcut = "" if asked.step == "proof" else " For all the odds at once, type hint all."
        out.show(Span(section.more + shortcut, DIM))


def _reason(out: TextOutput, place: Place, reason: str) -> None:
    name = f"  {place_name(place)}: "
    out.show(Span(name, BOLD), Span(reason), hang=len(name))


def help_page(out: TextOutput, shown: Presentation, frame: Frame, only: Sequence[str] = ()) -> None:
    """Teach the game in the pack's words, then its commands, and all or ``only`` some actions."""
    out.heading(f"How to play {shown.title}")
    for paragraph in filter(None, (shown.help or shown.intro).splitlines()):
        out.show(Span(paragraph))
        out.gap()
    commands = _pack_commands(shown, frame)
    asides = {
        f"{action.word} {action.argument}".strip(): action.help
        for action in actions.ACTIONS
        if action.help and action.applies(shown) and (not only or action.word in only)
    }
    width = min(_WIDEST_FORM, max(map(cells, (*commands, *asides))))
    for table in (commands, asides):
        for form, effect in table.items():
            out.show(Span(f"  {form.ljust(width)}  ", BOLD), Span(effect), hang=width + 4)
        out.gap()


def _pack_commands(shown: Presentation, frame: Frame) -> dict[str, str]:
    controls = shown.controls
    rows = {
        key: f"Short for: {', then '.join(to)}."
        for key, to in controls.typed.items()
        if not isinstance(to, str) and to
    }
    for name, verb in shown.verbs.items():
        shortcuts = [key for key, to in controls.typed.items() if to == name]
        notes = [verb.help]
        if name in controls.choose:
            alone = "number" if isinstance(frame.at, int) else "position"
            notes.append(f"Or just type the {shown.display.place}'s {alone}.")
        if name in controls.alone:
            notes.append(f"Alone, it means {controls.alone[name]}.")
        rows[", ".join([*shortcuts, usage(name, verb.params)])] = " ".join(filter(None, notes))
    for key, to in controls.typed.items():
        if isinstance(to, str) and to not in shown.verbs:
            rows[key] = f"Short for: {to}."
    return rows


def _colour_of(risk: float) -> str:
    if risk == 0:
        return GOOD
    return BAD if risk >= 0.5 else NOTICE
