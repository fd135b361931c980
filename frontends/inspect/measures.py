"""Count what a player did in one game, and turn many games' counts into shares with intervals."""

import math
from collections.abc import Mapping, Sequence

import msgspec

from wumpus.core import Frame, Judgement

_Z = 1.959964
SHARES = {
    "wins": ("won", "games"),
    "clean_wins": ("won_cleanly", "games"),
    "safe": ("safe", "moves"),
    "blunders": ("blunders", "moves"),
    "unreadable": ("unreadable", "replies"),
}
"""Each share, with the counts that it divides."""


class GameMeasures(msgspec.Struct):
    """One game. ``moves`` counts the moves and shots that a review judges.

    A game is won cleanly if every one of those was safe, so that luck had no part in it.
    """

    games: int = 1
    won: int = 0
    won_cleanly: int = 0
    replies: int = 0
    unreadable: int = 0
    moves: int = 0
    safe: int = 0
    gambles: int = 0
    blunders: int = 0

    def count(self, judgement: Judgement | None, frame: Frame) -> None:
        """Count a reply, after which the game stands at this frame."""
        self.replies += 1
        if judgement:
            self.moves += 1
            self.safe += judgement.verdict == "safe"
            self.gambles += judgement.verdict == "gamble"
            self.blunders += judgement.verdict == "blunder"
        self.won = int(frame.status == "won")
        self.won_cleanly = self.won * (self.safe == self.moves)


def shares(tallies: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Return each share, and the ends of its 95% interval."""
    figures: dict[str, float] = {}
    for name, (part, whole) in SHARES.items():
        estimate = share([(tally[part], tally[whole]) for tally in tallies])
        # What tells the names apart comes first, since a terminal's table cuts them short.
        figures.update(zip((name, f"low_{name}", f"high_{name}"), estimate, strict=True))
    return figures


def share(games: Sequence[tuple[float, float]]) -> tuple[float, float, float]:
    """Return the share that the parts are of the wholes, and Wilson's interval for it.

    The moves of one game are not independent trials. So the interval counts only as many as
    the spread between games bears out; and where there is no spread, one for each game.
    """
    games = [game for game in games if game[1]]
    total = sum(whole for _, whole in games)
    if not total:
        return math.nan, math.nan, math.nan
    mean = sum(part for part, _ in games) / total
    variance = sum((part - mean * whole) ** 2 for part, whole in games) / total**2
    trials = min(total, mean * (1 - mean) / variance) if variance > 1e-12 else len(games)
    pull = _Z**2 / trials
    middle = (mean + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return mean, max(0.0, min(mean, middle - margin)), min(1.0, max(mean, middle + margin))
