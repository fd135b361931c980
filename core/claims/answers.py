"""What can be asked of one who reasons from claims, and the `Hint` that comes back."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import msgspec

from wumpus.core.claims.advice import Advice, Assessment, ExpectedScores
from wumpus.core.claims.gathered import Claims
from wumpus.core.claims.proofs import Explanation, KnowledgeBase
from wumpus.core.engine.frame import Command, Frame, Place


class Hint(msgspec.Struct, frozen=True):
    """The chance of each kind of danger, by place. ``note`` qualifies it, or says why not.

    A chance is 0 or 1 only if that is proved, and ``reasons`` says why for each place. If
    the hint is not ``complete``, a rule without claims may hide a danger that no row names.
    ``best`` is what to play, if there is anything to advise, and ``advice`` says why to a person.
    """

    risks: Mapping[Place, Mapping[str, float]] = {}
    note: str = ""
    exact: bool = True
    reasons: Mapping[Place, str] = {}
    complete: bool = True
    advice: str = ""
    best: Advice | None = None


class Reasoner(Protocol):
    """Follows one game from its frames and claims alone. `Level.reasoner` makes one.

    A chance is 0 or 1 only if that is proved. It is None if a rule without claims leaves it open.
    """

    def __init__(self, claims: Claims) -> None:
        """Get ready for a game's first frame."""

    def learn(self, frame: Frame, command: Command | None = None) -> None:
        """Fold in the next frame. One that ends the game teaches nothing.

        Give the ``command`` that led to it if you can. Else every verb that fits is allowed for.
        """

    def hint(self) -> Hint:
        """Return the answer to ``hint``."""

    def chance(self, kind: str, place: Place) -> float | None:
        """Return the chance that a thing of any one kind is in any one place now."""

    def risk(self, place: Place) -> float | None:
        """Return the chance that a place holds something that could kill or carry off the player.

        What is proved harmless just now, by a guard in hand, sleep or health, does not count.
        """

    def is_clear(self, place: Place) -> bool:
        """Say whether a place is proved to hold no danger at all, harmless just now or not."""

    def is_barred(self, place: Place) -> bool:
        """Say whether a place is proved to hold a lock that the player cannot open now."""

    def death(self, place: Place) -> float | None:
        """Return the chance that what a place holds would kill the player who went there now."""

    def any_in(self, kind: str, places: Sequence[Place]) -> float | None:
        """Return the chance that at least one of some places holds a thing of a kind."""

    def kills(self, command: Command) -> float | None:
        """Return the chance that a shot, played now, kills something other than the player."""

    def kills_along(self, path: Sequence[Place]) -> float | None:
        """Return the same for a missile that is steered from the player through these places."""

    def target(self, command: Command) -> Place | None:
        """Return the other place toward which a command would take the player, if it would."""

    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return the ways out of a place, as far as they are known."""

    def safe_places(self) -> list[Place]:
        """List the unvisited places that can be reached with no risk at any step, nearest first."""

    def reason(self, place: Place, *, brief: bool = False) -> str:
        """Say what is known of the dangers in a place, and why. ``brief`` skips those ruled out."""

    def explain(self, place: Place, kind: str | None = None) -> Explanation:
        """Prove what is sure of the dangers in a place, or of one ``kind``, and weigh the rest.

        Raises `Refused` if the player can tell that there is no such place.
        """

    def explain_advice(self, advice: Advice) -> Explanation | None:
        """Explain what some advice rests on: a place, or a shot's aim. Going home needs nothing."""

    def knowledge_base(self) -> KnowledgeBase:
        """Return what is known now, as sentences. Raises `Refused` if no world fits the frames."""


class Advisor(Protocol):
    """Follows one game as a `Reasoner` does, and knows what wins. `Level.advisor` makes one.

    It can take up any position, whoever played so far, and sees no secret.
    """

    def __init__(self, claims: Claims) -> None:
        """Get ready for a game's first frame."""

    @property
    def reasoner(self) -> Reasoner:
        """The reasoner that it has fed. Ask it anything, but tell it nothing."""

    def learn(self, frame: Frame, command: Command | None = None) -> None:
        """Fold in the next frame, with the command that led to it if that is known."""

    def refused(self, command: Command) -> None:
        """Take in that the game has just refused a command, so as not to advise it again."""

    def advise(self, *, explain: bool = True) -> Advice | None:
        """Return what to play, unless the game is over or nothing can be played.

        It is quicker if it need not ``explain``, and its ``why`` may then be empty.
        """

    def hint(self) -> Hint:
        """Return the answer to ``hint``, with that advice."""

    def assess(
        self, command: Command, steered: Sequence[Place] = (), *, explain: bool = True
    ) -> Assessment:
        """Judge a command before it is played.

        A missile that it fires is taken to be ``steered`` so far, and then as well as could be.
        Unless it is to ``explain``, it may save the time of putting its grounds into words.
        """

    def expected_scores(self, command: Command) -> ExpectedScores | None:
        """Weigh a step against leaving, in a game that can be left."""
