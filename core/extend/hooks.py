"""The hooks through which every plugin, built in or not, offers its parts.

A plugin is a module named in the ``wumpus`` entry-point group. Each hook runs once,
when plugins load, and returns a catalogue by name. Offering a part puts it in no
game: a pack or a user must name it. In place of a class, a catalogue may give the
text ``"module:Class"``, which is imported only when that part is first used.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import pluggy

hookspec = pluggy.HookspecMarker("wumpus")
hookimpl = pluggy.HookimplMarker("wumpus")
"""Marks a plugin's function as the answer to the hook of its name."""

Catalogue: TypeAlias = Mapping[str, type[Any] | str]
"""What a hook returns: classes, or their import paths, by name."""


@hookspec
def wumpus_topologies() -> Catalogue:
    """Offer `Topology` classes, which a pack names in ``[topology]``."""
    raise NotImplementedError


@hookspec
def wumpus_verbs() -> Catalogue:
    """Offer `Verb` classes, which a pack names in ``[verbs.NAME]``."""
    raise NotImplementedError


@hookspec
def wumpus_hazards() -> Catalogue:
    """Offer `Rule` classes that make things act, which a pack names in a thing's tables."""
    raise NotImplementedError


@hookspec
def wumpus_percepts() -> Catalogue:
    """Offer `Rule` classes that sense, for a thing's tables or for ``[percepts.ID]``."""
    raise NotImplementedError


@hookspec
def wumpus_scoring() -> Catalogue:
    """Offer `Rule` classes that give points, for ``[score.NAME]``, or that end games."""
    raise NotImplementedError


@hookspec
def wumpus_rules() -> Catalogue:
    """Offer any other `Rule` classes.

    This hook and those for hazards, percepts and scoring fill one catalogue, and a
    rule from any of them works in any table that takes a rule.
    """
    raise NotImplementedError


@hookspec
def wumpus_formats() -> Catalogue:
    """Offer `WorldFormat` classes. ``--world`` takes the first that recognises a file.

    The engine's formats are asked first, then other distributions' in order of name.
    """
    raise NotImplementedError


@hookspec
def wumpus_agents() -> Catalogue:
    """Offer `Agent` classes, which users name in ``--agent`` and ``wumpus eval``."""
    raise NotImplementedError


@hookspec
def wumpus_reasoners() -> Catalogue:
    """Offer `Reasoner` classes, from which `Level.reasoner` makes one.

    A level takes the one that has the name of its ``coach``, or else the first on offer.
    """
    raise NotImplementedError


@hookspec
def wumpus_imaginers() -> Catalogue:
    """Offer `Imaginer` classes, which draw the worlds of `imagine`.

    A level takes the one that has the name of its ``coach``, or else the first on offer.
    """
    raise NotImplementedError


@hookspec
def wumpus_courses() -> Catalogue:
    """Offer `Course` classes, whose students' agents ``wumpus eval`` then grades unchanged.

    If several courses recognise an agent, another distribution's comes before the engine's.
    """
    raise NotImplementedError


@hookspec
def wumpus_advisors() -> Catalogue:
    """Offer `Advisor` classes, from which `Level.advisor` makes one.

    A level takes the one that has the name of its ``coach``, or else the first on offer.
    """
    raise NotImplementedError


@hookspec
def wumpus_coaches() -> Catalogue:
    """Offer `Coach` classes, which a pack names as its ``coach`` to answer ``hint``.

    A turn-based level that names none takes the first on offer.
    """
    raise NotImplementedError


@hookspec
def wumpus_steppers() -> Catalogue:
    """Offer `FullStepper` classes, which play many games at once. A pack may name one."""
    raise NotImplementedError


@hookspec
def wumpus_frontends() -> Catalogue:
    """Offer `Frontend` classes, which users name in ``--frontend``."""
    raise NotImplementedError


@hookspec
def wumpus_observers() -> Catalogue:
    """Offer `Observer` classes, which users name in ``--observer``."""
    raise NotImplementedError


@hookspec
def wumpus_commands() -> Mapping[str, Any]:
    """Offer click commands, or their import paths, to follow the word ``wumpus``.

    A built-in command keeps its name; another of that name is ``distribution:name``.
    """
    raise NotImplementedError


@hookspec
def wumpus_packs() -> Mapping[str, Path]:
    """Offer packs, each as the folder that holds its ``pack.toml``."""
    raise NotImplementedError
