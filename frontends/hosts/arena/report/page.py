"""Lay out the report: the ranking, the paired differences, and a section for each agent."""

import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources
from pathlib import Path

from wumpus.core import place_name
from wumpus.frontends.hosts.arena.batch import Replay
from wumpus.frontends.hosts.arena.grades import Grades
from wumpus.frontends.hosts.arena.report import plots
from wumpus.frontends.hosts.arena.report.markup import Content, Markup, tag
from wumpus.frontends.hosts.arena.report.plots import ENDING_NAMES, Scale
from wumpus.frontends.hosts.arena.results import ENDINGS, Result, Standing, ending_of
from wumpus.frontends.hosts.arena.tables import interval, is_real
from wumpus.frontends.shared.plan.svg import trail

_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\">"
)
_MOST_GAMES_SHOWN = 6
_MOST_ERRORS_SHOWN = 3
_MOST_FILES_NAMED = 50
_LAST_PLACES = 6
_FAILURES = ("step_limits", "timeouts", "crashes")

Logs = Mapping[tuple[Result, Replay], Path]


def report_page(grades: Grades, logs: Logs) -> str:
    """Return the whole page. ``logs`` says where games were logged, if they were."""
    pack = grades.worlds.recipe.load()
    title = pack.levels[pack.first_level].presentation.title
    style = resources.files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    head = tag("head", _HEAD, tag("title", f"Results: {title}"), tag("style", Markup(style)))
    main = tag(
        "main", _ranking(grades), _differences(grades), _left_out(grades), _agents(grades, logs)
    )
    page = tag("html", head, tag("body", _header(grades, title), main), lang="en")
    return f"<!doctype html>\n{page}\n"


def _header(grades: Grades, title: str) -> Markup:
    worlds, recipe = grades.worlds, grades.worlds.recipe
    figures = {
        "agents graded": f"{len(grades.standings):,}",
        "not loaded": f"{len(grades.unloaded):,}",
        "worlds": f"{worlds.count - len(grades.remarks.skipped):,}",
        "games played": f"{sum(standing.games for standing in grades.standings):,}",
        "best mean": f"{grades.standings[0].score.mean:z,.1f}",
    }
    flags = [
        f"--pack {recipe.pack}",
        *(f"--mod {mod}" for mod in recipe.mods),
        *(f"--set {name}={value}" for name, value in recipe.settings),
        f"--worlds {os.path.commonpath(worlds.files)}"
        if worlds.files
        else f"--games {worlds.count}",
        *([f"--tries {grades.tries}"] if grades.tries > 1 else []),
        f"--seed {worlds.seed}",
    ]
    return tag(
        "header",
        tag("p.kicker", "Results" if grades.complete else "Results so far: the run was stopped"),
        tag("h1", title),
        tag("dl", (tag("div", tag("dt", what), tag("dd", n)) for what, n in figures.items())),
        tag("code", " ".join(flags)),
    )


def _table(head: Content, rows: Content) -> Markup:
    return tag("div.sheet", tag("table", tag("thead", tag("tr", head)), tag("tbody", rows)))


def _name(name: str, link: str = "") -> Markup:
    return tag("td", tag("div.name", tag("a", name, href=link) if link else name, title=name))


def _ranking(grades: Grades) -> Markup:
    standings = grades.standings
    scale = Scale.around((end for each in standings for end in each.score.bounds), 260)
    head = (
        tag("th.number", "#"), tag("th", "Agent"), tag("th.number", "Mean"),
        tag("th.number", "95% interval"), tag("th.plot", plots.axis(scale)),
        tag("th.number", "Won"), tag("th.number", "Died"), tag("th.number", "Failed"),
        tag("th", "Endings"),
    )  # fmt: skip
    rows = (
        tag(
            "tr",
            tag("td.number.dim", str(grades.rank(each))),
            _name(each.name, f"#agent-{row}"),
            tag("td.number.strong", f"{each.score.mean:z,.1f}"),
            tag("td.number.dim", interval(each.score)),
            tag("td.plot", plots.whisker(scale, each.score)),
            (_share(each, endings) for endings in (["wins"], ["deaths"], _FAILURES)),
            tag("td", plots.endings_bar(each.endings)),
        )
        for row, each in enumerate(standings, 1)
    )
    keys = (
        tag("li", tag(f"i.{ending}"), ENDING_NAMES[ending])
        for ending in ENDINGS
        if any(each.endings[ending] for each in standings)
    )
    return tag("section", tag("h2", "Ranking"), _table(head, rows), tag("ul.legend", keys))


def _share(standing: Standing, endings: Sequence[str]) -> Markup:
    count = sum(standing.endings[ending] for ending in endings)
    share = count / standing.games
    text = f"{share:.1%}" if share >= 0.001 else "<0.1%" if count else "0"
    return tag("td.number" if count else "td.number.dim", text, title=f"{count:,} games")


def _differences(grades: Grades) -> Content:
    if not grades.differences:
        return ()
    scale = Scale.around((end for each in grades.differences for end in each.points.bounds), 260)
    head = (
        tag("th", "Agent"), tag("th", "Over"), tag("th.number", "By"),
        tag("th.number", "95% interval"), tag("th.plot", plots.axis(scale)), tag("th"),
    )  # fmt: skip
    rows = (
        tag(
            "tr",
            _name(each.better.name),
            _name(each.worse.name),
            tag("td.number.strong", f"{each.points.mean:+z,.1f}"),
            tag("td.number.dim", interval(each.points)),
            tag("td.plot", plots.whisker(scale, each.points, faint=not each.points.is_clear)),
            tag("td.word" if each.points.is_clear else "td.word.dim", is_real(each.points)),
        )
        for each in grades.differences
    )
    note = (
        "Both agents played the same worlds, so each is compared world for world. "
        "Where the interval holds zero, the order could be luck."
    )
    return tag("section", tag("h2", "Paired differences"), tag("p.note", note), _table(head, rows))


def _left_out(grades: Grades) -> Iterator[Markup]:
    if grades.unloaded:
        rows = (
            tag("tr", _name(result.name), tag("td.problem", result.problem))
            for result in grades.unloaded
        )
        head = (tag("th", "Agent"), tag("th", "Why"))
        yield tag("section", tag("h2", "Not loaded"), _table(head, rows))
    if skipped := grades.remarks.skipped:
        rows = (tag("tr", tag("td.problem", line)) for line in skipped[:_MOST_FILES_NAMED])
        count = tag("th", f"{len(skipped):,} of {grades.worlds.count:,}")
        yield tag("section", tag("h2", "World files skipped"), _table(count, rows))


def _agents(grades: Grades, logs: Logs) -> Markup:
    scores = {row.score for each in grades.standings for row in each.result.rows()}
    scale = Scale.around(scores, 1040)
    articles = (
        tag(
            "article",
            tag("h3", tag("span.dim", str(grades.rank(each))), each.name),
            tag("p.note", _in_words(each)),
            tag("p.error", each.first_error) if each.first_error else (),
            tag("div.histogram", plots.histogram(scale, each.result.rows())),
            tag("h4", "Worst games"),
            tag("div.games", (_game(grades, each, game, logs) for game in _shown(each.result))),
            id=f"agent-{row}",
        )
        for row, each in enumerate(grades.standings, 1)
    )
    return tag("section", tag("h2", "Agent by agent"), tag("p.note", _key(grades)), articles)


def _key(grades: Grades) -> Iterator[str]:
    yield "How many games had which score, and the worst of them. "
    game = grades.worlds.deal(next(grades.standings[0].result.rows()).world)
    if game.frame.size:
        shown = game.level.presentation
        things = ", ".join(f"{look.glyph} {look.name}" for look in map(shown.look, shown.listed))
        yield f"The line is the agent's way, and the ring its end. As dealt: {things}."


def _in_words(standing: Standing) -> str:
    counts = (f"{standing.endings[e]:,} {ENDING_NAMES[e]}" for e in ENDINGS if standing.endings[e])
    return f"Mean {standing.score.mean:z,.1f} in {standing.games:,} games: {', '.join(counts)}."


def _shown(result: Result) -> list[Replay]:
    """Pick one game for each different error, and then the worst of the rest."""
    errors: dict[str, Replay] = {}
    for replay in result.kept:
        if replay.error:
            errors.setdefault(replay.error, replay)
    finished = [replay for replay in result.kept if not replay.error]
    return [*list(errors.values())[:_MOST_ERRORS_SHOWN], *finished][:_MOST_GAMES_SHOWN]


def _game(grades: Grades, standing: Standing, replay: Replay, logs: Logs) -> Markup:
    row, game = replay.row, grades.worlds.deal(replay.row.world)
    world, frames = game.reveal(), [game.frame]
    game.subscribe(frames.append)
    replay.play(game)
    way = [place_name(at) for at, _ in itertools.groupby(frame.at for frame in frames)]
    drawn = trail(game.level.presentation, world, frames)
    picture = (
        tag("div.sketch", Markup(drawn))
        if drawn
        else tag("p.rooms", " → ".join(["…"] * (len(way) > _LAST_PLACES) + way[-_LAST_PLACES:]))
    )
    where = grades.worlds.title(row.world)
    where += f", try {replay.attempt}" if grades.tries > 1 else ""
    log = logs.get((standing.result, replay))
    caption = (
        tag("p", tag("b", f"{row.score:,}"), tag(f"i.{ending_of(row)}"), row.cause or row.status),
        tag("p.dim", f"{where}, {row.steps:,} step{'s' * (row.steps != 1)}"),
        tag("p.fault", replay.error) if replay.error not in ("", standing.first_error) else (),
        tag("code", str(log)) if log else (),
    )
    return tag("figure", picture, tag("figcaption", caption))
