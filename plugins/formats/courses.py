"""The world files of two university simulators: Holder's (WSU) and UCI's."""

import itertools
import re
from collections.abc import Iterator

from wumpus.core import WorldFile, suggest
from wumpus.plugins.formats.layout import KINDS, GridLayout, squares_of
from wumpus.plugins.formats.reading import WHOLE_NUMBER, Faults, filled_lines

_PAIR = re.compile(rf"\s*({WHOLE_NUMBER})\s+({WHOLE_NUMBER})(?:\s.*)?")


class HolderWorld:
    """Words and numbers, counted from 1: ``size 4``, ``wumpus 1 3``, ``gold 2 3``, ``pit 3 1``."""

    writes = "grid"
    suffix = ".txt"

    def recognises(self, text: str) -> bool:
        return bool(re.search(r"(?im)^[ \t]*+(size|wumpus|gold|pit)\s++[-+]?\d", text[:2000]))

    def write(self, world: WorldFile) -> str:
        lines = [f"size {world.overlay['topology']['width']}"]
        lines += [f"{kind} {x} {y}" for kind in KINDS for x, y in squares_of(world, kind)]
        return "\n".join(lines) + "\n"

    def read(self, text: str, name: str) -> WorldFile:
        faults = Faults(name)
        layout = None
        named = set()
        for line, word, numbers in self._entries(text, faults):
            if word in named and word != "pit":
                faults.error(line, f"this is a second {word} line. Remove one.")
            elif word == "size":
                if numbers[0] < 2:
                    faults.warn(line, f"a size of {numbers[0]} is played as 2.")
                layout = GridLayout(faults, line, max(2, numbers[0]), max(2, numbers[0]))
            elif layout is None:
                raise faults.fatal(
                    line, "the size must come first. Begin with a line such as: size 4"
                )
            elif numbers == [1, 1]:
                faults.error(
                    line, f"this puts a {word} on [1,1], where the player starts. Move it."
                )
            else:
                layout.put_inside(word, numbers[0], numbers[1], line)
            named.add(word)
        if layout is None:
            raise faults.fatal(1, "there is no size. Begin with a line such as: size 4")
        for word in ("wumpus", "gold"):
            if word not in named:
                faults.error(
                    layout.first_line, f"there is no {word}. Add a line such as: {word} 2 2"
                )
        return layout.world("textbook")

    def _entries(self, text: str, faults: Faults) -> Iterator[tuple[int, str, list[int]]]:
        line = 1
        counted = 0
        for entry in re.finditer(rf"(\S+)((?:\s+{WHOLE_NUMBER}(?!\S)){{0,9}})", text):
            line += text.count("\n", counted, entry.start())
            counted = entry.start()
            word = entry[1].lower()[:40]
            numbers = [*map(int, entry[2].split())]
            if word not in ("size", *KINDS):
                faults.error(
                    line, f"unknown word {entry[1][:40]!r}. {suggest(word, ('size', *KINDS))}"
                )
            elif len(numbers) != (1 if word == "size" else 2):
                form = "size N" if word == "size" else f"{word} X Y"
                faults.error(
                    line, f"{word} has {len(numbers)} whole numbers after it. Write: {form}"
                )
            else:
                yield line, word, numbers


class UciWorld:
    """Numbers alone, counted from 0: the size, the wumpus, the gold, a count, and the pits."""

    writes = "grid"
    suffix = ".txt"

    def recognises(self, text: str) -> bool:
        first = [line for _, line in itertools.islice(filled_lines(text[:2000]), 2)]
        return len(first) == 2 and all(map(_PAIR.fullmatch, first))

    def write(self, world: WorldFile) -> str:
        shape = world.overlay["topology"]
        wumpus, gold, pits = (
            [f"{x - 1}\t{y - 1}" for x, y in squares_of(world, kind)] for kind in KINDS
        )
        lines = [f"{shape['width']}\t{shape['height']}", wumpus[0], gold[0], str(len(pits)), *pits]
        return "\n".join(lines) + "\n"

    def read(self, text: str, name: str) -> WorldFile:
        faults, lines = Faults(name), filled_lines(text)
        head = list(itertools.islice(lines, 4))
        if len(head) < 4:
            advice = "Give four lines: the size, the wumpus, the gold, and the number of pits."
            raise faults.fatal(head[-1][0], f"the file ends too soon. {advice}")
        layout = GridLayout(faults, head[0][0], *self._pair(*head[0], faults))
        count_line, count = head[3]
        if not re.fullmatch(r"\s*[0-9]{1,9}", count):
            raise faults.fatal(count_line, "this should be the number of pits. Write one number.")
        pits = list(itertools.islice(lines, int(count)))
        if len(pits) < int(count):
            cause = f"{int(count)} pits are announced, and {len(pits)} given"
            faults.error(count_line, f"{cause}. Add the rest, or lower the count.")
        if extra := [line for line, rest in lines if _PAIR.fullmatch(rest)]:
            cause = f"the count of pits is {len(pits)}, and {len(pits) + len(extra)} are listed"
            faults.warn(extra[0], f"{cause}. The rest were dropped, as in the course. Raise it.")
        for kind, (line, pair) in [
            ("wumpus", head[1]),
            ("gold", head[2]),
            *(("pit", p) for p in pits),
        ]:
            x, y = self._pair(line, pair, faults)
            if not layout.put(kind, x + 1, y + 1, line):
                grid = f"{layout.width}x{layout.height} grid"
                faults.warn(line, f"the {kind} at {x} {y} is outside the {grid}, and was dropped.")
        return layout.world("textbook")

    def _pair(self, line: int, text: str, faults: Faults) -> tuple[int, int]:
        pair = _PAIR.fullmatch(text)
        if pair is None:
            raise faults.fatal(line, "this should be a place. Write two whole numbers: X Y")
        return int(pair[1]), int(pair[2])
