"""The real-time clock and keys, with no window."""

from itertools import pairwise

import pytest

from wumpus.core import Command, Game, Refused, load_pack
from wumpus.frontends.arcade.model.realtime_input import RealtimeInput


class Flight:
    """A player at the south end of a long, empty corridor."""

    def __init__(self, folder):
        (folder / "long.map").write_text("3, 40\n--G\n" + "---\n" * 38 + "S--\n")
        self.game = Game(load_pack("world3d", world=str(folder / "long.map")), 1)
        self.sent = []
        self.realtime_input = RealtimeInput(
            self.game.level.presentation, self.game.frame, self.send
        )

    def send(self, command):
        try:
            frame = self.game.step(command.verb, *command.args)
        except Refused:
            return None
        self.sent.append(command)
        return frame

    def run(self, seconds, rate=60):
        for _ in range(round(seconds * rate)):
            self.realtime_input.advance(1 / rate)

    @property
    def ticks(self):
        return sum(command.args[-1] for command in self.sent if command.verb in ("walk", "wait"))


@pytest.fixture
def flight(tmp_path):
    return Flight(tmp_path)


@pytest.mark.parametrize("rate", [3, 7, 24, 30, 60, 144, 1000])
def test_the_speed_is_the_same_at_any_frame_rate(flight, rate):
    flight.run(1, rate)
    start, ticks = flight.realtime_input.pose.position[1], flight.ticks
    flight.realtime_input.press("w")
    flight.run(10, rate)
    assert flight.ticks - ticks == pytest.approx(300, abs=2)
    assert flight.realtime_input.pose.position[1] - start == pytest.approx(20, abs=0.14)


def test_a_stall_makes_no_leap(flight):
    flight.realtime_input.press("w")
    flight.run(1)
    before = flight.ticks
    flight.realtime_input.advance(30)
    assert flight.ticks - before <= 4


def test_the_pose_glides_evenly_between_ticks(flight):
    flight.realtime_input.press("w")
    places = []
    for _ in range(100):
        flight.realtime_input.advance(1 / 144)
        places.append(flight.realtime_input.pose.position[1])
    assert [b - a for a, b in pairwise(places)] == pytest.approx([2 / 144] * 99, abs=0.001)


def test_the_head_turns_at_once_and_the_game_hears_once_a_command(flight):
    for _ in range(200):
        flight.realtime_input.look(1, 1)
        flight.realtime_input.advance(1 / 500)
    assert (flight.realtime_input.pose.heading, flight.realtime_input.pose.pitch) == (200, 15)
    verbs = [command.verb for command in flight.sent]
    assert verbs == ["face", "wait"] * (len(verbs) // 2) and len(verbs) <= 14


def test_an_arrow_goes_where_the_player_looks_and_holds_them_still(flight):
    flight.realtime_input.look(2, 0)
    flight.realtime_input.order(Command("shoot"))
    flight.run(0.5)
    assert flight.sent[:2] == [Command("face", (2,)), Command("shoot")]
    flight.realtime_input.look(90, 0)
    pose = flight.realtime_input.pose
    assert pose.heading == 2 and pose.missile[1] == pytest.approx(5, abs=0.1)


def test_a_tap_counts_and_opposite_keys_cancel(flight):
    flight.realtime_input.press("w")
    flight.realtime_input.release("w")
    flight.run(0.2)
    flight.realtime_input.press("a")
    flight.realtime_input.press("d")
    flight.run(0.2)
    assert [c for c in flight.sent if c.verb == "walk"] == [Command("walk", (1, 0, 1))]


def test_letting_go_stops_walking_and_turning(flight):
    flight.realtime_input.press("w")
    flight.realtime_input.press("e")
    flight.run(0.5)
    assert flight.realtime_input.pose.heading == pytest.approx(60)
    flight.realtime_input.release_all()
    flight.run(0.1)
    pose = flight.realtime_input.pose
    flight.run(1)
    assert flight.realtime_input.pose == pose
