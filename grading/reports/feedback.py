"""A page for one student: their score, their errors and their worst games, and nobody else's."""

from collections.abc import Iterable, Iterator, Sequence

from wumpus.core import Reviewer
from wumpus.grading.reports import parts, plots
from wumpus.grading.reports.beliefs import MEANING, first_mistakes
from wumpus.grading.reports.parts import ReplayedGame
from wumpus.grading.reports.plots import Scale
from wumpus.grading.reports.tables import (
    belief_caveat,
    beliefs_in_words,
    endings_in_words,
    interval,
    moves_in_words,
)
from wumpus.grading.reports.thresholds import Threshold, points_earned, points_text
from wumpus.grading.tournament.batch import Replay
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import FAILURES, Result, Standing, ranked
from wumpus.play.words.markup import Content, Element, Markup, element

_BASELINES = (
    "The same worlds were played by two agents of ours. logic explores only what it has proved "
    "safe, and expert also takes a risk where that pays."
)


def feedback_pages(
    grades: Grades, students: Iterable[Result], thresholds: Sequence[Threshold]
) -> Iterator[str]:
    """Yield each student's page."""
    standings = {standing.result: standing for standing in grades.standings}
    baselines = [standing for each in grades.baselines for standing in ranked([each])]
    for result in students:
        name = result.label.student or result.name
        standing = standings.get(result)
        sections = (
            _notes(result),
            _points(standing, thresholds) if standing and thresholds and grades.complete else (),
            _graded(grades, standing, baselines) if standing else _not_graded(result),
        )
        yield parts.document(f"Feedback: {name}", _header(grades, result, standing), sections)


def _header(grades: Grades, result: Result, standing: Standing | None) -> Element:
    figures = {"mean score": "none"}
    if standing:
        figures = {
            "mean score": f"{standing.score.mean:z,.1f}",
            "games": f"{standing.games:,}",
            "won": f"{standing.endings['wins']:,}",
            "died": f"{standing.endings['deaths']:,}",
            "failed": f"{sum(standing.endings[ending] for ending in FAILURES):,}",
        }
    kicker = f"Feedback: {parts.title_of(grades)}"
    if not grades.complete:
        kicker += " (the run was stopped)"
    return parts.header(kicker, result.label.student or result.name, figures, result.label.file)


def _notes(result: Result) -> Content:
    notes = [element("p", note) for note in result.label.notes]
    return element("section", element("h2", "Notes"), element("article", notes)) if notes else ()


def _points(standing: Standing, thresholds: Sequence[Threshold]) -> Element:
    head = (element("th", "For"), element("th.number", "Points"), element("th", "Why"))
    rows = (
        element(
            "tr",
            element("td", each.name),
            element("td.number.strong", _out_of(each.earned_by(standing), each.points)),
            element("td.prose", " ".join(words for _, words in each.checks(standing))),
        )
        for each in thresholds
    )
    total = _out_of(points_earned(thresholds, standing), sum(each.points for each in thresholds))
    return element("section", element("h2", f"Your points: {total}"), parts.table(head, rows))


def _out_of(earned: float, possible: float) -> str:
    return f"{points_text(earned)} of {points_text(possible)}"


def _not_graded(result: Result) -> Element:
    why = f"Your agent {result.problem}" if result.problem else "No game of yours was played."
    return element(
        "section", element("h2", "Not graded"), element("article", _error(why, result.trace))
    )


def _error(message: str, trace: str) -> Content:
    return element("p.error", message), element("pre", trace) if trace else ()


def _graded(grades: Grades, standing: Standing, baselines: list[Standing]) -> Iterator[Element]:
    yield _score(standing, [each for each in baselines if each.result is not standing.result])
    result = standing.result
    if result.errors:
        errors = (
            element(
                "article",
                element("h4", f"First in {grades.worlds.title(each.row.world)}"),
                _error(each.error, each.trace),
            )
            for each in result.errors
        )
        yield element("section", element("h2", "Errors"), errors)
    if grades.with_beliefs:
        yield _beliefs(grades, result)
    games = (_game(grades, replay) for replay in parts.worst(result))
    note = element("p.note", parts.WAY, " ", parts.VERDICTS)
    yield element("section", element("h2", "Your worst games"), note, element("div.lessons", games))


def _beliefs(grades: Grades, result: Result) -> Element:
    tally = result.beliefs
    caveat = belief_caveat(tally)
    mistakes = (
        element(
            "article",
            element("div.sketch", Markup(each.svg)),
            element(
                "div",
                element("h3", each.title),
                element("p.dim", each.when(grades.worlds.title(each.world))),
                each.words,
            ),
        )
        for each in first_mistakes(tally, grades.worlds.deal)
    )
    return element(
        "section",
        element("h2", "Your agent's beliefs"),
        element("p.note", MEANING, " ", element("b", beliefs_in_words(tally)))
        if tally.judged
        else (),
        element("p.error", f"Not judged: {caveat}") if caveat else (),
        element("div.lessons.beliefs", mistakes),
    )


def _score(standing: Standing, baselines: list[Standing]) -> Element:
    compared = [standing, *baselines]
    scale = Scale.around((end for each in compared for end in each.score.bounds), 260)
    head = (element("th", "Agent"), *parts.score_headings(scale))
    rows = (
        element(
            "tr",
            element("td.strong", "Yours") if each is standing else element("td", each.name),
            element("td.number.strong", f"{each.score.mean:z,.1f}"),
            element("td.number.dim", interval(each.score)),
            element("td.plot", plots.whisker(scale, each.score, faint=each is not standing)),
            parts.shares(each),
            element("td", plots.endings_bar(each.endings)),
        )
        for each in compared
    )
    scores = Scale.around({row.score for row in standing.result.rows()}, 1040)
    spread = element(
        "article",
        element("p.note", endings_in_words(standing), " ", moves_in_words(standing.result)),
        element("div.histogram", plots.histogram(scores, standing.result.rows())),
    )
    note = element("p.note", _BASELINES) if baselines else ()
    table = parts.table(head, rows)
    return element(
        "section.score", element("h2", "Your score"), note, table, parts.legend(compared), spread
    )


def _game(grades: Grades, replay: Replay) -> Element:
    played = ReplayedGame(grades, replay)
    words = (
        played.caption(),
        element("p.fault", replay.error) if replay.error else _account(grades, replay),
    )
    return element("article", played.picture(), element("div", words))


def _account(grades: Grades, replay: Replay) -> Content:
    game = grades.worlds.deal(replay.row.world)
    if not Reviewer.covers(game.level):
        return ()
    *story, decided = replay.review(game).account
    return element("p.account.strong", decided), (element("p.account", each) for each in story)
