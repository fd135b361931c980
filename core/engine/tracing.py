"""The listener that hands each command, with its facts, to the diagnostics."""

from wumpus.core.engine.bus import Bus
from wumpus.core.engine.facts import Fact, Laid
from wumpus.core.engine.record import Record, Start
from wumpus.core.support.diagnostics import diagnosing, note


def trace(bus: Bus, seed: int, start: Start, opening: Record | None) -> None:
    """Listen to a run from now on, if diagnostics are on. A run is known by its seed."""
    if not diagnosing():
        return

    def tell(record: Record) -> None:
        nonlocal start
        start, frame = record.start or start, record.frame
        note(
            "game dealt" if record.start else "command",
            run=seed,
            game=start.game,
            turn=frame.turn,
            **({"command": str(record.command)} if record.command else {}),
            facts=[_brief(fact) for fact in record.facts],
            events=[event.id for event in frame.events],
        )

    if opening:
        tell(opening)
    # A host may publish the opening too, which is the only record with no command.
    bus.on(Record, lambda record: tell(record) if record.command else None)


def _brief(fact: Fact) -> str:
    if isinstance(fact, Laid):
        return f"Laid({type(fact.geometry).__name__} of {len(fact.geometry.places)} places)"
    return repr(fact)
