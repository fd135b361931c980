"""The frontend for programs: a line of JSON in, a line of JSON out."""

import sys

import msgspec

from wumpus.core import Frontend, Hint, Log, Refused, Session
from wumpus.play.presenter.reloading import latest
from wumpus.play.words.protocol import parse_command
from wumpus.play.words.stdin import piped_lines


class JsonlFrontend(Frontend):
    """Writes the first frame, then answers each line with a frame, a hint or an error."""

    def play(self, session: Session) -> None:
        _write(session.frames[-1].to_json())
        if session.has_agent:
            while session.frames[-1].status == "playing":
                session.agent_step()
                _write(session.frames[-1].to_json())
            return
        for line in piped_lines():
            session = latest(self.host, session)
            _write(_answer(session, line))

    def replay(self, log: Log) -> None:
        options = self.host.options
        for record in log.records(options.get("game"), options.get("to"), debug=options["debug"]):
            _write(record.frame.to_json())


def _answer(session: Session, line: str | None) -> bytes:
    try:
        command = parse_command(line)
        if command.verb == "hint":
            return _hint_line(session.hint())
        return session.send(command).to_json()
    except Refused as refusal:
        return msgspec.json.encode({"error": str(refusal)})


def _hint_line(hint: Hint) -> bytes:
    risks = [
        {"at": at} | {kind: _rounded(chance) for kind, chance in chances.items()}
        for at, chances in hint.risks.items()
    ]
    caveats = ({} if hint.exact else {"exact": False}) | ({"note": hint.note} if hint.note else {})
    reasons = [{"at": at, "text": text} for at, text in hint.reasons.items()]
    answer: dict[str, object] = {"risks": risks, "reasons": reasons, **caveats}
    if best := hint.best:
        answer["best"] = {"command": str(best.command), "verdict": best.verdict, "why": best.why}
    return msgspec.json.encode(answer)


def _rounded(chance: float) -> float:
    """Round to four places, but never to the 0 or 1 that would pass for a proof."""
    return chance if chance in (0, 1) else min(max(round(chance, 4), 0.0001), 0.9999)


def _write(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()
