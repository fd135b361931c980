"""An agent is charged processor time, under a looser limit by the wall clock."""

import pytest

from wumpus.grading.agents.clock import Clock


def seconds_until_up(share, *, answers=False):
    """Wait on a clock of 2 s for a process that gets a share of the processor."""
    clock, waited = Clock(2), 0.0
    while not clock.is_up(waited * share):
        step = clock.until_next_look
        clock.note_wait(step)
        waited += step
        if answers:
            clock.note_request()
    return waited


@pytest.mark.parametrize(("share", "seconds"), [(1, 2), (4, 2), (0.25, 8), (0.05, 20), (0, 2)])
def test_a_wait_ends_when_the_time_is_used_or_the_process_is_idle(share, seconds):
    assert seconds_until_up(share) == pytest.approx(seconds, abs=0.21)


def test_quick_answers_that_are_slow_to_arrive_get_the_looser_limit():
    assert seconds_until_up(0.001, answers=True) == pytest.approx(20, abs=0.21)
