"""The conformance suite: what must hold of every pack, ours or a stranger's.

In a plugin's tests::

    def test_my_pack_conforms():
        check_conformance(load_pack("my-pack"))

Each check plays seeded random commands, and raises `AssertionError` if its promise is broken.
"""

from collections.abc import Callable, Iterable

from wumpus.core.packs.pack import Pack
from wumpus.core.testing.engine import (
    a_log_gives_the_same_frames,
    a_refused_command_changes_nothing,
    a_resumed_run_goes_on_unchanged,
    a_seed_gives_the_same_game,
    no_verb_works_after_the_end,
    the_unsensed_changes_no_frame,
)
from wumpus.core.testing.hints import a_safe_command_is_safe, the_claims_are_true
from wumpus.core.testing.playing import play_randomly, random_command

__all__ = [
    "CHECKS",
    "a_safe_command_is_safe",
    "check_conformance",
    "play_randomly",
    "random_command",
    "the_claims_are_true",
]

CHECKS: tuple[Callable[[Pack, int, int], None], ...] = (
    a_seed_gives_the_same_game,
    a_log_gives_the_same_frames,
    a_resumed_run_goes_on_unchanged,
    a_refused_command_changes_nothing,
    no_verb_works_after_the_end,
    the_unsensed_changes_no_frame,
    the_claims_are_true,
    a_safe_command_is_safe,
)
"""Each check by itself, for a test to parametrise over. It takes (pack, seed, commands)."""


def check_conformance(pack: Pack, seeds: Iterable[int] = range(3), commands: int = 100) -> None:
    """Run every check on a loaded pack, once for each seed."""
    for seed in seeds:
        for check in CHECKS:
            check(pack, seed, commands)
