"""BTH's ``maps.txt``: many maps, each from ``NEW size`` to ``END``."""

import re

import msgspec

from wumpus.core import WorldFile
from wumpus.plugins.formats.layout import GridLayout, squares_of
from wumpus.plugins.formats.reading import WHOLE_NUMBER, Faults, filled_lines

_KINDS = {"W": "wumpus", "G": "gold", "P": "pit"}
_NUMBERS_AFTER = {"NEW": 1, "END": 0} | dict.fromkeys(_KINDS, 2)


class BthMaps:
    """``NEW 4``, then lines such as ``W 1 3``, ``G 2 3`` and ``P 3 1``, then ``END``."""

    writes = "grid"
    suffix = ".txt"

    def recognises(self, text: str) -> bool:
        return bool(re.search(r"(?im)^[ \t]*+NEW[ \t]++\d", text[:4000]))

    def write(self, world: WorldFile) -> str:
        lines = [f"NEW {world.overlay['topology']['width']}"]
        for letter, kind in _KINDS.items():
            lines += [f"{letter} {x} {y}" for x, y in squares_of(world, kind)]
        return "\n".join([*lines, "END"]) + "\n"

    def read(self, text: str, name: str) -> WorldFile:
        faults = Faults(name)
        layouts: list[GridLayout] = []
        layout: GridLayout | None = None
        for line, content in filled_lines(text):
            word, *numbers = content.partition("#")[0].upper().split() or [""]
            if word not in _NUMBERS_AFTER:
                continue  # The course takes any other line for a comment.
            are_whole = all(re.fullmatch(WHOLE_NUMBER, each) for each in numbers)
            if len(numbers) != _NUMBERS_AFTER[word] or not are_whole:
                form = ("END", "NEW SIZE", f"{word} X Y")[_NUMBERS_AFTER[word]]
                raise faults.fatal(line, f"this line cannot be read. Write: {form}")
            if word == "NEW":
                if layout:
                    faults.error(line, "the map before this one has no END. Add one.")
                layout = GridLayout(faults, line, int(numbers[0]), int(numbers[0]))
            elif layout is None:
                faults.error(line, "this is outside any map. Begin one with a line such as: NEW 4")
            elif word == "END":
                layouts.append(layout)
                _check_whole(layout, faults)
                layout = None
            else:
                if word != "P":  # The last wumpus or gold that is given counts.
                    layout.places[_KINDS[word]].clear()
                layout.put_inside(_KINDS[word], int(numbers[0]), int(numbers[1]), line)
        if layout:
            faults.error(layout.first_line, "this map has no END. Add one.")
        faults.raise_any()
        first, *others = (each.world("bth") for each in layouts)
        return msgspec.structs.replace(first, others=tuple(others))


def _check_whole(layout: GridLayout, faults: Faults) -> None:
    for letter in "WG":
        if not layout.places[_KINDS[letter]]:
            cause = f"this map has no {_KINDS[letter]}"
            faults.error(layout.first_line, f"{cause}. Add a line such as: {letter} 2 2")
