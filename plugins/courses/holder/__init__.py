"""Holder's simulator at WSU: ``Initialize``, ``Process`` and ``GameOver``, in Python or C++."""

import re
from pathlib import Path

from wumpus.core import Frame, Interface
from wumpus.plugins.courses.five_percepts import FivePercepts

_HERE = Path(__file__).parent
_READS_KEYBOARD = re.compile(r"\bcin\s*>>|\b(?:raw_)?input\s*\(")
_READS_PERCEPT = re.compile(r"(?i)\.\s*(?:stench|breeze|glitter)\b")


class Holder(FivePercepts):
    """One agent plays every try at a world, and hears each score. A world file is a run."""

    pack = "textbook-holder"
    lifetime = "world file"
    interfaces = (
        Interface(
            language="python",
            files=("PyAgent.py", "Agent.py"),
            defines=r"\bdef\s+(?:PyAgent_)?Process\s*\(",
            adapter=_HERE / "adapter.py",
            kit=_HERE / "python",
            starter=_HERE / "starters" / "python",
        ),
        Interface(
            language="cpp",
            files=("Agent.cc", "Agent.cpp"),
            defines=r"\bAgent\s*::\s*Process\s*\(",
            adapter=_HERE / "adapter.cpp",
            kit=_HERE / "cpp",
            starter=_HERE / "starters" / "cpp",
            simulator=("wumpsim.cc", "WumpusWorld.cc", "PyAgent.cc"),
        ),
    )

    def conclude(self, frame: Frame) -> str:
        return str(frame.stats["score"])

    def stub(self, code: str) -> str:
        if only_one_action := super().stub(code):
            return only_one_action
        has_process = re.search(r"\bProcess\s*\(", code)
        if has_process and _READS_KEYBOARD.search(code) and not _READS_PERCEPT.search(code):
            return "asks the keyboard for each action"
        return ""
