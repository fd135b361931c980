"""What the teacher's report and a student's page are both made of."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources

from wumpus.core import place_name
from wumpus.grading.reports.markup import Content, Markup, tag
from wumpus.grading.tournament.batch import Replay
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import (
    ENDING_NAMES,
    ENDINGS,
    FAILURES,
    Result,
    Standing,
    ending_of,
)
from wumpus.play.maps.svg import trail

WAY = (
    "Each world is drawn as it was dealt, a grid with [1,1] at the bottom left. "
    "The line is the agent's way, and the ring its end."
)
VERDICTS = (
    "Each move and shot is judged by what could be known before it. A gamble is a risk taken when "
    "no safe place was left to explore, and a blunder one taken though a safe place was."
)
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\">"
)
_MOST_GAMES_SHOWN = 6
_MOST_ERRORS_SHOWN = 3
_LAST_PLACES = 6


def document(title: str, top: Markup, sections: Content) -> str:
    """Return a whole page."""
    style = resources.files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    head = tag("head", _HEAD, tag("title", title), tag("style", Markup(style)))
    page = tag("html", head, tag("body", top, tag("main", sections)), lang="en")
    return f"<!doctype html>\n{page}\n"


def title_of(grades: Grades) -> str:
    """Return the title of the game that was played."""
    pack = grades.worlds.recipe.load()
    return pack.levels[pack.first_level].presentation.title


def header(kicker: str, title: str, figures: Mapping[str, str], small_print: str) -> Markup:
    """Return the band at the top of a page."""
    listed = (tag("div", tag("dt", what), tag("dd", figure)) for what, figure in figures.items())
    parts = (tag("p.kicker", kicker), tag("h1", title), tag("dl", listed), tag("code", small_print))
    return tag("header", parts)


def table(head: Content, rows: Content) -> Markup:
    return tag("div.sheet", tag("table", tag("thead", tag("tr", head)), tag("tbody", rows)))


def shares(standing: Standing) -> Iterator[Markup]:
    """Yield the cells for the games that were won, that ended in death, and that failed."""
    for endings in (["wins"], ["deaths"], FAILURES):
        count, share = sum(standing.endings[e] for e in endings), standing.share(endings)
        text = f"{share:.1%}" if share >= 0.001 else "<0.1%" if count else "0"
        yield tag("td.number" if count else "td.number.dim", text, title=f"{count:,} games")


def legend(standings: Iterable[Standing]) -> Markup:
    """Name the colours of the endings that some agents had."""
    had = {ending for each in standings for ending in each.endings}
    keys = (tag("li", tag(f"i.{each}"), ENDING_NAMES[each]) for each in ENDINGS if each in had)
    return tag("ul.legend", keys)


def worst(result: Result) -> list[Replay]:
    """Pick one game for each different error, and then the worst of the rest."""
    finished = [replay for replay in result.kept if not replay.error]
    return [*result.errors[:_MOST_ERRORS_SHOWN], *finished][:_MOST_GAMES_SHOWN]


class Played:
    """A kept game, played again so that it can be shown."""

    def __init__(self, grades: Grades, replay: Replay) -> None:
        self._grades, self._replay = grades, replay
        game = grades.worlds.deal(replay.row.world)
        self._level, self._world, self._frames = game.level, game.reveal(), [game.frame]
        game.subscribe(self._frames.append)
        replay.play(game)

    def picture(self) -> Markup:
        """The world and the way taken; or the last places, if the world is too large."""
        if drawn := trail(self._level.presentation, self._world, self._frames):
            return tag("div.sketch", Markup(drawn))
        way = [place_name(at) for at, _ in itertools.groupby(frame.at for frame in self._frames)]
        return tag("p.rooms", " → ".join(["…"] * (len(way) > _LAST_PLACES) + way[-_LAST_PLACES:]))

    def caption(self) -> Content:
        """The score, the ending and the world."""
        row, where = self._replay.row, self._grades.worlds.title(self._replay.row.world)
        where += f", try {self._replay.attempt}" if self._grades.tries > 1 else ""
        ending = (tag(f"i.{ending_of(row)}"), row.cause or row.status)
        return (
            tag("p", tag("b", f"{row.score:,}"), ending),
            tag("p.dim", f"{where}, {row.steps:,} step{'s' * (row.steps != 1)}"),
        )
