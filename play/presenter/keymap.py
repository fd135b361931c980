"""Which key gives which of a pack's commands, and how help describes them."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import TypeAlias

from wumpus.core import Command, Presentation, RealTime
from wumpus.play.presenter import actions
from wumpus.play.presenter.controller import PlayController

Control: TypeAlias = tuple[Sequence[str], str]
"""Some keys, and what they do."""


def bindings(shown: Presentation) -> dict[str, Command]:
    """Return the command of each key. A verb that the pack gives no key gets a free letter."""
    controls = shown.controls
    bound = {
        key.lower().replace("return", "enter"): Command.of(text)
        for key, text in controls.keys.items()
        if text.split()
    }
    served = {command.verb for command in bound.values()} | set(controls.choose)
    buttons = (action.button for action in actions.ACTIONS if action.button)
    taken = {button.key for button in buttons if button.group in ("tools", "logic")}
    if clock := controls.real_time:
        served |= {clock.walk, clock.face, clock.wait}
        taken |= {*clock.held, *clock.turning}
    for verb in shown.verbs:
        letters = (c for c in verb.lower() + ascii_lowercase if c in ascii_lowercase)
        letter = next((c for c in letters if c not in taken and c not in bound), None)
        if letter and verb not in served:
            bound[letter] = Command(verb)
    return bound


def moves(play: PlayController) -> dict[Command, list[str]]:
    """Return the commands that have a button now, each with its keys."""
    verbs = play.useful_verbs
    keys: dict[Command, list[str]] = {}
    for key, command in bindings(play.shown).items():
        if command.verb in verbs:
            keys.setdefault(command, []).append(key)
    return keys


def described(shown: Presentation, bound: Mapping[str, Command]) -> list[Control]:
    """Return the pack's own controls."""
    meanings = dict(_steering(shown.controls.real_time)) if shown.controls.real_time else {}
    for key, command in bound.items():
        info = shown.verbs.get(command.verb)
        meanings[key] = info.help if info and info.help and not command.args else str(command)
    keys: dict[str, list[str]] = {}
    for key, meaning in meanings.items():
        keys.setdefault(meaning, []).append(key)
    return [(same, meaning) for meaning, same in keys.items()]


def _steering(controls: RealTime) -> Iterator[tuple[str, str]]:
    for key, (ahead, right) in controls.held.items():
        ways = []
        if ahead:
            ways.append("forward" if ahead > 0 else "back")
        if right:
            ways.append("right" if right > 0 else "left")
        yield key, f"{'Walk' if ahead else 'Slide'} {' and '.join(ways)}."
    for key, degrees in controls.turning.items():
        yield key, f"Turn {'right' if degrees > 0 else 'left'}."
