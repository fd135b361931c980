"""The public part of a pack: all that a frontend knows of it. A log's header holds it too."""

from typing import Literal

import attrs

from wumpus.core.engine.declaration import Param, Percept
from wumpus.core.engine.frame import Frame, Meaning
from wumpus.core.support.options import Text, altered, colour, configurable, option
from wumpus.core.view.looks import Look, Scenery
from wumpus.core.view.reading import Reading, read


@configurable
class RealTime:
    """Controls for a pack in which time runs by itself."""

    ticks_per_second: int = option(30, low=1, high=240, help="How fast time runs.")
    walk: str = option("walk", help="The verb that takes AHEAD, RIGHT and TICKS.")
    face: str = option("face", help="The verb that takes DEGREES.")
    wait: str = option("wait", help="The verb that takes TICKS.")
    held: dict[str, tuple[int, int]] = option(
        attrs.Factory(dict), help="Keys that walk while they are held, each with [AHEAD, RIGHT]."
    )
    turning: dict[str, int] = option(
        attrs.Factory(dict), help="Keys that turn while they are held, with degrees a second."
    )


@configurable
class Controls:
    """What keys, clicks and typed shortcuts stand for."""

    keys: dict[str, str] = option(
        attrs.Factory(dict), help="A command for each key. The window asks for missing arguments."
    )
    typed: dict[str, Text] = option(
        attrs.Factory(dict),
        help="Shortcuts, each for the start of a command or a list of commands.",
    )
    choose: tuple[str, ...] = option(
        (), help="Verbs for a place that is clicked or typed alone. The first on offer is used."
    )
    alone: dict[str, str] = option(
        attrs.Factory(dict), help="For a verb typed with no arguments, the verb to use instead."
    )
    meanwhile: dict[str, str] = option(
        attrs.Factory(dict), help="For a mode, a command that typed play repeats until it is over."
    )
    real_time: RealTime | None = option(None, help="Present if time runs by itself in the window.")


@configurable
class Display:
    """How frontends lay a game out."""

    window: bool = option(False, help="True to open the window by default, if there is a display.")
    view: Literal["map", "first-person"] = option("map", help="The view that the window opens in.")
    place: str = option("room", help="The word for a place.")
    labels: dict[str, str] = option(attrs.Factory(dict), help="Names for stats, terms and verbs.")
    quiet: tuple[str, ...] = option((), help="Stats that are shown only while they are not 0.")
    hidden: tuple[str, ...] = option((), help="Stats that are not shown during play.")
    upper: tuple[str, ...] = option(
        (), help="In real time, the stats at the top left. The others go to the bottom left."
    )
    summary: tuple[str, ...] = option((), help="Stats for the summary after a game.")
    disclose: tuple[str, ...] = option(
        (), help="Kinds whose places the summary tells after a loss."
    )
    causes: dict[str, str] = option(
        attrs.Factory(dict), help="Words for each cause of an end, as in `You lost: WORDS.`"
    )
    font: str = option("", help="A TrueType or OpenType file in the pack, for the window's text.")
    teaches: bool = option(False, help="True if each level's intro is a lesson, to keep in view.")
    scenery: Scenery = option(Scenery(), help="The look of the world itself.")


@configurable
class Cue:
    """How an event, or a percept of this id, is shown and heard."""

    effect: Literal["", "bump", "missile", "carry", "quake", "hurt", "death", "gain", "alarm"] = (
        option("", help="The animation.")
    )
    sound: str = option("", help="A stock sound, a WAV file in the pack, or `pack/file.wav`.")
    colour: str = colour(help="The colour of its text.")
    air: Literal["", "draught", "haze", "wings", "swarm", "glitter"] = option(
        "", help="For a percept: how it shows in 3D. Its `sound` then plays as it is first sensed."
    )
    slays: str = option(
        "", help="A kind whose body 3D then shows, if the player can tell where the missile struck."
    )


@configurable
class VerbInfo:
    """A verb's declaration: enough to ask a person for it, or to build an action space."""

    params: tuple[Param, ...] = ()
    help: str = ""
    prompts: dict[str, str] = attrs.Factory(dict)
    modes: tuple[str, ...] = ("",)
    aid: bool = False


@configurable
class Presentation:
    """The public part of one level.

    ``intro`` and ``help`` are the pack's texts of those ids. ``listed`` names the
    kinds of thing that ``--debug`` shows. ``coached`` says whether ``hint`` can help.
    ``frame_keys`` says what the keys that rules add to a frame mean, and ``readings``
    whether a percept's value is a ``count``, a ``distance`` or a ``bearing``. In a pack of
    endless levels, ``ladder`` names the setting that chooses the ``level``.
    """

    name: str
    title: str
    level: int = 1
    level_title: str = ""
    level_count: int = 1
    intro: str = ""
    help: str = ""
    verbs: dict[str, VerbInfo] = attrs.Factory(dict)
    looks: dict[str, Look] = attrs.Factory(dict)
    percepts: dict[str, Percept] = attrs.Factory(dict)
    cues: dict[str, Cue] = attrs.Factory(dict)
    controls: Controls = Controls()
    display: Display = Display()
    listed: tuple[str, ...] = ()
    coached: bool = False
    frame_keys: dict[str, Meaning] | None = None
    readings: dict[str, str] = attrs.Factory(dict)
    ladder: str = ""

    def read(self, frame: Frame) -> Reading:
        """Return what the keys that rules have added to a frame say."""
        return read(frame, self.frame_keys or {})

    def look(self, kind: str) -> Look:
        """Return the look of a kind of thing, with a name and a glyph even if it has none."""
        look = self.looks.get(kind, Look())
        return attrs.evolve(look, name=look.name or kind, glyph=(look.glyph or kind.upper())[:1])

    def percept(self, id: str) -> Percept:
        """Return how a percept is shown, with a text and a glyph even if it has none."""
        found = self.percepts.get(id, Percept())
        text = found.text or f"You sense: {id}."
        return altered(found, text=text, glyph=(found.glyph or id)[:1])

    def percept_text(self, id: str, turn: int = 0, reading: int | None = None) -> str:
        """Return a wording of a percept, with its value. The same turn always gives the same."""
        texts = self.percept(id).text
        text = texts if isinstance(texts, str) else texts[turn % len(texts)]
        if reading is None:
            return text
        if "{reading}" in text:
            return text.replace("{reading}", str(reading))
        return f"{text} ({self.reading_text(id, reading)})"

    def reading_text(self, id: str, reading: int) -> str:
        """Put a percept's value into a few words: ``count 2``, ``3 away`` or ``bearing 90``."""
        sort = self.readings.get(id, "")
        return f"{reading} away" if sort == "distance" else f"{sort} {reading}".strip()

    def label(self, name: str) -> str:
        """Return what to call a stat, a score term or a verb."""
        return self.display.labels.get(name) or name.replace("_", " ").capitalize()

    def shown_stats(self, stats: dict[str, int]) -> dict[str, int]:
        """Return those of a frame's stats that are worth showing during play."""
        hidden = self.display.hidden
        quiet = self.display.quiet
        return {k: v for k, v in stats.items() if k not in hidden and (v or k not in quiet)}
