"""Make a pack of a drawing and the rules of some game.

That one pack is judged, played from a link and downloaded, so the three cannot differ. The
last two also show the par that was found.
"""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from wumpus.core import (
    ENGINE,
    PLAYER,
    Game,
    Graph,
    Grid,
    Laid,
    Level,
    Pack,
    PackEntry,
    WumpusError,
    claims,
    load_pack,
    play_safely,
    suggest,
    write_whole,
)
from wumpus.play.editing.drawing import Drawing, Form
from wumpus.play.words.pack_text import pack_text
from wumpus.play.words.wording import listing

SEED = 1
"""The dice with which a drawn world is judged, and with which its link plays."""
UNTITLED = "A drawn world"
MOST_PLACES_JUDGED_UNASKED = 144
"""A larger world can take seconds."""
# These say how a game is named and told, and where things are. The rest says how it is played.
_NOT_RULES = ("name", "title", "description", "level", "level_title", "text", "topology", "ladder")
_PLACEMENT = ("at", "count", "absent", "symbol", "facing")


class Ruleset(msgspec.Struct, frozen=True, omit_defaults=True):
    """A ``pack`` by its name, with ``settings`` as text. The level is one of those."""

    pack: str
    settings: dict[str, str] = {}


class BaseGame:
    """The game that a drawing is for. Making one raises `WumpusError` if there is no such game.

    ``entries`` are the packs that may be named. Pack files are written in ``folder``, which must
    lie beside any of those that is not installed.
    """

    def __init__(self, ruleset: Ruleset, entries: Mapping[str, PackEntry], folder: Path) -> None:
        games = [name for name, entry in entries.items() if not entry.mod]
        if ruleset.pack not in games:
            advice = suggest(ruleset.pack, games)
            raise WumpusError(f"there is no game {ruleset.pack[:40]!r} here. {advice}")
        self.ruleset = ruleset
        self.entry = entries[ruleset.pack]
        self.folder = folder
        self._entries = entries
        self._board: tuple[Drawing, Graph | Grid] | None = None
        self.pack = load_pack(self.entry.name, settings=ruleset.settings)

    @cached_property
    def _undrawn(self) -> Pack:
        return self._loaded("base", self._heading(self.entry.name))

    @property
    def level(self) -> Level:
        """The rules and kinds, as they stand before a drawing is laid over them."""
        return self._undrawn.levels[self._undrawn.first_level]

    @cached_property
    def sample(self) -> Game:
        """A game in one of the pack's own worlds. Raises `WumpusError` if none can be drawn."""
        game = Game(self._undrawn, SEED)
        if form_of(game) is None:
            cause = f"{self.entry.title} has a kind of map of its own, which cannot be drawn"
            raise WumpusError(f"{cause}. Choose another game.")
        return game

    @property
    def form(self) -> Form | None:
        return form_of(self.sample)

    @property
    def has_links(self) -> bool:
        """Whether its own grids have links, and so a way to follow one."""
        shape = shape_of(self.sample)
        return isinstance(shape, Grid) and bool(shape.links)

    def board_of(self, drawing: Drawing) -> Graph | Grid:
        """Return the caverns and tunnels that the game makes of a board."""
        bare = Drawing({PLAYER: (drawing.start,)}, drawing.size, bends=drawing.bends)
        if self._board is None or self._board[0] != bare:
            self._board = bare, shape_of(Game(self.pack_with(bare, "board"), SEED))
        return self._board[1]

    def simplified(self) -> "BaseGame":
        """Return the game without the settings that only shape a world, as a drawing now does."""
        game = self
        for name in self.ruleset.settings:
            settings = {key: value for key, value in game.ruleset.settings.items() if key != name}
            simpler = BaseGame(Ruleset(self.ruleset.pack, settings), self._entries, self.folder)
            if rules_of(simpler.level) == rules_of(self.level):
                game = simpler
        return game

    def goal(self, drawing: Drawing | None = None) -> str:
        """Say what wins, in some world or in any; or nothing, if the rules do not claim to know."""
        known = self.level.claims
        wins = [end for end in known.of(claims.Ends) if end.status == "won"]
        ways = [_in_words(end, self.level, drawing) for end in wins]
        for sought in known.of(claims.Sought):
            if sought.wins:
                ways.append(f"reach the {known.names.get(sought.kind, sought.kind)}")
        for leaves in known.of(claims.Leaves):
            if leaves.prize:
                ways.append(f"get the {leaves.prize} and leave from where you began")
        ways = [way for way in ways if way]
        return f"To win, {'; or '.join(ways)}." if ways else ""

    def name_for(self, drawing: Drawing) -> str:
        """Return a pack's name that is this world's alone, since medals are kept by name."""
        world = msgspec.json.encode((self._heading(self.ruleset.pack), drawing), order="sorted")
        return f"{file_stem(drawing)}-{hashlib.sha256(world).hexdigest()[:6]}"

    def pack_with(self, drawing: Drawing, stem: str = "drawn") -> Pack:
        """Load the pack that plays a drawing, from a file of some name. Raises `WumpusError`."""
        return self._loaded(stem, self._table(drawing, self.entry.name))

    def pack_to_share(self, drawing: Drawing) -> Pack:
        """Load that pack with its par. A log names its file, which holds no other world ever."""
        return self._loaded(self.name_for(drawing), self._table_with_par(drawing, self.entry.name))

    def text_with(self, drawing: Drawing) -> str:
        """Return the file of `pack_to_share`, for use on any machine that has the game."""
        return pack_text(self._table_with_par(drawing, self.ruleset.pack))

    def _table_with_par(self, drawing: Drawing, parent: str) -> dict[str, Any]:
        table = self._table(drawing, parent)
        if self.level.presentation.coached and len(drawing.places) <= MOST_PLACES_JUDGED_UNASKED:
            with suppress(WumpusError):  # A world that cannot be played may still be saved.
                if (play := play_safely(Game(self.pack_with(drawing), SEED))).won:
                    table["levels"][str(self._number)]["stats"] = {"par": len(play.steps)}
        return table

    def _loaded(self, stem: str, table: dict[str, Any]) -> Pack:
        path = self.folder / f"{stem}.toml"
        write_whole(path, pack_text(table))
        return load_pack(path)

    @property
    def _number(self) -> int:
        return self.pack.first_level if self._has_levels else 1

    @property
    def _has_levels(self) -> bool:
        return len(self.pack.levels) > 1

    def _heading(self, parent: str) -> dict[str, Any]:
        """Return a pack that is the game with its settings, and with one level alone."""
        table: dict[str, Any] = {"extends": parent, "custom_levels": False}
        if self.entry.distribution not in ("", ENGINE):
            table["requires"] = [self.entry.distribution]
        given = self.pack.choice.settings
        settings: dict[str, Any] = {}
        for name, setting in self.pack.settings.items():
            if name == "level":
                continue
            if given.get(name, setting.default) != setting.default:
                settings[name] = {"default": given[name]}
            elif setting.default is None and any(k.startswith("topology.") for k in setting.sets):
                settings[name] = False  # It would replace the drawn shape.
        if settings:
            table["settings"] = settings
        if self.pack.levels[self.pack.first_level].presentation.ladder:
            table["ladder"] = ""
        others = [n for n in self.pack.levels if n != self._number] if self._has_levels else []
        own = {"rules": dict.fromkeys(self._fair_rules, False)} if self._fair_rules else {}
        table["levels"] = {str(number): False for number in others} | {str(self._number): own}
        return table

    @cached_property
    def _fair_rules(self) -> list[str]:
        """The names of the rules that would refuse a world which needs a guess."""
        levels = [self.pack.levels[self.pack.first_level]]
        if self.pack.choice.settings.keys() - {"level"}:
            # A setting that is made a default no longer takes away what a level adds.
            usual = load_pack(self.entry.name)
            levels.append(usual.levels.get(self._number, usual.levels[usual.first_level]))
        redeals = (claim for level in levels for claim in level.claims.of(claims.Redeals))
        return sorted({claim.rule.removeprefix("rules.") for claim in redeals if claim.fair})

    def _table(self, drawing: Drawing, parent: str) -> dict[str, Any]:
        self.check_fit(drawing)
        title = drawing.title or UNTITLED
        # The game's own first and last words tell of its own world.
        intro = f"Somebody drew this world. {self.goal(drawing)}".strip()
        world = {
            "level_title": "",
            "text": {"intro": intro, "won": "You solved it."},
            "topology": drawing.topology(),
            "things": {kind: self._placement(kind, drawing) for kind in self.level.kinds},
        }
        table = self._heading(parent)
        # Only a level comes after the game's own level and the defaults of its settings.
        table["levels"][str(self._number)] |= world
        description = f"Drawn for {self.entry.title}."
        return {"name": self.name_for(drawing), "title": title, "description": description} | table

    def check_fit(self, drawing: Drawing) -> None:
        """Raise `WumpusError` unless the game has a drawing's shape and all its kinds."""
        if self.form != drawing.form:
            raise WumpusError(f"{self.entry.title} needs a {self.form}, and this world is not one.")
        if drawing.links and not self.has_links:
            raise WumpusError(f"{self.entry.title} has no links. This world is for another game.")
        for kind in drawing.things:
            if kind not in self.level.kinds:
                cause = f"{self.entry.title} has no such thing as {kind[:40]!r}"
                raise WumpusError(f"{cause}. This world was drawn for another game.")

    def _placement(self, kind: str, drawing: Drawing) -> dict[str, Any]:
        names = drawing.names_in_play()
        places = msgspec.to_builtins([names[place] for place in drawing.things.get(kind, ())])
        keys: dict[str, Any] = {"at": places, "count": len(places)}
        if not places:
            keys["absent"] = True
        if kind == PLAYER and drawing.facing is not None:
            keys["facing"] = drawing.facing
        return keys


def rules_of(level: Level) -> dict[str, Any]:
    """Return the part of a level's table that a drawing leaves alone."""
    table = {key: value for key, value in level.table.items() if key not in _NOT_RULES}
    table["things"] = {
        kind: {key: value for key, value in own.items() if key not in _PLACEMENT}
        for kind, own in table["things"].items()
    }
    return table


def form_of(game: Game) -> Form | None:
    """Say what a game's world is drawn as, if it can be."""
    shape = shape_of(game)
    if isinstance(shape, Grid):
        return "grid"
    if game.level.table["topology"]["rule"] in ("warren", f"{ENGINE}:warren"):
        return "board"
    if not isinstance(shape.places[0], int) or shape.ways or shape.passages or shape.outline:
        return None
    return "cave"


def shape_of(game: Game) -> Graph | Grid:
    """Return the shape of a game that has just begun."""
    facts = game.opening.facts if game.opening else ()
    return next(fact.geometry for fact in reversed(facts) if isinstance(fact, Laid))


def file_stem(drawing: Drawing) -> str:
    """Return the title as the name of a file, in letters that any system and shell takes."""
    words = re.findall("[a-z][a-z0-9]*", drawing.title.lower())
    return "-".join(words) or "drawn"


def _in_words(end: claims.Ends, level: Level, drawing: Drawing | None) -> str:
    names = level.claims.names
    deeds = []
    for kind in end.gone:
        verb = "kill" if kind in level.kinds and level.kinds[kind].targets else "take"
        count = len(drawing.things.get(kind, ())) if drawing else 1
        if count:
            deeds.append(f"{verb} {'the' if count == 1 else 'every'} {names.get(kind, kind)}")
    deeds += [f"get the {stat}" for stat in end.has]
    if end.at:
        deeds.append(f"reach the {names.get(end.at, end.at)}")
    if end.turns:
        deeds.append(f"last {end.turns} turns")
    return listing(deeds) if deeds else ""
