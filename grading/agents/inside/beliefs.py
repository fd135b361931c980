"""Ask a Python agent's ``beliefs()`` for the chances that the referee names."""

from __future__ import annotations

from wumpus.grading.agents.inside.blame import Unusable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

NO_METHOD = "none"
OTHER_KIND = "?"
NOT_STATED = "-"

_FORM = 'Return chances by kind and place, such as {"pit": {(3, 1): 1.0}}.'
# A chance is sent to six places, and must not become a certainty on the way.
_SMALLEST = 1e-6


def stated_chances(agent: Any, asked: str) -> str:
    """Answer entries such as ``pit 3,1``, which have tabs between them, with a word for each."""
    method = _beliefs_method(agent)
    if method is None:
        return NO_METHOD
    beliefs = method()
    if not hasattr(beliefs, "items"):
        raise Unusable(f"beliefs() returned {type(beliefs).__name__}. {_FORM}")
    checked = {kind: _checked(kind, chances) for kind, chances in beliefs.items()}
    words = []
    for entry in filter(None, asked.split("\t")):
        kind, _, place = entry.rpartition(" ")
        if kind in checked:
            words.append(checked[kind].get(place, NOT_STATED))
        else:
            _refuse_another_spelling(kind, checked)
            words.append(OTHER_KIND)
    return " ".join(words)


def _refuse_another_spelling(kind: str, names: Iterable[object]) -> None:
    """Beliefs under a name such as "pits" would go unjudged, and so pass for sound."""
    for name in names:
        if str(name).lower() in (kind, f"{kind}s", f"{kind}es"):
            raise Unusable(f"beliefs() named the kind {name!r}. This game calls it {kind!r}.")


def _beliefs_method(agent: Any) -> Callable[[], Any] | None:
    """A module of functions may pass its calls on to an object, as PyAgent.py does."""
    holders = [agent]
    if type(agent).__name__ == "module":
        holders += [each for each in vars(agent).values() if not isinstance(each, type)]
    methods = (getattr(holder, "beliefs", None) for holder in holders)
    return next(filter(callable, methods), None)


def _checked(kind: object, chances: Any) -> dict[str, str]:
    if not hasattr(chances, "items"):
        raise Unusable(f"beliefs() gave {type(chances).__name__} for {kind!r:.40}. {_FORM}")
    return {place_text(place): _chance_text(chance) for place, chance in chances.items()}


def place_text(place: Any) -> str:
    """Write a place as an entry has it."""
    numbers = place if isinstance(place, tuple) else (place,)
    if len(numbers) not in (1, 2) or not all(hasattr(each, "__index__") for each in numbers):
        raise Unusable(f"beliefs() named the place {place!r:.40}. {_FORM}")
    return ",".join(str(each.__index__()) for each in numbers)


def _chance_text(chance: Any) -> str:
    if not (hasattr(chance, "__float__") and 0 <= chance <= 1):
        raise Unusable(f"beliefs() gave the chance {chance!r:.40}. Give a number from 0 to 1.")
    if chance in (0, 1):
        return str(int(chance))
    return f"{min(max(float(chance), _SMALLEST), 1 - _SMALLEST):.6f}"
