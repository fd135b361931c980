"""What the courses share whose agents are told the textbook's five percepts in each turn."""

import functools
import re

from wumpus.core import Course, Frame, Level, claims

_PERCEPTS = ("stench", "breeze", "glitter", "bump", "scream")
_RETURNED = re.compile(r"\breturn\b([^;\n]*)")
_STUB_ACTION = re.compile(r"[\s(]*(?:\w+(?:\.|::))*(CLIMB|GOFORWARD)[\s)]*")


class FivePercepts(Course):
    """Its adapters get a digit for each percept, such as ``01000`` for a breeze."""

    def observe(self, frame: Frame) -> str:
        return _digits(frame.percepts)

    def objection(self, level: Level) -> str:
        faces_a_way = any(verb.by == "ahead" for verb in level.claims.of(claims.Walks))
        if faces_a_way and "bump" not in level.presentation.percepts:
            return f"it finds walls by the percept bump, which {self.pack} has"
        return ""

    def stub(self, code: str) -> str:
        answers = [_STUB_ACTION.fullmatch(each) for each in _RETURNED.findall(code)]
        if len(answers) == 1 and answers[0]:
            return f"only returns {answers[0][1]}"
        return ""


@functools.lru_cache(256)
def _digits(percepts: tuple[str, ...]) -> str:
    return "".join("1" if name in percepts else "0" for name in _PERCEPTS)
