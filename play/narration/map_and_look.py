"""Answer the words that only ask for the map or a look round."""

from wumpus.core import Session
from wumpus.play.narration import pages
from wumpus.play.narration.narrator import Narrator
from wumpus.play.presenter.notebook import Notebook


def answer_map_or_look(word: str, session: Session, narrator: Narrator) -> None:
    """Answer ``map`` or ``look``."""
    if word == "look":
        narrator.situation()
        return
    narrator.map(session.reveal())
    if session.frames[-1].status == "playing":
        notebook = Notebook(narrator.shown, session.claims, session.frames)
        pages.margin(narrator.out, notebook, session.knowledge)
