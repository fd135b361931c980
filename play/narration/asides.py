"""Answer the words that only ask: for help, the map, a look round, a hint or the seed."""

from wumpus.core import Session
from wumpus.play.narration import pages
from wumpus.play.narration.narrator import Narrator
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.words.grammar import ASIDES
from wumpus.play.words.spans import Span


def answer_aside(word: str, session: Session, narrator: Narrator) -> None:
    """Answer one of the grammar's `ASIDES`. The help lists those alone."""
    out, shown = narrator.out, narrator.shown
    match word:
        case "help":
            pages.help_page(out, shown, session.frames[-1], only=ASIDES)
        case "map":
            narrator.map(session.reveal())
            if session.frames[-1].status == "playing":
                notebook = Notebook(shown, session.claims, session.frames)
                pages.margin(out, notebook, session.knowledge)
        case "look":
            narrator.situation()
        case "hint":
            pages.hint_table(out, shown, session.hint(), session.knowledge)
        case "seed":
            out.draw([[Span(session.seed_line())]])
