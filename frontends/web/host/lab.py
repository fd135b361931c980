"""The agent lab's host: watch an agent that was written in the page, or score it."""

import io
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from importlib import resources
from pathlib import Path

from wumpus.core import Game, Pack, Reviewer, installed, load_pack
from wumpus.frontends.web.host.in_process import InProcess
from wumpus.frontends.web.host.lab_beliefs import WatchedBeliefs, beliefs_section
from wumpus.frontends.web.host.links import Link
from wumpus.frontends.web.host.serving import Server, show_dealing
from wumpus.frontends.web.play import PagePlay
from wumpus.frontends.web.side_panels import SidePanels
from wumpus.frontends.web.update import Update, button
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.failures import Failure, Unable
from wumpus.grading.tournament.beliefs import BeliefCheck
from wumpus.play.presenter.menu import DAILY
from wumpus.play.runs import GameHost, Run
from wumpus.play.words.markup import Element, Node, element
from wumpus.play.words.spans import DIM, Span

WORLDS = 100
_REQUESTS = ("lab", "example", "first_example", "watch", "step", "run", "tick", "score", "go_on")
_FILE = "agent.py"
_OWN_NAME = "Your agent"
_RIVALS = ("logic", "expert")
_MOST_PRINTED = 2000
_MILLISECONDS_A_TURN = 600
_SECONDS_BETWEEN_REPORTS = 0.25


class _Printed(io.TextIOBase):
    """Keeps the start of what an agent prints."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[:_MOST_PRINTED]
        return len(text)


class Lab(Server):
    """The worker holds nothing of the user's, so the page may end it at any time."""

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._host = GameHost(logging=False, say=self.notices.append)
        self._host.show_progress(show_dealing)
        self._file = Path(tempfile.mkdtemp(), _FILE)
        self._player: InProcess | None = None
        self._watched: tuple[Run, PagePlay] | None = None
        self._beliefs: WatchedBeliefs | None = None
        self._scoring: Iterator[Update] = iter(())
        self._running = False

    def answer(self, word: str, *args: object) -> Update:
        if word in SidePanels.REQUESTS and self._watched:
            self._printed = _Printed()
            self._watched[1].panels.answer(word, str(args[0]))
            return self._shown()
        if word not in _REQUESTS:
            return Update()
        self._printed = _Printed()
        keyboard = sys.stdin
        sys.stdin = io.StringIO()
        try:
            with redirect_stdout(self._printed), redirect_stderr(self._printed):
                update: Update = getattr(self, f"_{word}")(*args)
        except Failure as failure:
            update = _failed(Update(), failure)
        finally:
            sys.stdin = keyboard
        return update

    def close(self) -> None:
        """Put away the agent in hand."""
        if self._player:
            self._player.close()
        self._player = None

    def _lab(self) -> Update:
        games = (name for name, entry in self.entries.items() if not entry.mod and name != DAILY)
        options: list[Node] = [element("option", "The agent's own", value="")]
        options += [element("option", self.entries[name].title, value=name) for name in games]
        return Update(parts={"lab-pack": options})

    def _example(self, style: str) -> Update:
        if style == "ours":
            file = resources.files("wumpus") / "cli" / "templates" / "agent" / "agent.py.tmpl"
        else:
            interfaces = installed().find("course", style).load().interfaces
            starter = next(each.starter for each in interfaces if each.language == "python")
            file = next(starter.glob("*.py*"))
        name = "agent" if style == "ours" else style
        return Update(drafts={name: file.read_text(encoding="utf-8")})

    def _first_example(self) -> Update:
        return self._example("ours")

    def _load(self, code: str, pack: str, seed: str) -> tuple[InProcess, Pack, int]:
        self._running = False
        self._watched = None
        self._scoring = iter(())
        self.close()
        self._file.write_text(code, encoding="utf-8")
        number = Link.read(f"seed={seed.strip() or 1}").seed or 0
        player = self._player = InProcess(AgentSpec(_OWN_NAME, "file", str(self._file)))
        own = player.load()
        return player, load_pack(self.entry(pack).name if pack else own), number

    # Watching

    def _watch(self, code: str, pack: str, seed: str) -> Update:
        player, loaded, self._host.seed = self._load(code, pack, seed)
        self._host.seat = player
        run = self._host.begin(loaded)
        page = PagePlay(self._host, run, self.assets)
        self._watched = run, page
        self._beliefs = WatchedBeliefs(player, run, page.words)
        return self._shown()

    def _step(self) -> Update:
        self._running = False
        return self._tick(always=True)

    def _run(self) -> Update:
        self._running = not self._running
        return self._tick()

    def _tick(self, *, always: bool = False) -> Update:
        if self._watched and self._beliefs and (always or self._running):
            run = self._watched[0]
            if run.frames[-1].status == "playing":
                self._beliefs.before_a_command()
                run.agent_step()
        return self._shown()

    def _shown(self) -> Update:
        if not (self._watched and self._player):
            return Update()
        run, page = self._watched
        for line in self._printed.text.splitlines():
            page.words.show(Span(f"Printed: {line}", DIM))
        playing = run.frames[-1].status == "playing"
        update = page.game_update()
        step = button("Step", "step", style="primary")
        bar: list[Node] = [step, button("Pause" if self._running else "Play on", "run")]
        update.parts |= {"bar": bar if playing else [], "lab-result": []}
        update.screen = "lab"
        if playing and self._running:
            update.then = ["tick"]
            update.pause = _MILLISECONDS_A_TURN
        return _failed(update, self._player.failure) if self._player.failure else update

    # Scoring

    def _score(self, code: str, pack: str, seed: str) -> Update:
        self._scoring = self._scores(*self._load(code, pack, seed))
        return self._go_on()

    def _go_on(self) -> Update:
        return next(self._scoring, Update())

    def _scores(self, own: InProcess, pack: Pack, seed: int) -> Iterator[Update]:
        rows: list[Element] = []
        title = f"{pack.levels[pack.first_level].presentation.title}, seed {seed}"
        for player in (own, *(InProcess(AgentSpec(name, "registered", name)) for name in _RIVALS)):
            if player is not own:
                self.close()  # So that its files hide no module from the others.
                player.load()
            try:
                player.check_can_play(pack)
            except Unable as why:
                rows.append(_row(player.name, str(why)))
                continue
            games = []
            reported = time.monotonic()
            for number in range(1, WORLDS + 1):
                games.append(game := Game(pack, seed, number=number))
                while game.frame.status == "playing":
                    player.play(game)
                if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                    yield _in_progress(title, rows, player.name, number)
                    reported = time.monotonic()
            rows.append(_row(player.name, *_figures(games)))
        yield from self._with_beliefs(title, rows, pack, seed, own.failure)

    def _with_beliefs(
        self, title: str, rows: list[Element], pack: Pack, seed: int, failure: Failure | None
    ) -> Iterator[Update]:
        """Play the worlds again, as ``eval --beliefs`` does, and then show all the results."""
        self.close()
        player = self._player = InProcess(AgentSpec(_OWN_NAME, "file", str(self._file)))
        player.load()
        check = BeliefCheck(player)
        reported = time.monotonic()
        has_hints = Reviewer.covers(pack.levels[pack.first_level])
        for number in range(1, WORLDS + 1):
            if check.is_over or not has_hints:
                break
            check.play(Game(pack, seed, number=number))
            if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                yield _in_progress(title, rows, "Its beliefs", number)
                reported = time.monotonic()
        update = _table(title, rows)
        if check.tally.turns or check.tally.failed_games:
            update.parts["lab-result"].append(beliefs_section(check.tally, pack, seed))
        yield _failed(update, failure) if failure else update


def _figures(games: list[Game]) -> list[str]:
    scores = [game.frame.stats["score"] for game in games]
    spread = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    statuses = [game.frame.status for game in games]
    failed = sum(game.frame.cause in ("crash", "step-limit") for game in games)
    counts = (statuses.count("won"), statuses.count("lost"), failed)
    return [f"{statistics.fmean(scores):.2f} ± {spread:.0f}", *map(str, counts)]


def _row(name: str, *cells: Node) -> Element:
    wide = 4 if len(cells) == 1 else None
    return element(
        "tr", element("th", name, scope="row"), *(element("td", c, colspan=wide) for c in cells)
    )


def _table(title: str, rows: list[Element]) -> Update:
    heads = (
        element("th", head, scope="col")
        for head in ("Agent", "Mean score", "Won", "Lost", "Failed")
    )
    table = element(
        "table",
        element("caption", f"{WORLDS} worlds of {title}"),
        element("thead", element("tr", *heads)),
        element("tbody", *rows),
    )
    return Update(parts={"lab-result": [table], "bar": []})


def _in_progress(title: str, rows: list[Element], name: str, played: int) -> Update:
    bar = element("progress", value=played, max=WORLDS, aria_label=name)
    update = _table(title, [*rows, _row(name, bar)])
    update.then = ["go_on"]
    return update


def _failed(update: Update, failure: Failure) -> Update:
    """Add what went wrong to an update, and the line at which it did."""
    place = re.match(rf"{re.escape(_FILE)}:(\d+): ", str(failure))
    update.line = int(place[1]) if place else 0
    words = f"Line {update.line}: {str(failure)[place.end() :]}" if place else str(failure)
    error = element("div.error", element("p", words), element("pre", failure.trace), role="alert")
    update.parts = update.parts | {"lab-result": [error, *update.parts.get("lab-result", [])]}
    return update
