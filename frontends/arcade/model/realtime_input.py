"""Real-time play: held keys and the wall clock in, commands and a smooth pose out."""

import math
from collections.abc import Callable

from wumpus.core import Command, Frame, Knowledge, Point, Presentation, RealTime
from wumpus.frontends.arcade.view import ExactPose
from wumpus.play.maps.grids import centre_of, shortest
from wumpus.play.presenter.replay import ReplayCursor

STEEPEST_LOOK = 15.0
_SHORTEST_STALL = 0.1
_LONGEST_FRAME = 0.5
_FASTEST_GLIDE = 0.5  # Tiles a tick. Anything faster was carried, and did not walk.
_SECONDS_TO_TURN = 0.3


def replay_pose(cursor: ReplayCursor) -> ExactPose | None:
    """Return where the player of a replayed game is at this moment, if it is in real time."""
    if not cursor.shown.controls.real_time:
        return None
    turn = cursor.turn
    duration = cursor.duration(cursor.turn)
    share = min(1, cursor.elapsed / duration) if duration else 1
    before = cursor.records[max(0, turn - 1)].frame
    pose = pose_between(cursor.shown, before, cursor.frame, share, cursor.ticks(turn))
    if turn > 1 and duration and not cursor.ticks(turn - 1):
        # A turn takes no time in the log, but the player's head did not jump.
        earlier = cursor.records[turn - 2].frame.facing or 0
        unturned = max(0, 1 - cursor.elapsed / min(duration, _SECONDS_TO_TURN))
        pose.heading -= ((pose.heading - earlier + 180) % 360 - 180) * unturned
    return pose


def pose_between(
    shown: Presentation, before: Frame, after: Frame, share: float, ticks: int
) -> ExactPose:
    """Return the pose part of the way through a command that took some ticks."""
    was, now = shown.read(before), shown.read(after)
    end = now.position or _middle(after)
    wrap = after.get("wrap") and Knowledge([after]).wrap
    start = _beside(was.position or _middle(before), end, wrap)
    walked = math.dist(start, end) <= ticks * _FASTEST_GLIDE
    missile = now.missile and _mix(
        _beside(was.missile or start, now.missile, wrap), now.missile, share
    )
    gliders = []
    for kind, x, y in now.gliders:
        earlier = (_beside(at[1:], (x, y), wrap) for at in was.gliders if at[0] == kind)
        near = (at for at in earlier if math.dist(at, (x, y)) <= min(ticks * _FASTEST_GLIDE, 0.7))
        gliders.append((kind, *_mix(next(near, (x, y)), (x, y), share)))
    position = _mix(start, end, share) if walked else end
    return ExactPose(position, after.facing or 0, missile=missile, gliders=tuple(gliders))


def _beside(point: Point, other: Point, wrap: tuple[int, int] | None) -> Point:
    """Return a point; or, where the world wraps, its repeat that is nearest to another."""
    step = shortest(complex(*point) - complex(*other), wrap)
    return (other[0] + step.real, other[1] + step.imag) if wrap else point


def _middle(frame: Frame) -> Point:
    spot = centre_of(frame.at)
    return spot.real, spot.imag


def _mix(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class RealtimeInput:
    """Sends a command as its ticks begin, and glides through it while they pass.

    ``send`` returns the new frame, or None if the command was refused.
    """

    def __init__(
        self, shown: Presentation, frame: Frame, send: Callable[[Command], Frame | None]
    ) -> None:
        self._shown = shown
        self._send = send
        self._controls = shown.controls.real_time or RealTime()
        self._before = self._frame = frame
        self._heading = float(frame.facing or 0)
        self._pitch = 0.0
        self._held: set[str] = set()
        self._tapped: set[str] = set()
        self._queued: list[Command] = []
        self._way = (0, 0)
        self._ticks = 1
        self._ticks_left = 0.0
        self._last_frame_time = 0.0

    @property
    def pose(self) -> ExactPose:
        playing = self._frame.status == "playing"
        share = 1 - self._ticks_left / self._ticks if playing else 1
        pose = pose_between(self._shown, self._before, self._frame, share, self._ticks)
        pose.heading = self._heading
        pose.pitch = self._pitch
        return pose

    def press(self, key: str) -> bool:
        """Hold a key, and return whether it walks or turns."""
        steers = key in self._controls.held or key in self._controls.turning
        if steers:
            self._held.add(key)
            self._tapped.add(key)  # So that even a tap between two commands counts.
        return steers

    def release(self, key: str) -> None:
        self._held.discard(key)

    def release_all(self) -> None:
        self._held.clear()
        self._tapped.clear()

    def look(self, right: float, up: float) -> None:
        """Turn the head at once, by degrees. The game hears of it before its next tick."""
        if self._controls.face in self._frame.verbs:
            self._heading = (self._heading + right) % 360
        self._pitch = max(-STEEPEST_LOOK, min(STEEPEST_LOOK, self._pitch + up))

    def order(self, command: Command) -> None:
        """Have a command sent before the next tick."""
        self._queued.append(command)

    def advance(self, seconds: float) -> None:
        """Let the time of one drawn frame pass."""
        # A frame far longer than the last is a stall, not a slow machine: its time is dropped.
        seconds = min(seconds, max(_SHORTEST_STALL, 2 * self._last_frame_time), _LONGEST_FRAME)
        self._last_frame_time = seconds
        rate = self._controls.ticks_per_second
        ticks = seconds * rate
        while self._frame.status == "playing":
            passing = min(ticks, self._ticks_left)
            self._turn(passing / rate)
            ticks = ticks - passing
            self._ticks_left = self._ticks_left - passing
            if ticks < 1e-9:
                break
            self._send_next()

    def _turn(self, seconds: float) -> None:
        keys = self._held | self._tapped
        turning = self._controls.turning
        self.look(sum(turning.get(key, 0) for key in keys) * seconds, 0)

    def _send_next(self) -> None:
        controls = self._controls
        degrees = round(self._heading) % 360
        if degrees != self._frame.facing and controls.face in self._frame.verbs:
            self._play(Command(controls.face, (degrees,)))
        while self._queued:
            self._play(self._queued.pop(0))
        steps = [controls.held[key] for key in self._held | self._tapped if key in controls.held]
        ahead, right = (max(-1, min(1, sum(step[axis] for step in steps))) for axis in (0, 1))
        self._tapped.clear()
        # One tick answers a change of keys sooner; two keep the log short.
        self._ticks_left = self._ticks = 2 if (ahead, right) == self._way else 1
        self._way = (ahead, right)
        self._before = self._frame
        if (ahead or right) and controls.walk in self._frame.verbs:
            self._play(Command(controls.walk, (ahead, right, self._ticks)))
        elif controls.wait in self._frame.verbs:
            self._play(Command(controls.wait, (self._ticks,)))

    def _play(self, command: Command) -> None:
        if self._frame.status != "playing":
            return
        self._frame = self._send(command) or self._frame
        facing = self._frame.facing
        if facing is not None and facing != round(self._heading) % 360:
            self._heading = facing  # The game has turned the player, or would not let them turn.
