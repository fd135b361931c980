"""The medals that a win can earn."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

Medal: TypeAlias = Literal["solved", "proved", "unaided"]

MEDALS: Mapping[Medal, str] = {
    "solved": "a win",
    "proved": "a win with every command safe",
    "unaided": "a proved win with no hint, assistance or going back",
}
"""What each stands for, the least first."""


def medal_for(*, is_proved: bool, is_unaided: bool) -> Medal:
    """Return the medal of a win."""
    if not is_proved:
        return "solved"
    return "unaided" if is_unaided else "proved"


def best_of(medals: Iterable[Medal]) -> Medal:
    return max(medals, key=list(MEDALS).index)
