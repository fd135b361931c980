"""What the teacher's report and a student's page are both made of."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources

from wumpus.core import place_name
from wumpus.grading.reports import plots
from wumpus.grading.reports.tables import so_many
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
from wumpus.play.words.markup import Content, Element, Markup, element, whole_page

WAY = (
    "Each world is drawn as it was dealt, a grid with [1,1] at the bottom left. "
    "The line is the agent's way, and the ring its end."
)
VERDICTS = (
    "Each move and shot is judged by what could be known before it. A gamble is a risk taken when "
    "no safe place was left to explore, and a blunder one taken though a safe place was."
)
_MOST_GAMES_SHOWN = 6
_MOST_ERRORS_SHOWN = 3
_LAST_PLACES = 6


def document(title: str, top: Element, sections: Content) -> str:
    """Return a whole page."""
    style = resources.files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    return whole_page(title, style, [top, element("main", sections)])


def title_of(grades: Grades) -> str:
    """Return the title of the game that was played."""
    pack = grades.worlds.recipe.load()
    return pack.levels[pack.first_level].presentation.title


def header(kicker: str, title: str, figures: Mapping[str, str], small_print: str) -> Element:
    """Return the band at the top of a page."""
    listed = (
        element("div", element("dt", what), element("dd", figure))
        for what, figure in figures.items()
    )
    parts = (
        element("p.kicker", kicker),
        element("h1", title),
        element("dl", listed),
        element("code", small_print),
    )
    return element("header", parts)


def table(head: Content, rows: Content) -> Element:
    return element(
        "div.sheet", element("table", element("thead", element("tr", head)), element("tbody", rows))
    )


def score_headings(scale: plots.Scale) -> list[Element]:
    """Return the headings of the columns that follow an agent's name in a ranking."""
    return [
        element("th.number", "Mean"),
        element("th.number", "95% interval"),
        element("th.plot", plots.axis(scale)),
        element("th.number", "Won"),
        element("th.number", "Died"),
        element("th.number", "Failed"),
        element("th", "Endings"),
    ]


def shares(standing: Standing) -> Iterator[Element]:
    """Yield the cells for the games that were won, that ended in death, and that failed."""
    for endings in (["wins"], ["deaths"], FAILURES):
        count = sum(standing.endings[e] for e in endings)
        share = standing.share(endings)
        if share >= 0.001:
            text = f"{share:.1%}"
        elif count:
            text = "<0.1%"
        else:
            text = "0"
        yield element("td.number" if count else "td.number.dim", text, title=f"{count:,} games")


def legend(standings: Iterable[Standing]) -> Element:
    """Name the colours of the endings that some agents had."""
    had = {ending for each in standings for ending in each.endings}
    keys = (
        element("li", element(f"i.{each}"), ENDING_NAMES[each]) for each in ENDINGS if each in had
    )
    return element("ul.legend", keys)


def worst(result: Result) -> list[Replay]:
    """Pick one game for each different error, and then the worst of the rest."""
    finished = [replay for replay in result.kept if not replay.error]
    return [*result.errors[:_MOST_ERRORS_SHOWN], *finished][:_MOST_GAMES_SHOWN]


class ReplayedGame:
    """A kept game, played again so that it can be shown."""

    def __init__(self, grades: Grades, replay: Replay) -> None:
        self._grades = grades
        self._replay = replay
        game = grades.worlds.deal(replay.row.world)
        self._level = game.level
        self._world = game.reveal()
        self._frames = [game.frame]
        game.subscribe(self._frames.append)
        replay.play(game)

    def picture(self) -> Element:
        """The world and the way taken; or the last places, if the world is too large."""
        if drawn := trail(self._level.presentation, self._world, self._frames):
            return element("div.sketch", Markup(drawn))
        way = [place_name(at) for at, _ in itertools.groupby(frame.at for frame in self._frames)]
        if len(way) > _LAST_PLACES:
            way = ["…", *way[-_LAST_PLACES:]]
        return element("p.rooms", " → ".join(way))

    def caption(self) -> Content:
        """The score, the ending and the world."""
        row = self._replay.row
        where = self._grades.worlds.title(self._replay.row.world)
        where += f", try {self._replay.attempt}" if self._grades.tries > 1 else ""
        ending = (element(f"i.{ending_of(row)}"), row.cause or row.status)
        return (
            element("p", element("b", f"{row.score:,}"), ending),
            element("p.dim", f"{where}, {so_many(row.steps, 'step')}"),
        )
