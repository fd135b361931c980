"""Imagined worlds are held against the engine: it must give in them the frames that were seen."""

import itertools
from collections import Counter

import pytest
from commands import EXAMPLES, GAS, wumpus
from playing import agent, grid_world, mod
from submissions import read_sheet
from wandering import wandered

from wumpus.core import PLAYER, Game, WumpusError, imagine, load_pack
from wumpus.plugins.imagination.history import PastChecker
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.topologies.cave import Cave
from wumpus.plugins.topologies.grid import Squares


def imagined(pack, frames, count, **options):
    return list(itertools.islice(imagine(pack, frames, seed=1, **options), count))


def layout(game):
    things = game._world.state.things.values()
    return {kind: sorted(t.at for t in things if t.kind == kind) for kind in game.level.kinds}


def while_alive(pack, seed):
    """Return up to 50 of logic's commands, and the frames, short of the end of the game."""
    game, player = Game(pack, seed), agent("logic")
    player.study(game.level.claims)
    commands, frames = [], [game.frame]
    while len(commands) < 50:
        command = player.act(game.frame)
        if game.step(command).status != "playing":
            break
        commands.append(command)
        frames.append(game.frame)
    return commands, frames


def sensed(frame):
    told = [(event.id, event.data) for event in frame.events]
    seen = [(each.at, each.things, each.exits, each.name, each.solid) for each in frame.seen]
    stats = frame.stats | {"par": 0}  # Only a fair deal has one.
    return frame.at, frame.exits, frame.percepts, stats, frame.get("readings"), told, seen


def replayed(monkeypatch, world, things, commands):
    """Deal a game on a world's map with things in some places, and play commands in it."""
    with monkeypatch.context() as patch:
        for topology in (Cave, Squares):
            patch.setattr(topology, "shape", lambda *_: world._world.geometry)
        patch.setattr(Placement, "_draw_places", lambda rule, _: things[rule.kind])
        game = Game(world.pack, 0)
    frames = [game.frame]
    for command in commands:
        if game.frame.status == "playing":
            frames.append(game.step(command))
    return [*map(sensed, frames)]


def first_layouts(world, first, commands):
    """Yield the layouts with which a world may have begun: a thing that is gone was anywhere."""
    now, began = layout(world) | {PLAYER: [first.frame.at]}, layout(first)
    now["wumpus"] = now["wumpus"] + now.pop("carcass", [])
    now |= {"carcass": []}
    visited = {at for at, known in world.knowledge().places.items() if known.visited}
    for kind in ("gold", "potion", "key", "rope"):  # What was picked up lay where it was found.
        if kind in now:
            now[kind] = now[kind] + [
                at for at in began[kind] if at in visited and at not in now[kind]
            ]
    dead = len(began["wumpus"]) - len(now["wumpus"])
    for places in itertools.combinations(world._world.geometry.places, dead):
        yield now | {"wumpus": [*now["wumpus"], *places]}


COUNTS = 'percepts.breeze = { reading = "count", diagonals = true }'
WALLS = 'topology.rows = [".....", ".X.X.", "...X.", "....."]\npercepts.stench.within = 2'
STILL = {
    "textbook": ("textbook", "", {"fair": True}),
    "large": ("textbook", "", {"width": 9, "height": 9, "pit_chance": 0.08}),
    "uci": ("textbook-uci", "", {}),
    "holder": ("textbook-holder", "", {}),
    "prolog": ("textbook-prolog", "", {}),
    "bth": ("bth", "", {}),
    "counts": ("textbook", COUNTS, {"width": 6, "height": 6}),
    "walls": ("textbook", WALLS, {"pit_chance": 0.1}),
    "yob": ("yob", "", {"fair": True}),
    "far stench": ("descent", "", {"level": 10}),
    "twins": ("descent", "", {"level": 11}),
    "the bottom": ("descent", "things.clue.count = 0", {"level": 12}),
}


@pytest.mark.parametrize("case", STILL)
def test_the_same_commands_give_the_same_frames_in_an_imagined_world(tmp_path, monkeypatch, case):
    name, text, settings = STILL[case]
    text += "\nthings.player.find = false" * (name == "descent")
    pack = load_pack(name, mods=[mod(tmp_path, text)], settings=settings)
    if "fair" in pack.settings:
        settings = settings | {"fair": False}
    unfair = load_pack(name, mods=[mod(tmp_path, text)], settings=settings)
    layouts = set()
    for seed in range(3):
        commands, frames = while_alive(pack, seed)
        first = Game(pack, seed)
        for turn in {min(1, len(commands)), len(commands) // 2, len(commands)}:
            wanted = [*map(sensed, frames[: turn + 1])]
            for world in imagined(unfair, frames[: turn + 1], 4):
                starts = first_layouts(world, first, commands[:turn])
                assert any(
                    replayed(monkeypatch, world, things, commands[:turn]) == wanted
                    for things in starts
                ), (seed, turn, layout(world))
                layouts.add(str(layout(world)))
    assert len(layouts) > 10


STIRS = "things.bats.hazard = { visit = 2, moves = true }\ntopology.shuffle = true"
LIVELY = {
    "yob": ("yob", [], {}),
    "stirring bats": ("yob", [STIRS], {}),
    "bsd": ("bsd", [], {}),
    "hcmus": ("hcmus", [], {}),
    "bth": ("bth", [], {}),
    "gas": ("textbook", [GAS], {}),
    "minefield": (EXAMPLES / "packs/minefield", [], {}),
    "dungeon": (EXAMPLES / "packs/dungeon", [], {"fair": False}),
    **{f"hunt {level}": ("hunt", [], {"level": level}) for level in range(1, 8)},
    **{f"descent {n}": ("descent", [], {"level": n, "fair": False}) for n in (7, 8, 9, 10, 11)},
}


def lively(tmp_path, case):
    name, mods, settings = LIVELY[case]
    mods = [mod(tmp_path, each) if isinstance(each, str) else each for each in mods]
    return load_pack(name, mods=mods, settings=settings)


def notes(game):
    """Return what the rules have noted, but for the falsy, and the order of lists."""
    state = game._world.state
    counts = {name: count for name, count in state.counts.items() if count}
    memory = {k: set(v) if isinstance(v, tuple) else v for k, v in state.memory.items() if v}
    # Restlessness, and a notice that one has stood next to things, are of the true world alone.
    hidden = ("clue.", "bth.", "things.wumpus.restless")
    return counts, {k: v for k, v in memory.items() if not k.startswith(hidden)}


@pytest.mark.parametrize("case", LIVELY)
def test_at_turn_fifty_an_imagined_game_stands_as_the_real_one(tmp_path, case):
    pack = lively(tmp_path, case)
    for seed in range(3):
        game, frames = wandered(pack, seed, 50)
        assert len(frames) == 51
        real = game._world.fork().sense_afresh()
        tunnels = {link for f in frames for e in f.events for link in e.data.get("tunnels", ())}
        tunnels |= {(frame.at, to) for frame in frames for to in frame.exits or ()}
        for world in imagined(pack, frames, 8):
            assert world.frame == game.frame
            assert sensed(world._world.fork().sense_afresh()) == sensed(real)
            assert (notes(world), world._world.tick) == (notes(game), game._world.tick)
            assert world._world.player.props.get("facing") == game.frame.facing
            assert all(to in world._world.geometry.exits(at) for at, to in tunnels)
            assert world.knowledge().places == game.knowledge().places
            if not case.startswith(("hcmus", "bth", "gas", "mine")):
                assert {k: len(v) for k, v in layout(world).items()} == {
                    k: len(v) for k, v in layout(game).items()
                }


@pytest.mark.parametrize("case", LIVELY)
def test_the_true_world_is_never_turned_down(tmp_path, case):
    pack = lively(tmp_path, case)
    for seed, turns in itertools.product(range(4), (10, 40)):
        game, frames = wandered(pack, seed, turns)
        history = PastChecker(game.level, frames, map_is_known=False)
        assert history.fits(game._world.geometry, layout(game))


@pytest.mark.parametrize(
    ("case", "seed", "turns"),
    [("yob", 1, 4), ("yob", 4, 12), ("gas", 3, 30), ("hcmus", 1, 30), ("minefield", 0, 15),
     ("hunt 1", 1, 1), ("hunt 1", 2, 50), ("hunt 7", 3, 15), ("descent 7", 2, 3),
     ("bsd", 1, 1)],
)  # fmt: skip
def test_each_danger_is_held_as_often_as_the_hint_says(tmp_path, case, seed, turns):
    pack, count = lively(tmp_path, case), 600
    game, frames = wandered(pack, seed, turns)
    reasoner = game.level.reasoner()
    for frame in frames:
        reasoner.learn(frame)
    held = Counter()
    for things in map(layout, imagined(pack, frames, count)):
        held.update((kind, at) for kind, places in things.items() for at in set(places))
    rows = reasoner.hint().risks
    chances = {(kind, at): chance for at, row in rows.items() for kind, chance in row.items()}
    assert any(0 < chance < 1 for chance in chances.values())
    for key, chance in chances.items():
        error = (chance * (1 - chance) / count) ** 0.5
        assert held[key] / count == pytest.approx(chance, abs=4.5 * error + 1e-9), key


def test_the_odds_are_those_of_the_book(tmp_path):
    """Russell and Norvig work out 0.31 for [1,3] and 0.86 for [2,2]."""
    world = grid_world(tmp_path, (4, 4), (4, 3), [(2, 2)])
    game = Game(load_pack("textbook", world=world), 0)
    walk = ["forward", "left", "left", "forward", "right", "forward"]
    frames = [game.frame, *map(game.step, walk)]
    pits = [layout(each)["pit"] for each in imagined(game.pack, frames, 2000)]
    assert sum((1, 3) in each for each in pits) / 2000 == pytest.approx(0.31, abs=0.04)
    assert sum((2, 2) in each for each in pits) / 2000 == pytest.approx(0.86, abs=0.03)


def test_it_cannot_peek_at_fixed_places_or_hidden_things(tmp_path):
    def worlds(wumpus, gold, **options):
        pack = load_pack("textbook", world=grid_world(tmp_path, wumpus, gold, [(3, 3)]))
        return [*map(layout, imagined(pack, [Game(pack, 0, **options).frame], 20))]

    assert worlds((4, 4), (2, 3)) == worlds((1, 4), (4, 1), debug=True)
    assert len({tuple(world["gold"]) for world in worlds((4, 4), (2, 3))}) > 5


def test_each_game_has_its_own_dice_and_plays_on():
    pack = load_pack("hunt", settings={"level": 3})
    game = Game(pack, 4)
    frames = [game.frame, game.step("fire", 2)]
    worlds = imagined(load_pack("hunt"), frames, 20)
    assert len({world.seed for world in worlds}) == 20
    for world in worlds:
        after = world.step("steer", game.frame.arrow_exits[0])
        assert (world.level.number, after.turn, after.stats["arrows"]) == (3, 2, 4)


def test_a_dug_cave_has_a_ring_and_just_the_tunnels_that_arrows_showed():
    pack = load_pack("bsd", settings={"arrows": 99})
    strayed = 0
    for seed in range(4):
        game = Game(pack, seed)
        frames = [game.frame]
        first = game.frame.exits[0]
        for aim in range(1, 21, 3):
            if game.fork().step("shoot", first, aim).status == "playing":
                frames.append(game.step("shoot", first, aim))
        told = [event.data for frame in frames for event in frame.events if event.id == "astray"]
        strayed += len(told)
        caves = [world._world.geometry for world in imagined(pack, frames, 15)]
        assert len({cave.links for cave in caves}) > 10
        for cave in caves:
            assert {len(set(exits)) for exits in cave.links} == {3}
            assert any(has_ring(cave, stride) for stride in (3, 7, 9))
            for stray in told:
                assert stray["to"] in cave.exits(first)
                assert stray["aim"] not in cave.exits(first)
    assert strayed > 10


def has_ring(cave, stride):
    pairs = [(room, (room - 1 + stride) % 20 + 1) for room in cave.places]
    return all(a in cave.exits(b) and b in cave.exits(a) for a, b in pairs)


def test_an_impatient_thing_is_as_restless_as_so_many_misses_make_it():
    pack = load_pack("bsd", settings={"rooms": 60})
    real, drawn = [], []
    for seed in range(150):
        game = Game(pack, seed)
        frames = [game.frame]
        while game.frame.status == "playing" and len(frames) < 3:
            frames.append(game.step("shoot", game.frame.exits[0]))
        if game.frame.status == "playing":
            real.append(game._world.recall("things.wumpus.restless", 2))
            drawn += imagined(pack, frames, 20) if len(real) <= 10 else ()
    restless = [world._world.recall("things.wumpus.restless", 2) for world in drawn]
    assert set(restless) == set(real)
    assert restless.count(6) / 200 == pytest.approx(real.count(6) / len(real), abs=0.15)


def test_a_cave_of_hundreds_of_dangers_keeps_their_number(tmp_path):
    ring = [[(n - 1) % 900 + 1, (n + 1) % 900 + 1, (n + 450) % 900 + 1] for n in range(900)]
    text = f"topology.tunnels = {ring}\nthings.pit.count = 150\nthings.bats.count = 40"
    pack = load_pack("yob", mods=[mod(tmp_path, text)])
    game, frames = wandered(pack, 1, 10)
    for world in imagined(pack, frames, 3):
        things = layout(world)
        assert len({*things["pit"], *things["bats"]}) == 190
        assert world._world.sense_afresh().percepts == game.frame.percepts


@pytest.mark.parametrize(
    ("name", "reason"),
    [("world3d", "real time"), ("super", "is a script"), ("ti99", "digs a new map each game")],
)
def test_another_pack_is_refused_with_the_reason(name, reason):
    pack = load_pack(name)
    with pytest.raises(WumpusError, match=reason):
        imagine(pack, [Game(pack, 1).frame])


def test_wrong_frames_are_refused_at_once():
    textbook, yob = load_pack("textbook"), load_pack("yob")
    game = Game(textbook, 1)
    first, second = game.frame, game.step("left")
    wrong = {
        "given none": (textbook, []),
        "turn 1 stands where turn 0": (textbook, [second]),
        "game is over": (textbook, [first, second, game.step("climb")]),
        "another map": (yob, [first]),
    }
    for message, (pack, frames) in wrong.items():
        with pytest.raises(WumpusError, match=message):
            imagine(pack, frames)
    with pytest.raises(WumpusError, match="no level 9"):
        imagine(textbook, [first], level=9)
    with pytest.raises(WumpusError, match="no world of this level fits"):
        next(
            imagine(
                load_pack("hunt"),
                [Game(load_pack("hunt", settings={"level": 7}), 1).frame],
                level=1,
            )
        )


def test_the_example_planner_beats_the_reflex(tmp_path):
    planner, summary = EXAMPLES / "agents/planner.py", tmp_path / "summary.csv"
    wumpus("eval", planner, "reflex", "--games", 20, "--seed", 1, "--jobs", 1, "--summary", summary)
    planned, reflex = (
        row
        for name in ("planner", "reflex")
        for row in read_sheet(summary)
        if name in row["agent"].lower()
    )
    assert float(planned["mean"]) > float(reflex["mean"]) + 50


def test_a_score_that_counts_steps_or_hidden_things_goes_on_rightly(tmp_path):
    text = """
    verbs.forward.slips = 0.3
    score.steps = { points = -7 }
    score.pits = { rule = "things", of = "pit", points = 500 }
    """
    pack = load_pack("textbook", mods=[mod(tmp_path, text)])
    game, frames = wandered(pack, 3, 30)
    for world in imagined(pack, frames, 10):
        assert len(layout(world)["pit"]) == len(layout(game)["pit"])
        assert world.step("left").stats == game.fork().step("left").stats


WALLED = 'topology.rows = ["......", ".X..X.", "...X..", ".X....", "....X.", "......"]'
PROWLER = 'things.ghost = { count = 2, prowls = { rule = "wander", on = "beat" } }'
AHEAD = f"{WALLED}\npercepts.breeze = {{ within = 3, ahead = true }}"
SHARED = f'{WALLED}\npercepts.breeze = {{ of = ["pit", "gold"], within = 3, reading = "count" }}'
WAITING = f'{PROWLER}\nverbs.wait = {{ rule = "wait" }}'


@pytest.mark.parametrize("sight", ["within = 1", "within = 3", "within = 3, field = 90"])
@pytest.mark.parametrize("change", [WALLED, PROWLER, WAITING], ids=["walls", "prowlers", "waiting"])
def test_what_is_in_sight_is_as_the_frames_left_it(tmp_path, sight, change):
    text = f'{change}\nrules.sight = {{ rule = "sight", {sight} }}'
    pack = load_pack("textbook", mods=[mod(tmp_path, text)])
    for seed in range(3):
        game, frames = wandered(pack, seed, 12)
        real = sensed(game._world.fork().sense_afresh())
        history = PastChecker(game.level, frames, map_is_known=False)
        assert history.fits(game._world.geometry, layout(game))
        for world in imagined(pack, frames, 10):
            assert sensed(world._world.fork().sense_afresh()) == real


@pytest.mark.parametrize("change", [AHEAD, SHARED], ids=["ahead", "shared reading"])
def test_a_percept_that_unseen_walls_may_stop_is_as_it_was_sensed(tmp_path, change):
    pack = load_pack("textbook", mods=[mod(tmp_path, change)])
    for seed in range(6):
        game, frames = wandered(pack, seed, 4)
        real = sensed(game._world.fork().sense_afresh())
        for world in imagined(pack, frames, 20):
            assert sensed(world._world.fork().sense_afresh()) == real
