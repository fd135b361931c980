"""The worlds of the Prolog simulators: an ``ww_initial_state`` term for each."""

import re

import msgspec

from wumpus.core import WorldFile, suggest
from wumpus.plugins.formats.layout import GridLayout
from wumpus.plugins.formats.reading import WHOLE_NUMBER, Faults

_COMMENT = re.compile(r"(?s)%[^\n]*+|/\*.*?(?:\*/|\Z)")
_START = re.compile(r"\bww_initial_state\s*+\(\s*+\[(?=\s*+[a-z])")
_FACT = re.compile(r"\s*+(\w++)\s*+\(([^()]*+)\)\s*+([,\]])")
_KINDS = {"wumpus_location": "wumpus", "gold": "gold", "pit": "pit"}
_PLACE = rf"{WHOLE_NUMBER},{WHOLE_NUMBER}"
_ARGUMENTS = {
    "wumpus_world_extent": (WHOLE_NUMBER, "N"),
    "wumpus_health": ("alive|dead", "alive"),
    **dict.fromkeys(_KINDS, (_PLACE, "X,Y")),
}


class PrologWorlds:
    """``ww_initial_state([wumpus_world_extent(4), wumpus_location(1,3), gold(2,3)]).``"""

    def recognises(self, text: str) -> bool:
        return bool(_START.search(text))

    def read(self, text: str, name: str) -> WorldFile:
        reader = _TermReader(text, name)
        worlds = [reader.world(start) for start in _START.finditer(reader.text)]
        if not worlds:
            raise reader.faults.fatal(1, "every ww_initial_state is in a comment. Bring one back.")
        return msgspec.structs.replace(worlds[0], others=tuple(worlds[1:]))


class _TermReader:
    def __init__(self, text: str, name: str) -> None:
        self.text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        self.faults = Faults(name)
        self._line = 1
        self._counted_to = 0

    def world(self, start: re.Match[str]) -> WorldFile:
        first_line = self._line_at(start.start())
        facts = self._facts(start.end())
        sizes = [int(value) for _, name, value in facts if name == "wumpus_world_extent"]
        if len(sizes) != 1:
            advice = "Give it one, such as wumpus_world_extent(4)."
            raise self.faults.fatal(first_line, f"this world has {len(sizes)} sizes. {advice}")
        self.faults.warnings.clear()  # Those of the last world.
        layout = GridLayout(self.faults, first_line, sizes[0], sizes[0])
        for line, name, value in facts:
            if name in _KINDS:
                x, y = map(int, value.split(","))
                if name != "gold":
                    layout.put_inside(_KINDS[name], x, y, line)
                elif not layout.put("gold", x, y, line):  # One course's generator does this.
                    where = f"[{x},{y}] is outside the grid"
                    self.faults.warn(line, f"the gold at {where}, so nobody can reach it.")
            elif value == "dead":
                self.faults.error(line, "a wumpus cannot begin dead. Write wumpus_health(alive).")
        return layout.world("textbook-prolog")

    def _facts(self, position: int) -> list[tuple[int, str, str]]:
        """Return the line, name and arguments of each fact in the list that begins here."""
        facts = []
        while True:
            fact = _FACT.match(self.text, position)
            if fact is None:
                advice = "Write facts such as pit(3,1), with commas between them and ] at the end."
                raise self.faults.fatal(self._line_at(position), f"this list breaks off. {advice}")
            line = self._line_at(fact.start(1))
            name = fact[1]
            value = "".join(fact[2].split())
            if name not in _ARGUMENTS:
                self.faults.error(line, f"unknown fact {name[:40]!r}. {suggest(name, _ARGUMENTS)}")
            elif not re.fullmatch(_ARGUMENTS[name][0], value):
                form = f"{name}({_ARGUMENTS[name][1]})"
                raise self.faults.fatal(line, f"this fact cannot be read. Write: {form}")
            else:
                facts.append((line, name, value))
            if fact[3] == "]":
                return facts
            position = fact.end()

    def _line_at(self, position: int) -> int:
        """Count on from the last position that was asked for."""
        self._line += self.text.count("\n", self._counted_to, position)
        self._counted_to = position
        return self._line
