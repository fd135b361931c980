"""Custom levels in JSON, as the Go game Koumbaya/wumpus writes them. Their ids start at 0."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeGuard

from wumpus.core import MOST_PLACES, WorldFile, check_nesting, suggest
from wumpus.plugins.formats.reading import Faults

_COUNTS = {
    "pit": "pit", "pits": "pit", "bat": "bats", "bats": "bats", "termite": "termites",
    "termites": "termites", "clue": "clue", "repel": "repellent", "rope": "rope",
    "shield": "shield",
}  # fmt: skip
_ONE_ROOM = {
    "player_start_pos": "player", "wumpus_start_pos": "wumpus",
    "key_pos": "key", "door_pos": "door",
}  # fmt: skip
_ROOM_LISTS = {
    "pits_pos": "pit", "bats_pos": "bats", "termite_pos": "termites", "clue_pos": "clue",
    "shield_pos": "shield", "rope_pos": "rope", "repel_pos": "repellent",
}  # fmt: skip
_SETUP_KEYS = ("migrations", *_COUNTS, *_ONE_ROOM, *_ROOM_LISTS)


class JsonLevel:
    """``name``, ``level``, ``rooms`` with their ``id`` and ``edges``, and an optional ``setup``."""

    writes = "cave"
    suffix = ".json"

    def recognises(self, text: str) -> bool:
        start = text[:4000]
        is_json = re.match(r"\s*+\{", text) or re.search(r'(?i)"rooms"\s*:', start)
        return bool(is_json) and '"wumpus_log"' not in start

    def write(self, world: WorldFile) -> str:
        things = world.overlay["things"]
        ids = {kind: [room - 1 for room in thing["at"]] for kind, thing in things.items()}
        setup: dict[str, object] = {
            key: ids[kind][0] for key, kind in _ONE_ROOM.items() if kind in ids
        }
        setup |= {key: ids[kind] for key, kind in _ROOM_LISTS.items() if kind in ids}
        rooms = (
            json.dumps({"id": id, "edges": [to - 1 for to in exits]})
            for id, exits in enumerate(world.overlay["topology"]["tunnels"])
        )
        lines = [
            "{",
            f'  "name": {json.dumps(world.overlay["level_title"])},',
            f'  "setup": {json.dumps(setup)},',
            '  "rooms": [',
            ",\n".join(f"    {room}" for room in rooms),
            "  ]",
            "}",
        ]
        return "\n".join(lines) + "\n"

    def read(self, text: str, name: str) -> WorldFile:
        return _LevelReader(text, name).world()


class _JsonObject(dict[str, Any]):
    """A JSON object, with the line on which it opens and the line of each key."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


def _objects_in(text: str) -> Iterator[tuple[int, list[int]]]:
    """Yield the lines of each object and of its keys, in the order in which objects close."""
    line = 1
    counted = 0
    still_open: list[tuple[int, list[int]]] = []
    for token in re.finditer(r'"(?:[^"\\]|\\.)*+"(\s*+:)?|[{}]', text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if token[0] == "{":
            still_open.append((line, []))
        elif token[0] == "}":
            yield still_open.pop()
        elif token[1]:
            still_open[-1][1].append(line)


class _LevelReader:
    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.faults = Faults(name)
        self.lines: dict[str, int] = {}
        self.room_count = 0
        self._objects = _objects_in(text)
        self._key_lines: dict[str, int] = {}

    def world(self) -> WorldFile:
        level = self._parsed()
        for key in [key for key in level if key not in ("name", "level", "rooms", "setup")]:
            advice = suggest(key, ("name", "level", "rooms", "setup"))
            self.faults.warn(self._line(key), f"the key {key!r} is unknown, and ignored. {advice}")
        topology = {"rule": "cave", "tunnels": self._tunnels(level.get("rooms")), "counted_from": 0}
        overlay: dict[str, Any] = {"level_title": str(level.get("name", "")), "topology": topology}
        self.lines |= {"topology": self._line("rooms"), "level": self._line("level")}
        number = level.get("level")
        if _is_count(number):
            overlay["level"] = number
        elif number is not None:
            self.faults.error(self._line("level"), "level must be a whole number, such as 8.")
        setup = level.get("setup", {})
        if not isinstance(setup, dict):
            raise self.faults.fatal(
                self._line("setup"), 'setup must be an object, such as {"pit": 1}.'
            )
        overlay["things"] = self._things(setup)
        if isinstance(migrations := setup.get("migrations"), bool):
            overlay["settings"] = {"migrations": {"default": migrations}}
        elif migrations is not None:
            self.faults.error(self._line("migrations"), "migrations must be true or false.")
        self.faults.raise_any()
        return WorldFile("hunt", overlay, number, tuple(self.faults.warnings), self.lines)

    def _line(self, key: str) -> int:
        """Return the line of a key of the level, or of its setup."""
        return self._key_lines.get(key, 1)

    def _parsed(self) -> dict[str, Any]:
        if max(map(self.text.count, "[{")) > MOST_PLACES + 100:
            raise self._too_many_rooms()
        check_nesting(self.text, self.faults.file)
        try:
            level = json.loads(self.text, object_pairs_hook=self._object)
        except json.JSONDecodeError as error:
            upto = self.text[: error.pos + 1]
            before = upto[:-1].rstrip()
            if "trailing comma" in error.msg or (upto[-1:] in "]}" and before.endswith(",")):
                line = upto.count("\n", 0, upto.rindex(",")) + 1
                cause = "JSON allows no comma after the last item. Remove the comma that ends it."
                raise self.faults.fatal(line, cause) from error
            advice = (
                "Look for a missing comma, bracket or straight quote; comments are not allowed."
            )
            cause = f"this is not valid JSON: {error.msg.lower()} at column {error.colno}"
            raise self.faults.fatal(error.lineno, f"{cause}. {advice}") from error
        except (ValueError, RecursionError) as error:
            raise self.faults.fatal(1, "a number is too long, or nesting too deep.") from error
        if not isinstance(level, _JsonObject):
            raise self.faults.fatal(1, "a level is one JSON object. Put it in { and }.")
        self._key_lines = getattr(level.get("setup"), "lines", {}) | level.lines
        return level

    def _too_many_rooms(self) -> Exception:
        cause = f"there are more rooms than the limit of {MOST_PLACES:,}"
        return self.faults.fatal(self._line("rooms"), f"{cause}. Make the cave smaller.")

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        line, key_lines = next(self._objects)
        keys = _JsonObject(line)
        for (key, value), key_line in zip(pairs, key_lines, strict=True):
            if key.lower() in keys:
                self.faults.error(key_line, f"the key {key!r} is given twice. Keep one.")
            if value is not None:
                keys[key.lower()], keys.lines[key.lower()] = value, key_line
        return keys

    def _tunnels(self, rooms: object) -> list[list[int]]:
        example = '{"id": 0, "edges": [1, 2]}'
        if not (isinstance(rooms, list) and rooms and all(isinstance(r, dict) for r in rooms)):
            raise self.faults.fatal(
                self._line("rooms"), f"rooms must be a list of such as {example}."
            )
        if len(rooms) > MOST_PLACES:
            raise self._too_many_rooms()
        self.room_count = len(rooms)
        ids = {room["id"] for room in rooms if _is_count(room.get("id"))}
        tunnels: dict[int, list[int]] = {}
        for room in rooms:
            id = room.get("id")
            edges = room.get("edges", [])
            line = room.line
            if not _is_count(id) or not isinstance(edges, list):
                self.faults.error(
                    line, f"this room's id or edges are missing or wrong. Write {example}."
                )
                continue
            if id in tunnels:
                self.faults.error(line, f"the id {id} is given twice. Give each room its own.")
            for key in sorted(room.keys() - {"id", "edges"}):
                self.faults.warn(line, f"the key {key!r} is unknown, and ignored. Use id or edges.")
            for edge in edges:
                if not (_is_count(edge) and (edge in ids or edge < len(rooms))):
                    cause = f"room {id} has an edge to {edge!r:.40}, which is no room"
                    self.faults.error(line, f"{cause}. Use an id from 0 to {len(rooms) - 1}.")
            tunnels[id] = [edge + 1 for edge in edges if _is_count(edge)]
            self.lines[f"topology.tunnels.{id}"] = line
        if missing := [id for id in range(len(rooms)) if id not in ids]:
            advice = f"Number the rooms from 0 to {len(rooms) - 1}."
            self.faults.error(self._line("rooms"), f"the id {missing[0]} is missing. {advice}")
        return [tunnels.get(id, []) for id in range(len(rooms))]

    def _things(self, setup: dict[str, Any]) -> dict[str, dict[str, Any]]:
        things: dict[str, dict[str, Any]] = {}
        for key, value in setup.items():
            kind = (_COUNTS | _ONE_ROOM | _ROOM_LISTS).get(key)
            line = self._line(key)
            if kind is None:
                if key != "migrations":
                    self.faults.error(
                        line, f"unknown key {key!r} in setup. {suggest(key, _SETUP_KEYS)}"
                    )
                continue
            thing = things.setdefault(kind, {})
            self.lines[f"things.{kind}"] = line
            if key not in _COUNTS:
                thing["at"] = self._rooms(key, [value] if key in _ONE_ROOM else value, line)
            elif not _is_count(value):
                self.faults.error(line, f"{key} is a count. Give a whole number, 0 or more.")
            elif thing.setdefault("count", value) != value:
                self.faults.error(line, f"{key} disagrees with its other spelling. Keep one.")
        for kind, thing in things.items():
            if "at" in thing:
                listed = len(thing["at"])
                count = thing.get("count")
                if count not in (None, listed):
                    cause = f"the count of {kind} is {count}, but its list of rooms has {listed}"
                    outcome = f"so the level gets {min(count, listed)}"
                    line = self.lines[f"things.{kind}"]
                    self.faults.warn(line, f"{cause}, {outcome}. Make the two agree.")
                thing["at"] = thing["at"][: thing.get("count")]
                thing["count"] = len(thing["at"])
        return things

    def _rooms(self, key: str, ids: object, line: int) -> list[int]:
        if not isinstance(ids, list):
            self.faults.error(line, f"{key} must be a list of rooms, such as [2, 5].")
            return []
        for id in ids:
            if not (_is_count(id) and id < self.room_count):
                advice = f"Use an id from 0 to {self.room_count - 1}."
                self.faults.error(line, f"{key} names {id!r:.40}, which is no room. {advice}")
        return list(dict.fromkeys(id + 1 for id in ids if _is_count(id)))


def _is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 <= value < 10**9
