"""DV2557 at BTH: a Java class ``MyAgent``, which acts on a ``World`` that it is handed."""

import re
from pathlib import Path

from wumpus.core import Course, Frame, Interface, Level
from wumpus.plugins.hazards.trap import Trap

_HERE = Path(__file__).parent
_LETTERS = {"breeze": "B", "stench": "S", "glitter": "G", "pit": "P", "wumpus": "W"}
# The handout's agent grabs, climbs, and otherwise walks at random, in about 190 words.
_WALKS_AT_RANDOM = re.compile(r"\brnd\s*=\s*decideRandomMove\s*\(\s*\)\s*;")
_ONLY_RANDOM = re.compile(r"return\s*\(int\)\s*\(Math\.random\(\)\s*\*\s*4\)\s*;")
_OWN_WORK = re.compile(r"\b(?:new|for|while|switch|else|A_SHOOT)\b")
_MOST_WORDS_IN_STUB = 220


class Bth(Course):
    """One call of an agent may make any number of actions. Static fields outlast a map."""

    pack = "bth"
    save_files = True
    interfaces = (
        Interface(
            language="java",
            files=("MyAgent.java",),
            defines=r"\bclass\s+MyAgent\b",
            adapter=_HERE / "WumpusMain.java",
            kit=_HERE / "java",
            starter=_HERE / "starter",
            simulator=("World.java", "GUI.java", "WumpusWorld.java"),
            remarks={
                r"\.\s*cloneWorld\s*\(": "clones the world. The course's clone gives the hidden "
                "map away, and ours holds only the visited squares.",
            },
        ),
    )

    def observe(self, frame: Frame) -> str:
        """Whole numbers in the order that ``World`` reads them, and letters for this square."""
        assert isinstance(frame.at, tuple) and frame.size
        stats = frame.stats
        numbers = (
            *frame.size, *frame.at, (frame.facing or 0) // 90, stats["score"],
            stats.get("arrows", 0), stats.get("gold", 0), stats.get("trapped", 0),
            int(any(event.id == "scream" for event in frame.events)),
        )  # fmt: skip
        here = [kind for seen in frame.seen if seen.at == frame.at for kind in seen.things]
        letters = "".join(_LETTERS.get(name, "") for name in (*frame.percepts, *here))
        return f"{' '.join(map(str, numbers))} {frame.status} {letters or '-'}"

    def conclude(self, frame: Frame) -> str:
        return self.observe(frame)

    def objection(self, level: Level) -> str:
        if any(isinstance(rule, Trap) for rule in level.rules.values()):
            return ""
        return "it expects to outlive a pit and to win by the grab, as in bth"

    def stub(self, code: str) -> str:
        is_short = len(re.findall(r"\w+", code)) <= _MOST_WORDS_IN_STUB
        is_random = _WALKS_AT_RANDOM.search(code) and _ONLY_RANDOM.search(code)
        return "walks at random" if is_short and is_random and not _OWN_WORK.search(code) else ""
