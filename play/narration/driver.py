"""What typed play does with a session, with prompts or without: macros, waiting, and asides."""

from collections.abc import Iterable, Iterator

from wumpus.core import Command, Frame, Refused, Session
from wumpus.play.narration import pages
from wumpus.play.narration.narrator import Narrator
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.words.spans import Span

# A pack whose mode never ends must not hang the game.
_MOST_REPEATS = 2000


def perform(session: Session, commands: Iterable[Command]) -> Iterator[tuple[Command, Frame]]:
    """Play commands until the game ends, and sit out each mode that needs no player."""
    yield from _sit_out(session)
    for command in commands:
        frame = session.send(command)
        yield command, frame
        yield from _sit_out(session)
        if session.frames[-1].status != "playing":
            return


def _sit_out(session: Session) -> Iterator[tuple[Command, Frame]]:
    for _ in range(_MOST_REPEATS):
        filler = session.presentation.controls.meanwhile.get(str(session.frames[-1].get("mode")))
        if filler is None:
            return
        try:
            command = Command.of(filler)
            frame = session.send(command)
        except Refused:
            return  # The player is asked, as if the pack had named no such command.
        yield command, frame


def answer_aside(word: str, session: Session, narrator: Narrator) -> None:
    """Answer ``help``, ``map``, ``look``, ``hint`` or ``seed``."""
    out, shown = narrator.out, narrator.shown
    match word:
        case "help":
            pages.help_page(out, shown, session.frames[-1])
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
