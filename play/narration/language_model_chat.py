"""One game as messages and replies, for a language model, which can only read and write text."""

import json
import string
from typing import NamedTuple

import msgspec

from wumpus.core import CORE_VERBS, Command, Frame, Judgement, Level, Refused, Reviewer, Session
from wumpus.play.narration import pages
from wumpus.play.narration.map_and_look import answer_map_or_look
from wumpus.play.narration.narrator import Narrator
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.sending import send_all
from wumpus.play.words.grammar import Grammar
from wumpus.play.words.replies import CUT_OFF, read_reply
from wumpus.play.words.spans import Line, Span, one_line, to_ascii
from wumpus.play.words.wording import listing, sentence

LONGEST_MESSAGE = 32_768
_ASIDES = ("map", "look", "help")
_LONGEST_REASON = 1000
_HOW_TO_REPLY = (
    "Think as much as you like, and then end your reply with one command, alone on the last line."
)
_CORRECTION = "End your reply with one command, alone on the last line."
_WAS_CUT_OFF = f"Your reply was cut off, so nothing was played. Think less. {_CORRECTION}"
# The game's own refusals that mean that the words made no command.
_MALFORMED = ("arguments", "no-such-verb", "malformed")


class Answer(NamedTuple):
    """What came of a reply. ``text`` is for the player, and the rest for whoever measures.

    ``refusal`` says why nothing was played, if the reply was ``unreadable``, ``cut_off`` or not
    allowed.
    """

    text: str
    played: bool = False
    refusal: str = ""
    unreadable: bool = False
    judgement: Judgement | None = None
    cut_off: bool = False


def alphabet(level: Level) -> frozenset[str]:
    """Return the characters of a level's messages: ASCII, and those of the pack's own texts."""
    written = one_line(json.dumps(level.table, ensure_ascii=False, default=str))
    return frozenset(f"{string.ascii_letters}{string.digits}{string.punctuation}· \n{written}")


class LanguageModelChat:
    """Tells a game that has just been dealt. There are no hints, and no second tries."""

    def __init__(self, session: Session, level: Level, game: int = 1) -> None:
        self._session = session
        self._shown = session.presentation
        self._page = _Page(alphabet(level))
        self._notebook = Notebook(self._shown, session.claims, session.frames)
        self._narrator = Narrator(
            self._page,
            self._shown,
            session.knowledge,
            notes=lambda: self._notebook.notes(session.knowledge),
        )
        self._reviewer = Reviewer(level, self._frame, game)

    @property
    def _frame(self) -> Frame:
        return self._session.frames[-1]

    def opening(self) -> str:
        """Return the rules, and then the game's first turn."""
        self._teach()
        self._narrator.opening()
        if counts := self._notebook.census():
            self._page.show(Span(f"Dangers: {listing(counts.values())}."))
        self._narrator.news(self._frame)
        self._page.gap()
        return self._conclude()

    def hear(self, reply: str) -> Answer:
        """Play the command that a reply gives."""
        try:
            commands, reason = read_reply(reply, self._shown, self._frame)
        except Refused as refusal:
            if refusal.code == CUT_OFF:
                return self.cut_off()
            return self._refuse(refusal, unreadable=True)
        first = commands[0]
        if first.verb not in self._shown.verbs and first.args:  # Such as "Look before you leap".
            return self._refuse(Refused(f"{first.verb} takes no arguments"), unreadable=True)
        if first.verb in _ASIDES and first.verb not in self._shown.verbs:
            self._aside(first.verb)
            return Answer(self._prompted())
        # A log keeps the thoughts that led to a command, as it does an agent's reason.
        reason = one_line(" ".join(reason[-_LONGEST_REASON:].split()))
        return self._play((msgspec.structs.replace(first, reason=reason), *commands[1:]))

    def cut_off(self) -> Answer:
        """Answer a reply that was cut off before its end, and so plays nothing."""
        self._page.show(Span(_WAS_CUT_OFF))
        return Answer(self._prompted(), refusal="the reply was cut off", cut_off=True)

    def _play(self, commands: tuple[Command, ...]) -> Answer:
        before = self._frame
        judgements = []
        try:
            for command in commands:
                self._check(command)
            for command, frame in send_all(self._session, commands):
                self._notebook.learn(frame)
                self._narrator.news(frame)
                judgements.append(self._reviewer.judge(command, frame))
        except Refused as refusal:
            if self._frame is before:
                return self._refuse(refusal, unreadable=refusal.code in _MALFORMED)
            self._page.show(Span(sentence(str(refusal))))
        gravest = max(filter(None, judgements), key=_severity, default=None)
        return Answer(self._conclude(), played=True, judgement=gravest)

    def _check(self, command: Command) -> None:
        declared = self._shown.verbs.get(command.verb)
        if declared is None or declared.aid or command.verb in CORE_VERBS:
            raise Refused(f"you may not use {command.verb} here", "not-for-agents")

    def _refuse(self, refusal: Refused, *, unreadable: bool) -> Answer:
        advice = f" {_CORRECTION}" if unreadable else ""
        self._page.show(Span(sentence(str(refusal)) + advice))
        return Answer(self._prompted(), refusal=str(refusal), unreadable=unreadable)

    def _aside(self, word: str) -> None:
        if word == "help":
            self._teach()
        else:
            answer_map_or_look(word, self._session, self._narrator)

    def _teach(self) -> None:
        pages.help_page(self._page, self._shown, self._frame, only=_ASIDES)
        self._page.show(Span(_HOW_TO_REPLY))

    def _conclude(self) -> str:
        if self._frame.status == "playing":
            self._narrator.situation()
        else:
            pages.summary(self._page, self._shown, self._frame, world=self._session.reveal())
        return self._prompted()

    def _prompted(self) -> str:
        if self._frame.status == "playing":
            self._page.show(Span(f"{', '.join(Grammar(self._shown, self._frame).menu())} >"))
        return self._page.turn()


def _severity(judgement: Judgement) -> int:
    return ("safe", "unknown", "gamble", "blunder").index(judgement.verdict)


class _Page(TextOutput):
    """A screen that keeps what is written, and is the same whatever terminal there is."""

    width = 79

    def __init__(self, letters: frozenset[str]) -> None:
        super().__init__(clean=True, wraps=False)
        self._letters = letters
        self._written: list[str] = []
        self._write = self._keep

    def safe(self, text: str) -> str:
        text = one_line(text)
        return text if text.isascii() else "".join(map(self._known, text))

    def _known(self, letter: str) -> str:
        return letter if letter in self._letters else to_ascii(letter)

    def _keep(self, line: Line) -> None:
        self._written += (span.text for span in line)

    def turn(self) -> str:
        """Return what has been written, and start afresh."""
        text = "".join(self._written)
        self._written = []
        return text.strip("\n")[-LONGEST_MESSAGE:]
