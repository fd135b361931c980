"""A game's address: the pack, its settings and the seed, as the query of a link."""

import datetime as dt
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from wumpus.core import WumpusError

_LONGEST = 2000


class Link(NamedTuple):
    """``settings`` holds every key that is none of the others."""

    pack: str = ""
    mods: tuple[str, ...] = ()
    settings: dict[str, str] = {}
    seed: int | None = None
    game: int | None = None
    layout: int | None = None
    daily: dt.date | None = None

    @classmethod
    def read(cls, query: str) -> "Link":
        """Read ``?pack=yob&seed=3``. Raises `WumpusError`."""
        if len(query) > _LONGEST:
            raise WumpusError(f"this link is over {_LONGEST:,} characters long. Ask for it again.")
        pairs = parse_qsl(query.removeprefix("?"))
        keys = dict(pairs)
        keys.pop("mod", None)
        pack, daily = keys.pop("pack", ""), _date(keys.pop("daily", ""))
        seed = _number(keys, "seed", r"-?\d{1,150}", "a whole number")
        game, layout = (
            _number(keys, key, r"[1-9]\d{0,11}", "1 or more") for key in ("game", "layout")
        )
        mods = tuple(value for key, value in pairs if key == "mod")
        return cls(pack, mods, keys, seed, game, layout, daily)

    def written(self) -> str:
        """Return the query, with its question mark."""
        if self.daily:
            return f"?daily={self.daily}"
        pairs = [("pack", self.pack), *(("mod", mod) for mod in self.mods), *self.settings.items()]
        numbers = {"seed": self.seed, "game": self.game, "layout": self.layout}
        return "?" + urlencode(pairs + [(k, str(n)) for k, n in numbers.items() if n is not None])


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
