"""Packs, plugins and layouts made on the spot."""

import json
import math
from types import SimpleNamespace

from wumpus import plugins
from wumpus.core import ENGINE, Game, Registry, Verb, hookimpl, load_pack


def toy_registry(**classes):
    """Return the built-in parts, with these rules and verbs as the distribution ``toy``."""
    verbs = {name: cls for name, cls in classes.items() if issubclass(cls, Verb)}
    rules = {name: cls for name, cls in classes.items() if name not in verbs}
    registry = Registry()
    registry.add(ENGINE, plugins)
    hooks = {"wumpus_verbs": hookimpl(lambda: verbs), "wumpus_rules": hookimpl(lambda: rules)}
    registry.add("toy", SimpleNamespace(**hooks))
    return registry


def write(folder, text, name="toy.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def toy_pack(folder, text, settings=None, **classes):
    return load_pack(write(folder, text), settings=settings, registry=toy_registry(**classes))


def staged(folder, base, extra="", settings=None, **places):
    """Load a pack with each kind in the places given, and none of any other kind."""
    kinds = load_pack(base).levels[1].kinds
    lines = [
        f"things.{kind}.at = {json.dumps(places.get(kind, []))}\n"
        f"things.{kind}.count = 0\nthings.{kind}.chance = 0"
        for kind in kinds
    ]
    return load_pack(base, [write(folder, "\n".join([*lines, extra]))], settings=settings)


def games(pack, count):
    """Yield the first games of one seed, with hidden things shown."""
    return (Game(pack, 2024, number=number, debug=True) for number in range(1, count + 1))


def told(frame):
    return [event.id for event in frame.events]


def assert_odds(outcomes, chance):
    """Assert that a share of true outcomes is within four standard errors of a chance."""
    outcomes = list(outcomes)
    share = sum(outcomes) / len(outcomes)
    assert abs(share - chance) <= 4 * math.sqrt(chance * (1 - chance) / len(outcomes)), share


def assert_even(outcomes, values):
    """Assert that the outcomes are drawn evenly from exactly these values."""
    outcomes, values = list(outcomes), set(values)
    assert set(outcomes) == values
    for value in values:
        assert_odds((outcome == value for outcome in outcomes), 1 / len(values))
