"""Lay out the report: the ranking, the paired differences, and a section for each agent."""

from collections.abc import Iterator

from wumpus.grading.reports import parts, plots
from wumpus.grading.reports.beliefs import MEANING
from wumpus.grading.reports.parts import ReplayedGame
from wumpus.grading.reports.plots import Scale
from wumpus.grading.reports.replays import Logs
from wumpus.grading.reports.tables import (
    BELIEF_COLUMNS,
    MOVE_COLUMNS,
    belief_caveat,
    belief_figures,
    endings_in_words,
    interval,
    is_real,
    move_counts,
    moves_in_words,
)
from wumpus.grading.tournament.batch import Replay
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import Standing
from wumpus.play.words.markup import Content, Element, element

_MOST_FILES_NAMED = 50


def report_page(grades: Grades, logs: Logs) -> str:
    """Return the whole page. ``logs`` says where games were logged, if they were."""
    title = parts.title_of(grades)
    sections = (
        _ranking(grades),
        _notes(grades),
        _left_out(grades),
        _moves(grades),
        _beliefs(grades),
        _differences(grades),
        _agents(grades, logs),
    )
    return parts.document(f"Results: {title}", _header(grades, title), sections)


def _header(grades: Grades, title: str) -> Element:
    worlds = grades.worlds
    recipe = worlds.recipe
    figures = {
        "agents graded": f"{len(grades.standings):,}",
        "not graded": f"{len(grades.unloaded):,}",
        "worlds": f"{worlds.count - len(grades.remarks.skipped):,}",
        "games played": f"{sum(standing.games for standing in grades.standings):,}",
        "best mean": f"{grades.standings[0].score.mean:z,.1f}",
    }
    flags = [
        f"--pack {recipe.short_name}",
        *(f"--mod {mod}" for mod in recipe.mods),
        *(f"--set {name}={value}" for name, value in recipe.settings),
        f"--worlds {worlds.source}" if worlds.files else f"--games {worlds.count}",
        *([f"--tries {grades.tries}"] if grades.tries > 1 else []),
        f"--seed {worlds.seed}",
    ]
    kicker = "Results" if grades.complete else "Results so far: the run was stopped"
    return parts.header(kicker, title, figures, " ".join(flags))


def _name(name: str, link: str = "") -> Element:
    return element(
        "td", element("div.name", element("a", name, href=link) if link else name, title=name)
    )


def _ranking(grades: Grades) -> Element:
    standings = grades.standings
    scale = Scale.around((end for each in standings for end in each.score.bounds), 260)
    head = (element("th.number", "#"), element("th", "Agent"), *parts.score_headings(scale))
    rows = (
        element(
            "tr",
            element("td.number.dim", str(grades.rank(each))),
            _name(each.name, f"#agent-{row}"),
            element("td.number.strong", f"{each.score.mean:z,.1f}"),
            element("td.number.dim", interval(each.score)),
            element("td.plot", plots.whisker(scale, each.score)),
            parts.shares(each),
            element("td", plots.endings_bar(each.endings)),
        )
        for row, each in enumerate(standings, 1)
    )
    return element(
        "section", element("h2", "Ranking"), parts.table(head, rows), parts.legend(standings)
    )


def _notes(grades: Grades) -> Content:
    rows = [
        element(
            "tr",
            _name(each.name),
            element("td.problem", each.label.file),
            element("td.prose", note),
        )
        for each in grades.results
        if (note := each.label.note)
    ]
    head = (element("th", "Agent"), element("th", "File"), element("th", "Note"))
    return element("section.notes", element("h2", "Notes"), parts.table(head, rows)) if rows else ()


def _moves(grades: Grades) -> Content:
    if not grades.reviewed:
        return ()
    head = (element("th", "Agent"), (element("th.number", name) for name in MOVE_COLUMNS))
    rows = (
        element(
            "tr",
            _name(each.name),
            (element("td.number", f"{n:,}") for n in move_counts(each.result)),
        )
        for each in grades.standings
    )
    note = element("p.note", parts.VERDICTS)
    return element("section", element("h2", "Gambles and blunders"), note, parts.table(head, rows))


def _beliefs(grades: Grades) -> Content:
    if not grades.with_beliefs:
        return ()
    head = (
        element("th", "Agent"),
        (element("th.number", name) for name in BELIEF_COLUMNS),
        element("th", "Not judged"),
    )
    rows = (
        element(
            "tr",
            _name(each.name),
            (element("td.number", figure) for figure in belief_figures(each.result.beliefs)),
            element("td.problem", belief_caveat(each.result.beliefs)),
        )
        for each in grades.standings
    )
    note = element("p.note", MEANING)
    return element("section", element("h2", "Beliefs"), note, parts.table(head, rows))


def _differences(grades: Grades) -> Content:
    if not grades.differences:
        return ()
    scale = Scale.around((end for each in grades.differences for end in each.points.bounds), 260)
    head = (
        element("th", "Agent"),
        element("th", "Over"),
        element("th.number", "By"),
        element("th.number", "95% interval"),
        element("th.plot", plots.axis(scale)),
        element("th"),
    )
    rows = (
        element(
            "tr",
            _name(each.better.name),
            _name(each.worse.name),
            element("td.number.strong", f"{each.points.mean:+z,.1f}"),
            element("td.number.dim", interval(each.points)),
            element("td.plot", plots.whisker(scale, each.points, faint=not each.points.is_clear)),
            element("td.word" if each.points.is_clear else "td.word.dim", is_real(each.points)),
        )
        for each in grades.differences
    )
    note = (
        "Both agents played the same worlds, so each is compared world for world. "
        "Where the interval holds zero, the order could be luck."
    )
    return element(
        "section",
        element("h2", "Paired differences"),
        element("p.note", note),
        parts.table(head, rows),
    )


def _left_out(grades: Grades) -> Iterator[Element]:
    if grades.unloaded:
        rows = (
            element("tr", _name(result.name), element("td.problem", result.problem))
            for result in grades.unloaded
        )
        head = (element("th", "Agent"), element("th", "Why"))
        yield element("section", element("h2", "Not graded"), parts.table(head, rows))
    if skipped := grades.remarks.skipped:
        rows = (element("tr", element("td.problem", line)) for line in skipped[:_MOST_FILES_NAMED])
        count = element("th", f"{len(skipped):,} of {grades.worlds.count:,}")
        yield element("section", element("h2", "World files skipped"), parts.table(count, rows))


def _agents(grades: Grades, logs: Logs) -> Element:
    scores = {row.score for each in grades.standings for row in each.result.rows()}
    scale = Scale.around(scores, 1040)
    articles = (
        element(
            "article",
            element("h3", element("span.dim", str(grades.rank(each))), each.name),
            element("p.note", endings_in_words(each), " ", moves_in_words(each.result)),
            element("p.error", each.first_error) if each.first_error else (),
            element("div.histogram", plots.histogram(scale, each.result.rows())),
            element("h4", "Worst games"),
            element(
                "div.games", (_game(grades, each, game, logs) for game in parts.worst(each.result))
            ),
            id=f"agent-{row}",
        )
        for row, each in enumerate(grades.standings, 1)
    )
    note = element("p.note", "How many games had which score, and the worst of them. ", parts.WAY)
    return element("section", element("h2", "Agent by agent"), note, articles)


def _game(grades: Grades, standing: Standing, replay: Replay, logs: Logs) -> Element:
    played = ReplayedGame(grades, replay)
    log = logs.get((standing.result, replay))
    caption = (
        played.caption(),
        element("p.fault", replay.error) if replay.error not in ("", standing.first_error) else (),
        element("code", str(log)) if log else (),
    )
    return element("figure", played.picture(), element("figcaption", caption))
