"""The frontend for programs: a line of JSON in, a line of JSON out."""

import sys
from collections.abc import Sequence

import msgspec

from wumpus.core import Command, Explanation, Frontend, Hint, Log, Place, Refused, Session
from wumpus.play.presenter.reloading import latest
from wumpus.play.words import wording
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
            return _hint_line(session.hint(), _explanations(session, command))
        return session.send(command).to_json()
    except Refused as refusal:
        return msgspec.json.encode({"error": str(refusal)})


def _hint_line(hint: Hint, explanations: Sequence[Explanation]) -> bytes:
    reasons: dict[Place, dict[str, object]] = {
        at: {"at": at, "text": text} for at, text in hint.reasons.items()
    }
    for each in explanations:
        reason = reasons.setdefault(each.at, {"at": each.at, "text": " ".join(each.lines)})
        reason |= each.to_builtins()
    rows = [
        {"at": at} | {kind: wording.rounded(chance) for kind, chance in chances.items()}
        for at, chances in hint.risks.items()
    ]
    caveats = ({} if hint.exact else {"exact": False}) | ({"note": hint.note} if hint.note else {})
    answer: dict[str, object] = {"risks": rows, "reasons": list(reasons.values()), **caveats}
    if best := hint.best:
        answer["best"] = {"command": str(best.command), "verdict": best.verdict, "why": best.why}
    return msgspec.json.encode(answer)


def _explanations(session: Session, command: Command) -> list[Explanation]:
    """Explain the places that a ``hint`` names, while the game goes on."""
    places = wording.places_in(command.args)
    if len(places) < len(command.args):
        example = msgspec.json.encode([session.frames[-1].at]).decode()
        raise Refused(f'hint takes places, as in "args": {example}', "arguments")
    if session.frames[-1].status != "playing":
        return []
    return [session.explain(place) for place in dict.fromkeys(places)]


def _write(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()
