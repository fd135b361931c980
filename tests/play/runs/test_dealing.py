"""A slow deal shows its progress, and a quick one nothing."""

from unittest import mock

import pytest

from wumpus.core import Command, report_progress
from wumpus.core.engine.turn import TurnRunner
from wumpus.play.runs import GameHost, dealing


@pytest.mark.parametrize(("seconds", "expected"), [(0.01, []), (0.3, [0.6, 0.6, 0.9, None])])
def test_progress_is_shown_after_a_while_and_never_goes_back(seconds, expected):
    deal, shown, now = TurnRunner.deal, [], [0.0]

    def slow_deal(world):
        for share in (0.2, 0.6, 0.1, 0.9):
            now[0] += seconds
            report_progress(share)
        return deal(world)

    host = GameHost(logging=False)
    host.show_progress(shown.append)
    clock = mock.Mock(monotonic=lambda: now[0])
    with (
        mock.patch.object(TurnRunner, "deal", slow_deal),
        mock.patch.object(dealing, "time", clock),
    ):
        host.start("yob").send(Command("again"))
    assert shown == expected * 2
