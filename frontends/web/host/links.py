"""A game's address: the pack, its settings and the seed, as the query of a link."""

import datetime as dt
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from wumpus.core import PackEntry, WumpusError, nearest
from wumpus.play.runs import Run

_LONGEST = 2000
_OWN_KEYS = (
    "pack", "mod", "seed", "game", "layout", "daily", "world",
    "lab", "edit", "games", "options", "medals",
)  # fmt: skip


class Link(NamedTuple):
    """``settings`` holds every key that is none of the others. ``blank`` keys had no value."""

    pack: str = ""
    mods: tuple[str, ...] = ()
    settings: dict[str, str] = {}
    seed: int | None = None
    game: int | None = None
    layout: int | None = None
    daily: dt.date | None = None
    blank: tuple[str, ...] = ()

    @classmethod
    def read(cls, query: str) -> "Link":
        """Read ``?pack=yob&seed=3``. Raises `WumpusError`."""
        if len(query) > _LONGEST:
            raise WumpusError(f"this link is over {_LONGEST:,} characters long. Ask for it again.")
        pairs = pairs_of(query)
        blank = tuple(dict.fromkeys(key for key, value in pairs if not value))
        keys = {key: value for key, value in pairs if value and key != "mod"}
        pack = keys.pop("pack", "")
        daily = _date(keys.pop("daily", ""))
        seed = _number(keys, "seed", r"-?\d{1,150}", "a whole number")
        game, layout = (
            _number(keys, key, r"[1-9]\d{0,11}", "1 or more") for key in ("game", "layout")
        )
        mods = tuple(value for key, value in pairs if key == "mod" and value)
        return cls(pack, mods, keys, seed, game, layout, daily, blank)

    @classmethod
    def of_run(cls, run: Run, entries: Mapping[str, PackEntry]) -> "Link | None":
        """Return the link that deals a run's game again, if the site has all that it takes."""
        deal = run.deal()
        names = {entry.name: name for name, entry in entries.items()}
        # By the pack's own name: where its file lay when the log began may be another's now.
        pack = names.get(deal.pack) if ":" in deal.pack else run.game.pack.name
        if pack is None or pack not in entries:
            return None
        if deal.world or not names.keys() >= set(deal.mods):
            return None
        mods = tuple(names[mod] for mod in deal.mods)
        game = None if deal.game == 1 else deal.game
        return cls(pack, mods, deal.settings, deal.seed, game, deal.layout, run.daily)

    def written(self) -> str:
        """Return the query, with its question mark."""
        if self.daily:
            return f"?daily={self.daily}"
        pairs = [("pack", self.pack), *(("mod", mod) for mod in self.mods), *self.settings.items()]
        numbers = {"seed": self.seed, "game": self.game, "layout": self.layout}
        return "?" + urlencode(pairs + [(k, str(n)) for k, n in numbers.items() if n is not None])

    def ignored(self, settings: Mapping[str, object]) -> list[str]:
        """Say what of the link is not understood, given its pack's settings."""
        said = [f"{key[:40]!r} has no value in this link, so it is ignored." for key in self.blank]
        for key in self.settings:
            if key not in settings:
                meant = nearest(key, [*_OWN_KEYS, *settings])
                advice = f" Did you mean {meant!r}?" if meant else ""
                said.append(
                    f"{key[:40]!r} in this link is not understood, so it is ignored.{advice}"
                )
        names_more = self.mods or (self.seed, self.game, self.layout) != (None, None, None)
        if self.daily and (self.pack or names_more):
            said.append(
                "a daily puzzle is the same for everyone, so the rest of this link is ignored."
            )
        elif names_more and not self.pack:
            said.append("this link names no pack, so there is no game to deal.")
        return said


def pairs_of(query: str) -> list[tuple[str, str]]:
    """Return a query's keys, each with its value."""
    return parse_qsl(query.removeprefix("?"), keep_blank_values=True)


def _number(keys: dict[str, str], key: str, form: str, meaning: str) -> int | None:
    if (text := keys.pop(key, None)) is None:
        return None
    if not re.fullmatch(form, text.strip(), re.ASCII):
        raise WumpusError(f"{key} must be {meaning}, not {text[:40]!r}.")
    return int(text)


def _date(text: str) -> dt.date | None:
    try:
        return dt.date.fromisoformat(text) if text else None
    except ValueError:
        raise WumpusError(f"{text[:40]!r} is no date. Write one such as 2027-01-31.") from None
