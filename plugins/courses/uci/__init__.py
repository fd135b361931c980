"""CS171 at UC Irvine: a class ``MyAI`` with ``getAction``, in Python, C++ or Java."""

from pathlib import Path

from wumpus.core import Interface
from wumpus.plugins.courses.five_percepts import FivePercepts

_HERE = Path(__file__).parent


class Uci(FivePercepts):
    """A new agent plays each world, and is told neither its start nor its end."""

    pack = "textbook-uci"
    interfaces = (
        Interface(
            language="python",
            files=("MyAI.py",),
            defines=r"(?m)\bclass\s+MyAI\b|^MyAI\s*=",
            adapter=_HERE / "adapter.py",
            kit=_HERE / "python",
            starter=_HERE / "starters" / "python",
            simulator=("Agent.py", "Main.py", "World.py", "RandomAI.py", "ManualAI.py"),
        ),
        Interface(
            language="cpp",
            files=("MyAI.cpp", "MyAI.cc"),
            defines=r"(?s)\bMyAI\s*::\s*getAction\s*\("
            r"|\bclass\s+MyAI\b.*?\bgetAction\s*\([^)]*\)\s*(?:override\s*)?\{",
            adapter=_HERE / "adapter.cpp",
            kit=_HERE / "cpp",
            starter=_HERE / "starters" / "cpp",
            simulator=("Main.cpp", "World.cpp"),
            standard="c++0x",
        ),
        Interface(
            language="java",
            files=("MyAI.java",),
            defines=r"\bclass\s+MyAI\b",
            adapter=_HERE / "WumpusMain.java",
            kit=_HERE / "java",
            starter=_HERE / "starters" / "java",
            simulator=("Agent.java", "Main.java", "World.java", "RandomAI.java", "ManualAI.java"),
        ),
    )
