"""A frontend knows no rule and no pack: it shows frames, and sends commands."""

import sys

from wumpus.core import Command, Frame, Frontend, Log, Refused, Session, place_name, printable


class Ticker(Frontend):
    """Prints one line for each turn, and reads one command from each line."""

    def play(self, session: Session) -> None:
        _show(session.frames[-1])
        session.bus.on(Frame, _show)
        if session.has_agent:
            while session.frames[-1].status == "playing":
                session.agent_step()
            return
        for line in sys.stdin:
            try:
                session.send(Command.of(line))
            except Refused as refusal:
                print(printable(refusal), flush=True)

    def replay(self, log: Log) -> None:
        for record in log.records():
            _show(record.frame)


def _show(frame: Frame) -> None:
    news = [f"({percept})" for percept in frame.percepts]
    news += [event.text for event in frame.events if event.text]
    line = f"{frame.turn} | {frame.status} at {place_name(frame.at)} | {' '.join(news)}"
    # The pack may be a stranger's, and its text must not steer the terminal.
    print(printable(line), flush=True)
