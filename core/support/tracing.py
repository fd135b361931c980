"""The listener that hands each command, with its facts, to the diagnostics."""

import textwrap
from typing import Any

from wumpus.core.support.diagnostics import note


class Tracer:
    """Hears the records of one run, which is known by its seed."""

    def __init__(self, seed: int, game: int, opening: Any) -> None:
        self._seed = seed
        self._game = game
        if opening:
            self._note_record(opening)

    def __call__(self, record: Any) -> None:
        # A host may publish the opening too, which is the only record with no command.
        if record.command:
            self._note_record(record)

    def _note_record(self, record: Any) -> None:
        if record.start:
            self._game = record.start.game
        note(
            "game dealt" if record.start else "command",
            run=self._seed,
            game=self._game,
            turn=record.frame.turn,
            **({"command": str(record.command)} if record.command else {}),
            facts=[textwrap.shorten(repr(fact), 120) for fact in record.facts],
            events=[event.id for event in record.frame.events],
        )
