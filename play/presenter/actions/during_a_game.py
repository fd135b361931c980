"""The actions that help with the game in hand: walking, hints, logic and marks."""

from functools import partial

from wumpus.core import BadSentence, Place, Presentation, Refused, claims, either
from wumpus.play.presenter import logic_queries
from wumpus.play.presenter.actions.action import Action, ActionButton, is_coached, show
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.explore import exploration, is_worth_offering
from wumpus.play.presenter.hints import ShownHint
from wumpus.play.presenter.notebook import ASSISTANCE
from wumpus.play.presenter.responses import (
    Document,
    Notice,
    Response,
    Show,
    Walk,
)
from wumpus.play.words import wording
from wumpus.play.words.grammar import split_place


def _hint(play: PlayController, text: str) -> Response:
    if not (play.playing and play.shown.coached):
        return Notice(play.hint().note or "The game is over, so there is nothing to hint at.")
    place, rest = split_place(text, play.frame.at)
    if place is not None and not rest:
        play.hint_about(place)
    elif text.lower() == "all":
        play.show_hint(ShownHint("table"))
    elif not text:
        play.hint_further()
    else:
        raise Refused(f"try `hint`, `hint all` or `hint {_example_place(play)}`")
    return Show("hint")


def _press_hint(play: PlayController) -> Response:
    play.press_hint()
    return Show("hint") if play.hinting else None


def _hint_label(play: PlayController) -> str:
    return play.hint_label if play.playing else ""


def _kb(play: PlayController, _: str) -> Document:
    return logic_queries.sentences(play.knowledge_base())


def _ask(play: PlayController, text: str) -> Document:
    knowledge = play.session.knowledge_base()
    if not text:
        symbol = "_".join([*play.session.claims.dangers[:1], *_example_place(play).split(",")])
        raise Refused(f"give a sentence, as in `ask ~{symbol}`. `kb` shows those that are known")
    try:
        document = logic_queries.answer(knowledge, text)
    except BadSentence as fault:
        return logic_queries.explained(fault)
    play.note_aid()
    return document


def _go(play: PlayController, text: str) -> Response:
    if not any(walk.verb in play.frame.verbs for walk in play.session.claims.of(claims.Walks)):
        raise Refused("you cannot travel just now")
    place, rest = split_place(text, play.frame.at)
    if place is None or rest:
        noun = play.shown.display.place
        raise Refused(f"name a {noun} that you know, as in `go {_example_place(play)}`")
    return play.travel(place)


def _explore(play: PlayController, _: str) -> Walk:
    if not play.playing:
        raise Refused("the game is over, and the map shows all of it")
    play.cancel()
    return Walk(exploration(play.session))


def _explore_label(play: PlayController) -> str:
    can_walk = any(walk.verb in play.frame.verbs for walk in play.session.claims.of(claims.Walks))
    return "Explore" if can_walk and is_worth_offering(play.session) else ""


def _mark(play: PlayController, text: str) -> Notice:
    return play.mark(*_place_to_mark(play, text))


def _unmark(play: PlayController, text: str) -> Notice:
    place, _ = _place_to_mark(play, text)
    return play.mark(place, "")


def _place_to_mark(play: PlayController, text: str) -> tuple[Place, str]:
    place, rest = split_place(text, play.frame.at)
    if place is None:
        noun = play.shown.display.place
        raise Refused(f"name a {noun}, as in `mark {_example_place(play)} pit?`")
    return place, rest


def _example_place(play: PlayController) -> str:
    here = play.frame.at
    return wording.typed_place(next(iter(play.knowledge.exits(here)), here))


def _mark_label(play: PlayController) -> str:
    may_pause = not (play.session.has_agent or play.shown.controls.real_time)
    return "Mark" if play.playing and may_pause else ""


def _assist(play: PlayController, text: str) -> Notice:
    preferences = play.preferences
    if not text:
        remark = f"To change it, type assist {either(ASSISTANCE)}."
    elif level := next((level for level in ASSISTANCE if level.startswith(text.lower())), None):
        fault = preferences.choose_assistance(level)
        remark = f"It will not be remembered: {fault}" if fault else ""
    else:
        raise Refused(f"try assist {either(ASSISTANCE)}")
    now = preferences.assistance
    return Notice(f"Assistance: {now}. {ASSISTANCE[now]} {remark}".strip())


def _next_assistance(play: PlayController) -> Notice:
    levels = list(ASSISTANCE)
    return _assist(play, levels[(levels.index(play.preferences.assistance) + 1) % len(levels)])


def _assist_label(play: PlayController) -> str:
    return f"Assist: {play.preferences.assistance}" if play.playing else ""


def _seed(play: PlayController, _: str) -> Document:
    return Document("", [play.session.seed_line()], verbatim=True)


def _has_proofs(shown: Presentation) -> bool:
    return shown.coached and not shown.controls.real_time


DURING_A_GAME = [
    Action("map", "Draw what you have learnt so far.", partial(show, "map")),
    Action("look", "Say again where you are.", partial(show, "look")),
    Action(
        "explore",
        "Visit each place that needs no thought, and stop at any news. It is no hint.",
        _explore,
        ActionButton("tools", "e", _explore_label),
        applies=is_coached,
    ),
    Action(
        "hint",
        "Where to look. Ask again for the idea, and again for the proof and what to play. "
        "`hint all` gives every chance, and `hint PLACE` explains one place.",
        _hint,
        ActionButton("tools", "h", _hint_label, _press_hint),
        applies=is_coached,
    ),
    Action(
        "kb",
        "List what you know as sentences of logic. It is a hint.",
        _kb,
        ActionButton("logic", "k", lambda _play: "Logic"),
        applies=_has_proofs,
    ),
    Action(
        "ask",
        "Ask whether it follows from them. Add `by resolution`, `by dpll` or `by models`.",
        _ask,
        argument="SENTENCE",
        applies=_has_proofs,
    ),
    Action(
        "go",
        "Travel there by what is proved safe, and stop at any news.",
        _go,
        argument="PLACE",
        synonyms=("go to",),
        applies=is_coached,
    ),
    Action(
        "assist",
        "Let the map show none of the reasoning, what is proved, or the odds.",
        _assist,
        ActionButton("tools", "f4", _assist_label, _next_assistance),
        applies=is_coached,
    ),
    Action(
        "mark",
        "Write on your map.",
        _mark,
        ActionButton("tools", "x", _mark_label, PlayController.ask_for_mark),
        argument="PLACE NOTE",
    ),
    Action("unmark", "Rub a mark out.", _unmark, argument="PLACE"),
    Action("seed", "Print the command line that deals this game again.", _seed),
]
