"""How tangled the maps of the built-in caves become, over random walks that prefer new rooms."""

import itertools
import random
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence

from wumpus.core import Frame, Game, Graph, Knowledge, Place, Presentation, load_pack
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.layouts import Layouts
from wumpus.play.maps.space import crosses, distance_to_line
from wumpus.play.maps.text.cave_map import draw_cave
from wumpus.play.maps.tunnels import CavePlan, Tunnel

CAVES: dict[str, tuple[str, dict[str, object]]] = {
    **{f"hunt {level}": ("hunt", {"level": level}) for level in range(1, 8)},
    "yob lattice": ("yob", {"cave": "one-way-lattice"}),
    "bsd": ("bsd", {}),
    "super": ("super", {}),
    **{f"descent {level}": ("descent", {"level": level}) for level in range(1, 13)},
}
_HEADS = (
    "cave", "crossings", "signposts", "clearance", "points a unit", "rearranged", "ms",
    "text crossings", "text left out",
)  # fmt: skip
_STEPS = 30
_AREA = 940 + 600j  # What a window of 1280 by 720 has for its map.


def cave(pack: str, seed: int = 5, **settings: object) -> Graph:
    world = Game(load_pack(pack, settings=settings), seed).reveal()
    return Graph(tuple(world.places), tuple(known.exits for known in world.places.values()))


def walk(graph: Graph, steps: int, seed: int) -> list[Frame]:
    """Return the frames of a walk that prefers new rooms."""
    dice = random.Random(seed)
    at = graph.places[0]
    frames = []
    visited = set()
    for turn in range(steps):
        exits = graph.distinct_exits(at)
        seen = () if at in visited else (graph.sighting(at, ()),)
        frames.append(Frame(turn, "playing", None, at, (), {}, (), (), seen, exits))
        visited.add(at)
        at = dice.choice([to for to in exits if to not in visited] or exits)
    return frames


def paths(plan: CavePlan) -> dict[Tunnel, tuple[complex, ...]]:
    tunnels = {tunnel for room in plan.spots.of for tunnel in plan.tunnels(room)}
    return {t: t.path(plan.spots.of) for t in tunnels if not t.far and t.start != t.end}


def crossings(plan: CavePlan) -> int:
    return sum(
        any(crosses(*a, *b) for a in itertools.pairwise(one) for b in itertools.pairwise(other))
        for one, other in itertools.combinations(paths(plan).values(), 2)
    )


def clearance(plan: CavePlan) -> float:
    """Return how near a tunnel comes to the middle of a room not its own. A radius is 0.3."""
    gaps = (
        distance_to_line(spot, *piece)
        for tunnel, path in paths(plan).items()
        for room, spot in plan.spots.near(path[len(path) // 2], 12)
        if room not in (tunnel.start, tunnel.end)
        for piece in itertools.pairwise(path)
    )
    return min(gaps, default=1)


def _measure(frames: list[Frame]) -> Iterator[tuple[float, ...]]:
    knowledge = Knowledge()
    layouts = Layouts()
    stood: dict[Place, complex] = {}
    for frame in frames:
        knowledge.learn(frame)
        if frame.seen:
            began = time.process_time()
            plan = layouts.explored(knowledge)
            took = time.process_time() - began
            spots, size = plan.spots.of, plan.box.size
            far = {tunnel for room in spots for tunnel in plan.tunnels(room) if tunnel.far}
            moved = any(abs(spots[room] - spot) > 1 for room, spot in stood.items())
            stood = {room: spots[room] for room in (*stood, frame.at)}
            scale = min(_AREA.real / size.real, _AREA.imag / size.imag)
            yield crossings(plan), len(far), clearance(plan), scale, moved, took * 1000


def _at_the_terminal(frames: list[Frame]) -> tuple[int, int]:
    chart = Chart(Presentation(name="cave", title="Cave"), Knowledge(frames))
    text = "".join(span.text for line in draw_cave(chart, 79) for span in line)
    listed = re.findall(r"\d[─▸]\d", text.partition("Also joined")[2])
    return max(0, text.count("┼") - 1), len(listed)  # The legend has a crossing too.


def main(walks: int = 8) -> None:
    print(f"{walks} walks of {_STEPS} steps in each cave: the mean (and worst) at each new room")
    print("".join(f"{head:>15}" for head in _HEADS))
    for name, (pack, settings) in CAVES.items():
        tours = [walk(cave(pack, seed, **settings), _STEPS, seed) for seed in range(walks)]
        rows = [row for frames in tours for row in _measure(frames)]
        crossed, far, clear, scale, moved, took = zip(*rows, strict=True)
        text, cut = zip(*(_at_the_terminal(f[:n]) for f in tours for n in (12, 30)), strict=True)
        figures = [
            *(_figure(values) for values in (crossed, far)),
            *(_figure(values, min) for values in (clear, scale)),
            f"{sum(moved) / walks:.1f} a walk",
            *(_figure(values) for values in (took, text, cut)),
        ]
        print("".join(f"{figure:>15}" for figure in (name, *figures)), flush=True)


def _figure(values: Sequence[float], worst: Callable[[Sequence[float]], float] = max) -> str:
    return f"{statistics.fmean(values):.3g} ({worst(values):.3g})"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
