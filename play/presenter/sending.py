"""Send commands for a player who is not there in real time, and wait on their behalf."""

from collections.abc import Iterable, Iterator

from wumpus.core import Command, Frame, Refused, Session

# A pack whose mode never ends must not hang the game.
_MOST_REPEATS = 2000


def send_all(session: Session, commands: Iterable[Command]) -> Iterator[tuple[Command, Frame]]:
    """Play commands until the game ends, and sit out each mode that needs no player."""
    yield from _play_meanwhile_commands(session)
    for command in commands:
        frame = session.send(command)
        yield command, frame
        yield from _play_meanwhile_commands(session)
        if session.frames[-1].status != "playing":
            return


def _play_meanwhile_commands(session: Session) -> Iterator[tuple[Command, Frame]]:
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
