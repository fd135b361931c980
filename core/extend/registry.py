"""Find the installed plugins, and look up their parts by name."""

import functools
import importlib
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import metadata
from typing import Any

import msgspec
import pluggy

from wumpus.core.extend import hooks
from wumpus.core.support.diagnostics import note
from wumpus.core.support.errors import Fault, InputError, WumpusError, described, nearest, suggest

ENGINE = "wumpus-engine"
"""The engine's own distribution."""

_CATEGORIES = {
    "topologies": "topology",
    "verbs": "verb",
    "hazards": "rule",
    "percepts": "rule",
    "scoring": "rule",
    "rules": "rule",
    "formats": "format",
    "agents": "agent",
    "courses": "course",
    "coaches": "coach",
    "steppers": "stepper",
    "frontends": "frontend",
    "packs": "pack",
    "observers": "observer",
    "commands": "command",
    "reasoners": "reasoner",
    "advisors": "advisor",
    "imaginers": "imaginer",
}


def canonical(distribution: str) -> str:
    """Return a distribution's name as package indexes compare it."""
    return re.sub(r"[-_.]+", "-", distribution).lower()


class Offer(msgspec.Struct, frozen=True):
    """A part that a distribution offers. ``hook`` is the hook's name without its prefix."""

    hook: str
    name: str
    distribution: str
    _value: Any

    def __str__(self) -> str:
        return f"{self.distribution}:{self.name}"

    def load(self) -> Any:
        """Return the part, importing it if it was offered by its path."""
        if self.hook == "packs" or not isinstance(self._value, str):
            return self._value
        module, _, attribute = self._value.partition(":")
        try:
            return getattr(importlib.import_module(module), attribute)
        except WumpusError as error:  # The module has said itself what is missing.
            raise InputError(Fault(str(error))) from error
        except Exception as error:
            advice = f"Reinstall {self.distribution}."
            if self.distribution != ENGINE:
                advice += f' If you wrote it, see that {self._value!r} is "module:Class".'
            raise InputError(Fault(f"{self} cannot be loaded ({error}). {advice}")) from error


class Registry:
    """Every part on offer. ``warnings`` names the plugins that were skipped, and why."""

    offers: list[Offer]
    warnings: list[Fault]

    def __init__(self) -> None:
        self.offers = []
        self.warnings = []
        self._by_name: dict[tuple[str, str, str], Offer] = {}

    def add(self, distribution: str, plugin: object) -> None:
        """Take in all of a plugin's offers, or raise and take none."""
        # A manager of its own keeps one plugin's faults and order from touching another's.
        manager = pluggy.PluginManager("wumpus")
        manager.add_hookspecs(hooks)
        manager.register(plugin, distribution)
        manager.check_pending()
        offers = []
        for hook in _CATEGORIES:
            name = f"wumpus_{hook}"
            caller = getattr(manager.hook, name)
            if hasattr(plugin, name) and not caller.get_hookimpls():
                cause = f"the plugin {distribution} has {name}, which is never called"
                self.warnings.append(Fault(f"{cause}. Put @hookimpl above it."))
            for catalogue in caller():
                if not isinstance(catalogue, Mapping):
                    raise TypeError(f"{name} must return a dictionary by name")
                offers += [Offer(hook, str(n), distribution, v) for n, v in catalogue.items()]
        self.offers += offers
        self._by_name |= {(_CATEGORIES[o.hook], distribution, o.name): o for o in offers}
        source = getattr(plugin, "__file__", None) or repr(plugin)
        note("plugin loaded", distribution=distribution, source=source, offers=len(offers))

    def of(self, category: str) -> list[Offer]:
        """Return the offers of a category, such as ``rule``, ``pack`` or ``frontend``."""
        return [offer for offer in self.offers if _CATEGORIES[offer.hook] == category]

    def first(self, category: str) -> Offer:
        """Private. Return the first offer of a category. Raises `InputError` if there is none."""
        offers = self.of(category)
        if not offers:
            raise InputError(Fault(f"no plugin offers a {category}. Reinstall {ENGINE}."))
        return offers[0]

    def has(self, category: str, name: str) -> bool:
        """Private. Say whether the engine offers a part of this name."""
        return (category, ENGINE, name) in self._by_name

    def find(self, category: str, name: str, within: Iterable[str] | None = None) -> Offer:
        """Look up ``distribution:name``, or a bare name ``within`` some distributions.

        By default a bare name may come from any, the engine first. Raises `InputError`.
        """
        owner, _, bare = name.rpartition(":")
        if owner:
            within = [canonical(owner)]
        elif within is None:
            within = dict.fromkeys(offer.distribution for offer in self.offers)
        for distribution in within:
            if offer := self._by_name.get((category, distribution, bare)):
                return offer
        raise InputError(Fault(f"there is no {category} {name!r}. {self._advice(category, name)}"))

    def _advice(self, category: str, name: str) -> str:
        owner, _, bare = name.rpartition(":")
        if owner and all(offer.distribution != canonical(owner) for offer in self.offers):
            return f"Install its plugin with: pip install {owner}"
        offers = self.of(category)
        if elsewhere := [offer for offer in offers if offer.name == bare]:
            return f"Did you mean {str(elsewhere[0])!r}?"
        names = dict.fromkeys(offer.name for offer in offers)
        advice = suggest(bare, names)
        if category in ("rule", "verb", "topology") and not nearest(bare, names):
            advice += " A plugin's must be installed, and offered by a hook."
        return advice


@functools.cache
def installed() -> Registry:
    """Return the registry of the ``wumpus`` entry-point group, the engine's parts first."""
    registry = Registry()
    owned = _entry_points(registry.warnings)
    for owner, point in sorted(owned, key=lambda pair: (pair[0] != ENGINE, pair[0], pair[1].name)):
        try:
            registry.add(owner, point.load())
        except (Exception, SystemExit) as error:
            message = f"the plugin {owner} ({point.value}) was skipped. {described(error)}"
            registry.warnings.append(Fault(message))
    return registry


def _entry_points(warnings: list[Fault]) -> list[tuple[str, metadata.EntryPoint]]:
    """Ask each distribution by itself, so that one with damaged metadata stops no other."""
    found: dict[str, metadata.EntryPoints] = {}
    for distribution in metadata.distributions():
        try:
            if points := distribution.entry_points.select(group="wumpus"):
                found.setdefault(canonical(distribution.name), points)
        except Exception as error:
            name = "with no name"
            with suppress(Exception):
                name = distribution.name or name
            message = f"the distribution {name} was skipped: its metadata is damaged. Reinstall it."
            warnings.append(Fault(message, str(distribution.locate_file(""))))
            note("distribution skipped", name=name, error=described(error))
    return [(owner, point) for owner, points in found.items() for point in points]
