"""Make a playable pack from the one that a log holds, to verify or resume the log."""

from wumpus.core.extend.registry import Registry, installed
from wumpus.core.log.reader import Log
from wumpus.core.packs.assembly import Assembler
from wumpus.core.packs.options import Keys
from wumpus.core.packs.overlay import Layer, Origin, Stack
from wumpus.core.packs.pack import Pack
from wumpus.core.support.errors import Fault, InputError


def pack_of(log: Log, first_level: int | None = None, registry: Registry | None = None) -> Pack:
    """Return the log's own pack under today's rules. Raises `InputError` if one is missing."""
    registry = registry or installed()
    logged = log.header.pack
    plugins = {(used.key, used.rule): used.plugin for used in log.header.rules}
    missing = set(plugins.values()) - {offer.distribution for offer in registry.offers}
    if missing:
        names = " ".join(sorted(missing))
        message = f"its rules need {names}. Install that with: pip install {names}"
        raise InputError(Fault(message, str(log.path), 1))
    if not logged.levels or logged.levels.keys() != log.presentations.keys():
        raise InputError(
            Fault("the header is damaged (its levels do not agree).", str(log.path), 1)
        )

    def owner(at: Keys, name: str) -> str:
        return plugins.get((".".join(at).removesuffix(".rule"), name), "")

    assembler = Assembler(registry)
    levels = {}
    for number, table in logged.levels.items():
        origin = Origin(str(log.path), known_lines=dict.fromkeys(table, 1))
        stack = Stack((Layer(table, origin),), table)
        levels[number] = assembler.level(stack, number, len(logged.levels), owner, checked=True)
    return Pack(logged.choice, levels, min(levels) if first_level is None else first_level)
