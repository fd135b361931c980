"""Show a game, in play or in a replay: its map, its panel, and its pictures, sounds and font."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from wumpus.core import Frame, Knowledge, Place, Presentation
from wumpus.frontends.web import panel
from wumpus.frontends.web.update import Map, Sound, Update
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.svg import SvgMap
from wumpus.play.presenter.panel import panel_of
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.sounds import cues
from wumpus.play.words.wording import typed_place

_MOST_SOUNDS_AT_ONCE = 4


class Board:
    """Follows one game. ``assets`` has the address of each of the site's pictures and sounds."""

    def __init__(self, assets: Mapping[str, str]) -> None:
        self._assets = assets
        self._map = SvgMap(assets)
        self._is_fresh = True
        self._effect = ""
        self._heard: dict[str, cues.Heard] = {}

    def hear(self, shown: Presentation, frame: Frame, before: Frame) -> None:
        """Note the sounds and the animation of a turn, for the next update."""
        for event in frame.events:
            self._add_sounds(cues.of_event(shown, event, frame.facing or 0))
            if (cue := shown.cues.get(event.id)) and cue.effect:
                self._effect = cue.effect
        self._add_sounds(cues.of_percepts(shown, frame, before))

    def _add_sounds(self, sounds: Iterable[cues.Heard]) -> None:
        self._heard |= {heard.name: heard for heard in sounds}

    def update(
        self, game: PlayOrReplay, world: Knowledge | None, frames: Sequence[Frame]
    ) -> Update:
        """Return all that shows a game but its words and buttons. ``world`` is the revealed one."""
        update = self.map_update(game, world, frames)
        update.parts = panel.parts(panel_of(game, world))
        return update

    def panel_update(self, game: PlayOrReplay, world: Knowledge | None) -> Update:
        """Return the panel alone. The map stays as it is."""
        font = self._assets.get(game.shown.display.font, "")
        return Update(title=game.shown.title, font=font, parts=panel.parts(panel_of(game, world)))

    def map_update(
        self, game: PlayOrReplay, world: Knowledge | None, frames: Sequence[Frame]
    ) -> Update:
        """Return the map, with the sounds and the animation since the last update."""
        notes = game.notes()
        chart = Chart(game.shown, game.knowledge, world, notes)
        lit = [typed_place(place) for place, note in notes.items() if note.lit or note.proof]
        svg = self._map.draw(chart, frames, keyed=False)
        update = Update(
            title=game.shown.title,
            fresh=self._is_fresh,
            map=Map(svg, self._map.key(chart), {"lit": lit}, whole=world is not None),
            effect=self._effect,
            sounds=list(map(self._sound, self._heard.values()))[-_MOST_SOUNDS_AT_ONCE:],
            font=self._assets.get(game.shown.display.font, ""),
        )
        self._is_fresh = False
        self._effect = ""
        self._heard = {}
        return update

    def _sound(self, heard: cues.Heard) -> Sound:
        caption = f"♪ {PurePosixPath(heard.name).stem}"
        return Sound(self._assets.get(heard.name, ""), caption, heard.loudness, heard.side)


def place_named(name: str) -> Place:
    """Read a place as the map's elements name it."""
    numbers = tuple(map(int, name.split(",")))
    return numbers if "," in name else numbers[0]
