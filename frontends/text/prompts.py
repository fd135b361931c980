"""The prompt for each moment: a question, a missing argument, the verbs, or the ways on."""

from wumpus.core import either
from wumpus.play.presenter import actions, typed
from wumpus.play.presenter.controller import PlayController


def prompt(play: PlayController) -> str:
    """Return what stands before the player's next line."""
    builder = play.builder
    if play.question:
        words = (choice.words[-1] for choice in play.question.choices if choice.words)
        return f"{play.question.text} ({either(words)})"
    if not play.playing:
        return "Play on? >"
    if builder.is_asking and builder.param:
        if builder.param.kind == "word":
            return f"{builder.prompt} ({', '.join(builder.choices())})"
        return builder.prompt
    useless = set(play.frame.verbs) - set(play.useful_verbs)
    words_offered = [word for word in typed.grammar_of(play).menu() if word not in useless]
    if play.back_to is not None:
        words_offered.append("back")
    return f"{', '.join(words_offered)} >"


def ways_on(play: PlayController) -> str:
    """Say what to type for each of the buttons that the window and the page show after a game."""
    ways = []
    for offer in actions.offers(play, "ways on", "looking back"):
        label = offer.label.lower()
        ways.append(offer.word if label == offer.word else f"{offer.word} ({label})")
    return f"Type {either([*ways, 'exit'])}."
