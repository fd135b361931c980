"""Count what a player did in one game, and turn many games' counts into shares with intervals."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import msgspec

from wumpus.core import Frame, Judgement

_Z = 1.959964
SHARES = {
    "clean_wins": ("won_cleanly", "games"),
    "wins": ("won", "games"),
    "safe": ("safe", "moves"),
    "blunders": ("blunders", "moves"),
    "unreadable": ("unreadable", "replies"),
    "cut_off": ("cut_off", "replies"),
}
"""Each share, with the counts that it divides. The first is the headline."""
ENDINGS = ("lucky_win", "lost", "left", "out_of_replies", "interrupted")
"""The ways in which a game can end, other than a clean win."""

Counts: TypeAlias = Mapping[str, float]


class GameMeasures(msgspec.Struct):
    """One game. ``moves`` counts the moves and shots that a review judges.

    A game is won cleanly if every one of those was safe, so that luck had no part in it. Else one
    of `ENDINGS` is 1: it is ``interrupted`` if a limit of Inspect's or the context ended it.
    ``places`` are those entered for the first time before any risk was run, and ``progress`` is
    their share of as many as ``logic`` enters, or 1 for a clean win.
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
    cut_off: int = 0
    lucky_win: int = 0
    lost: int = 0
    left: int = 0
    out_of_replies: int = 0
    interrupted: int = 0
    places: int = 0
    progress: float = 0.0


class Scorekeeper:
    """Keeps the ``measures`` of a game up to date, so that it may be broken off at any reply.

    ``places_to_reach`` is the number of places that counts as full progress, or None for any.
    """

    def __init__(self, first: Frame, replies: int, places_to_reach: int | None) -> None:
        self.measures = GameMeasures(interrupted=1)
        self._most_replies = replies
        self._places_to_reach = places_to_reach
        self._visited = {first.at}

    @property
    def wants_reply(self) -> bool:
        """True while the game wants another reply."""
        return bool(self.measures.interrupted)

    def count(self, judgement: Judgement | None, frame: Frame) -> None:
        """Count a reply, after which the game stands at this frame."""
        game = self.measures
        game.replies += 1
        if judgement:
            game.moves += 1
            if judgement.verdict == "safe":
                game.safe += 1
            elif judgement.verdict == "gamble":
                game.gambles += 1
            elif judgement.verdict == "blunder":
                game.blunders += 1
        is_clean = game.safe == game.moves
        if is_clean:
            self._visited.add(frame.at)
            game.places = len(self._visited) - 1
        game.won = int(frame.status == "won")
        game.won_cleanly = int(game.won and is_clean)
        game.lucky_win = game.won - game.won_cleanly
        game.lost = int(frame.status == "lost")
        game.left = int(frame.status == "over")
        if frame.status == "playing":
            game.out_of_replies = int(game.replies >= self._most_replies)
        game.interrupted = int(frame.status == "playing" and not game.out_of_replies)
        if game.won_cleanly or self._places_to_reach is None:
            game.progress = 1.0
        else:
            game.progress = min(1.0, game.places / max(1, self._places_to_reach))


def shares(games: Sequence[Counts]) -> dict[str, float]:
    """Return each share, and the ends of its 95% interval."""
    figures: dict[str, float] = {}
    for name, (part, whole) in SHARES.items():
        estimate = share([(game[part], game[whole]) for game in games])
        # What tells the names apart comes first, since a terminal's table cuts them short.
        figures.update(zip((name, f"low_{name}", f"high_{name}"), estimate, strict=True))
    return figures


def endings(games: Sequence[Counts]) -> dict[str, float]:
    """Return the share of games with each of `ENDINGS`, and how far those games got."""
    figures = {name: share([(game[name], game["games"]) for game in games])[0] for name in ENDINGS}
    failures = sum(game["games"] - game["won_cleanly"] for game in games)
    progress = sum(game["progress"] - game["won_cleanly"] for game in games)
    return figures | {"progress": progress / failures if failures else math.nan}


def paired_drop(pairs: Sequence[tuple[Counts, Counts]]) -> tuple[float, float, float]:
    """Return by how much clean wins fall from the first game of each pair to the second.

    The 95% interval is that of Bonett and Price for paired shares, which holds for few pairs.
    """
    falls = [first["won_cleanly"] - second["won_cleanly"] for first, second in pairs]
    down = (sum(fall for fall in falls if fall > 0) + 1) / (len(falls) + 2)
    up = (sum(-fall for fall in falls if fall < 0) + 1) / (len(falls) + 2)
    margin = _Z * math.sqrt((down + up - (down - up) ** 2) / (len(falls) + 2))
    return sum(falls) / len(falls), max(-1.0, down - up - margin), min(1.0, down - up + margin)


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
    correction = _Z**2 / trials
    middle = (mean + correction / 2) / (1 + correction)
    margin = math.sqrt(correction * mean * (1 - mean) + correction**2 / 4) / (1 + correction)
    return mean, max(0.0, min(mean, middle - margin)), min(1.0, max(mean, middle + margin))
