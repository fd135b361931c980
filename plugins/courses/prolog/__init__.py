"""The courses that use Holder's Prolog simulator: ``init_agent/0`` and ``run_agent/2``."""

import re
from pathlib import Path

from wumpus.core import Frame, Interface
from wumpus.plugins.courses.five_percepts import FivePercepts

_HERE = Path(__file__).parent
_CLAUSE_START = r"(?:\A|\.\s)\s*+"
_ENTRIES = "run_agent|simple_problem_solving_agent|my_agent"
_ACTIONS = re.compile(r"\b(?:goforward|turnleft|turnright|grab|shoot|climb)\b")
_HIDDEN = r"\b(?:pit|gold|wumpus_location)\s*\("
_ENTRY_WITHOUT_MODULES = rf"{_CLAUSE_START}(?:simple_problem_solving_agent|my_agent)\("
# That simulator's facts need no prefix. They are the agent's own if it asserts them.
_USES_SHARED_FACTS = (
    rf"(?s:\A(?=.*?{_ENTRY_WITHOUT_MODULES})(?!.*?\bassert[az]?\s*\(\s*{_HIDDEN}).*?{_HIDDEN})"
)
_OTHER_SCORES = (
    "is for a simulator in which a kill earns nothing and death costs 10,000. If yours is that "
    "one, add: --set kill_points=0 --set death_points=-10000, and its limit as --set actions=N."
)
_PEEKS = "asks the simulator where things are, which here tells only what the agent has seen."


class PrologCourse(FivePercepts):
    """Agents keep their state in facts, and some never clear them. So each world starts afresh."""

    pack = "textbook-prolog"
    lifetime = "world"
    interfaces = (
        Interface(
            language="prolog",
            files=("my_agent.pl",),
            defines=rf"{_CLAUSE_START}(?:{_ENTRIES})\(",
            adapter=_HERE / "adapter.pl",
            kit=_HERE / "kit",
            starter=_HERE / "starter",
            simulator=("wumpus_world.pl", "wumpus1.pl", "wumpus3.pl", "navigate.pl"),
            remarks={
                rf"{_CLAUSE_START}wumpusworld\(|{_ENTRY_WITHOUT_MODULES}": _OTHER_SCORES,
                rf"\bwumpus\s*:\s*{_HIDDEN}|{_USES_SHARED_FACTS}": _PEEKS,
            },
        ),
    )

    def observe(self, frame: Frame) -> str:
        """A term with the percepts, and what else a player knows of themselves."""
        assert isinstance(frame.at, tuple) and frame.size
        x, y = frame.at
        angle = (90 - (frame.facing or 0)) % 360  # Anticlockwise from the east.
        counts = ",".join(str(frame.stats.get(stat, 0)) for stat in ("arrows", "gold", "score"))
        return f"told('{super().observe(frame)}',{x},{y},{angle},{counts},{max(frame.size)})"

    def conclude(self, frame: Frame) -> str:
        return frame.status

    def stub(self, code: str) -> str:
        has_one_clause = len(re.findall(rf"\b(?:{_ENTRIES})\(", code)) == 1
        if has_one_clause and _ACTIONS.findall(code) == ["goforward"] and code.count(":-") <= 3:
            return "only answers goforward"
        return ""
