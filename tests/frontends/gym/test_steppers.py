"""The arrays play the engine's game: the same layouts with the same odds, and the same turns."""

import inspect
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest
from commands import BOOK_WORLD, EXAMPLES, GAS
from gymnasium.utils.env_checker import data_equivalence
from numba.extending import is_jitted
from playing import mod

from wumpus.core import Game, Refused
from wumpus.frontends.gym import WumpusEnv
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.steppers.kernel import batch, deal, dice, state, turn
from wumpus.plugins.steppers.kernel import memory as remembering
from wumpus.plugins.steppers.records import game_type

TEXTBOOK, YOB = "wumpus/Textbook-v1", "wumpus/Yob-v1"
SMALL = {"width": 3, "height": 2, "pit_chance": 0.1}
LARGE = {"width": 8, "height": 8, "pit_chance": 0.05}
MENAGERIE = """
health = "health"
stats = { health = 3, arrows = 2 }
score.wounds = { rule = "per", stat = "health", points = 7 }
score.bonus = { rule = "fixed", points = 5 }
percepts = { guarded = {}, eaten = {}, carried = {}, spared = {}, calm = { rule = "otherwise" } }
things.wumpus.target.leaves = "trophy"
[things.trophy]
count = 0
item = { amount = 2 }
[things.spikes]
chance = 0.3
shares = true
hazard = { rule = "harm", amount = 2, chance = "1/2", spared = "Phew." }
percept = { id = "rust", within = 2 }
[things.trap]
shares = true
hazard = { rule = "harm", amount = 1, dies = true }
target = { dies = false }
[things.termites]
shares = true
hazard = { rule = "eat", stat = "arrows", hungry = "They starve." }
[things.bats]
shares = true
hazard = { rule = "carry" }
[things.rope]
count = [0, 2]
shares = true
item = { guards = "pit" }
[things.net]
shares = true
item = { guards = "bats", on = "grab" }
"""
ENDINGS = """
rules.broke = { rule = "ends", below = { score = -25 }, status = "lost", cause = "broke" }
rules.late = { rule = "ends", turns = 20, left = ["gold"], status = "over", cause = "late" }
rules.robbed = { rule = "ends", at = "altar", has = { gold = 1 }, cause = "offering" }
rules.refill = { stat = "arrows" }
things.altar = { at = [[1, 2]] }
things.door = { goal = { wins = true } }
"""
PROWLER = """
things.wumpus.prowl = { rule = "wander", chance = "1/3", avoid = ["pit"] }
things.gold.jumps = { rule = "wander", on = "bump", to = "anywhere" }
things.player = { at = [], facing = 180 }
verbs.left.ticks = 0
verbs.shoot.range = 1
percepts.breeze = { misses = 0.2, false_alarms = 0.1 }
"""
NAMESAKES = """
stats.arrows = 3
[things.imp]
shares = true
percept = { here = true }
target = {}
skitters = { rule = "wander", on = "miss", chance = "1/2", text = "Claws." }
"""
SHORT = "step_limit = 30\nscore.gold.points = 9"
LADDER = "topology.links = [[[1, 1], [3, 2]]]\n[verbs.take-link]"
DEATHS = {"pit", "wumpus"}
BOOK = {"stench", "breeze", "glitter", "bump", "scream", "over", *DEATHS}
MAULED = {"spikes", "trap", "guarded", "eaten", "carried", "spared", "scream"}
HUNTED = {"won", "no-arrows", "flutter", *DEATHS}
# Each case is an id, a mod's text, the options, and what must happen for the test to count.
PLAYED = {
    "textbook": (TEXTBOOK, "", {}, BOOK),
    "small": (TEXTBOOK, SHORT, SMALL | {"width": 2}, {*BOOK, "won", "cut"}),
    "large": (TEXTBOOK, "", LARGE, BOOK - {"glitter", "scream"}),
    "a world file": (TEXTBOOK, "", {"world": BOOK_WORLD}, BOOK),
    "uci": (TEXTBOOK, "", {"pack": "textbook-uci", **SMALL}, BOOK),
    "gas": (TEXTBOOK, "", {"mods": [GAS], "bits": ()}, {"hiss", "poison"}),
    "wrap": (TEXTBOOK, "topology.wrap = true", SMALL, BOOK - {"bump"}),
    "ladder": (TEXTBOOK, LADDER, SMALL, {*BOOK, "refused"}),
    "menagerie": (TEXTBOOK, MENAGERIE, {**SMALL, "bits": ()}, MAULED),
    "few bits": (TEXTBOOK, MENAGERIE, {"bits": ["calm", "stench"]}, {"calm", "spared"}),
    "endings": (TEXTBOOK, ENDINGS, SMALL | {"height": 3}, {"broke", "late", "won"}),
    "prowler": (TEXTBOOK, PROWLER, SMALL, BOOK),
    "namesakes": (TEXTBOOK, NAMESAKES, SMALL, {"imp", "hit", "skitters"}),
    "yob": (YOB, "", {}, HUNTED),
    "dendrite": (YOB, "", {"cave": "dendrite"}, {*HUNTED, "refused", "arrow"}),
    "one-way, gas": (YOB, "", {"cave": "one-way-lattice", "mods": [GAS]}, {*HUNTED, "poison"}),
    "no last arrow": (YOB, "rules.no-arrows = false\nstats.arrows = 1", {}, {"won", "refused"}),
}  # fmt: skip


def made(tmp_path, name, text, options, count):
    options = options | {"mods": [*options.get("mods", ()), mod(tmp_path, text)]}
    vector = gymnasium.make_vec(name, count, **options)
    assert vector.path == "arrays", vector.why
    return vector, gymnasium.spec(name).kwargs | options


def layout_of(vector, n):
    numbers, boards = vector.stepper.numbers, vector.stepper.games["boards"][n].tolist()
    places = list(enumerate(numbers.places))
    return {
        kind: [at for bit, at in places if board >> bit & 1]
        for kind, board in zip(numbers.kinds, boards, strict=False)
    }


def layout_in(game):
    held = {(thing.kind, thing.at) for thing in game._world.state.things.values()}
    places = game._world.geometry.places
    return {kind: [at for at in places if (kind, at) in held] for kind in game.level.kinds}


def could_give(game, action, layout, percepts):
    """Say whether an action is refused, or else leads to a layout and to some percepts."""
    try:
        frame = game.step(action.verb, *action.args_in(game.frame))
    except Refused:
        return True
    is_sensed = all((name in frame.percepts) == bit for name, bit in percepts)
    return is_sensed and layout_in(game) == layout


def alike(one, other):
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(alike(one[key], other[key]) for key in one)
    return np.array_equal(one, other) and np.asarray(one).dtype == np.asarray(other).dtype


def row(rows, n):
    """Return one game's share of an observation or an ``info``. A refusal's words may differ."""
    if not isinstance(rows, dict):
        return rows[n]
    keys = [key for key in rows if key[0] != "_" and rows.get(f"_{key}", {n: True})[n]]
    return {key: True if key == "refused" else rows[key][n] for key in keys}


REMEMBERED = ["uci", "ladder", "menagerie", "prowler", "namesakes", "yob", "dendrite"]


@pytest.mark.parametrize(
    ("case", "memory"), [*((case, False) for case in PLAYED), *((c, True) for c in REMEMBERED)]
)
def test_each_turn_on_arrays_is_one_that_the_engine_can_play(tmp_path, monkeypatch, case, memory):
    name, text, options, expected = PLAYED[case]
    vector, arguments = made(tmp_path, name, text, options | {"memory": memory}, count=12)
    twins = [WumpusEnv(**arguments) for _ in range(vector.num_envs)]
    dealt, histories, happened = {}, {}, Counter()
    monkeypatch.setattr(Placement, "_draw_places", lambda rule, world: dealt[rule.kind])

    def deal_alike(n, seen):
        """Deal the arrays' layout until it is sensed alike, since a percept may err."""
        dealt.update(layout_of(vector, n))
        found = any(alike(twins[n].reset()[0], seen) for _ in range(200))
        histories[n] = [twins[n]._game.fork()]
        return found

    def follow(n, action, answer):
        """Play a turn on the engine with one seed after another, until it goes as on arrays."""
        twin, layout = twins[n], layout_of(vector, n)
        before = vars(twin).copy()
        bits = answer[0]["percepts"] if isinstance(answer[0], dict) else answer[0]
        percepts = list(zip(twin.observer.percepts, bits, strict=True))
        game, chosen, wanted = twin._game, twin.actions[action], None
        for seed in range(3000):
            # The bare engine sifts the seeds, since it is slow to take a turn out of a memory.
            if (seed or memory) and not could_give(game.fork(seed=seed), chosen, layout, percepts):
                continue
            vars(twin).update(before, _game=game.fork(seed=seed))
            if memory and wanted:
                twin.observer.begin(histories[n][0])
                for verb, frame in histories[n][1:]:
                    twin.observer.learn(verb, frame)
            *wanted, info = twin.step(action)
            same = wanted[1:] == answer[1:] and alike(wanted[0], answer[0])
            if same and layout_in(twin._game) == layout:
                if "refused" not in info:
                    histories[n].append((twin.actions[action].verb, twin.frame))
                return info | ({"refused": True} if "refused" in info else {})
        pytest.fail(f"no dice give {answer} in {layout} after {chosen}: {wanted}")

    seen, _ = vector.reset(seed=1)
    for twin in twins:
        twin._seed = 0
    assert all(deal_alike(n, row(seen, n)) for n in range(len(twins)))
    # Climbing is rare, so that games get far enough for everything to happen.
    habits = {"forward": 8, "left": 3, "right": 3, "grab": 3, "move": 2, "take-link": 2}
    odds = np.array([habits.get(action.verb, 1) for action in twins[0].actions])
    finished = [False] * len(twins)
    turns = 90 if memory else 160
    for actions in np.random.default_rng(2).choice(len(odds), (turns, 12), p=odds / odds.sum()):
        *batches, infos = vector.step(actions)
        masks = vector.action_masks()
        for n, twin in enumerate(twins):
            answer = [row(each, n) for each in batches]
            if finished[n]:
                assert deal_alike(n, answer[0])
                assert answer[1:] == [0, False, False]
            else:
                info = follow(n, actions[n], answer)
                if not isinstance(seen, dict):
                    assert ("refused" in info) == ("refused" in row(infos, n))
                else:
                    assert alike(row(infos, n), info)
                events = [event.id for event in twin.frame.events]
                happened.update([*twin.frame.percepts, *events, *info, "cut" * int(answer[3])])
                happened.update([info.get("status"), info.get("cause")])
            assert masks[n].tolist() == twin.action_masks().tolist()
            finished[n] = any(answer[2:])
    assert expected <= happened.keys()


def assert_same_odds(ours, engines):
    """Hold the mean of each column of two samples together, to 4.5 standard errors."""
    spread = np.vstack([ours, engines]).std(0) * (1 / len(ours) + 1 / len(engines)) ** 0.5
    rare = 3 / len(engines)
    assert np.all(abs(ours.mean(0) - engines.mean(0)) <= 4.5 * spread + rare)


CROWDED = """
things.wumpus.shares = false
things.gold = { shares = ["pit"], count = 2 }
things.pit = { chance = 0.5, shares = false }
things.moss = { count = [1, 3], away_from = ["wumpus"], shares = ["pit"] }
"""
SWAMP = '[things.swamp]\nchance = 0.6\nhazard = { rule = "harm" }'
DEALT = {
    "textbook": (TEXTBOOK, "", {}),
    "gas": (TEXTBOOK, "", {"width": 3, "height": 3, "mods": [GAS]}),
    "gas, large": (TEXTBOOK, "", {"width": 9, "height": 2, "mods": [GAS]}),
    "crowded": (TEXTBOOK, CROWDED, {"width": 3, "height": 2, "mods": [GAS]}),
    "swamp": (TEXTBOOK, SWAMP, {"width": 3, "height": 3}),
    "yob, gas": (YOB, "", {"cave": "dendrite", "mods": [GAS]}),
}


@pytest.mark.parametrize("case", DEALT)
def test_layouts_have_the_engines_odds(tmp_path, case):
    vector, arguments = made(tmp_path, *DEALT[case], count=20_000)
    vector.reset(seed=0)
    numbers, pack = vector.stepper.numbers, WumpusEnv(**arguments).pack
    ours = vector.stepper.games["boards"][:, : len(numbers.kinds)]
    layouts = (layout_in(Game(pack, seed)) for seed in range(1500))
    engines = np.array([[numbers.board(each[kind]) for kind in numbers.kinds] for each in layouts])
    bits = 1 << np.arange(len(numbers.places))

    def measures(boards):
        """Whether each kind is in each place, and whether it is there with each other kind."""
        held = (boards[:, :, None] & bits != 0).reshape(len(boards), -1)
        together = (boards[:, :, None] & boards[:, None, :] != 0).reshape(len(boards), -1)
        return np.hstack([held, together])

    assert_same_odds(measures(ours), measures(engines))


@pytest.mark.parametrize("case", ["menagerie", "prowler", "yob"])
def test_games_go_each_way_as_often_as_the_engines(tmp_path, case):
    vector, arguments = made(tmp_path, *PLAYED[case][:3], count=20_000)
    engine = gymnasium.make_vec(PLAYED[case][0], 20, **arguments)
    # The same few actions in every game, so that a wrong chance is not averaged away.
    plan = [0, 1, 0, 4, 2, 0, 3]

    def measures(envs, seed):
        envs.reset(seed=seed)
        playing, columns = np.ones(envs.num_envs, bool), []
        for action in plan:
            seen, rewards, ended, *_ = envs.step(np.full(envs.num_envs, action))
            percepts = seen["percepts"] if isinstance(seen, dict) else seen
            columns.append(np.column_stack([percepts, rewards, ended]) * playing[:, None])
            playing &= ~ended
        return np.hstack(columns)

    engines = [measures(engine, range(first, first + 20)) for first in range(0, 1200, 20)]
    assert_same_odds(measures(vector, 0), np.vstack(engines))
    assert engine.path == "engine"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"fair": True}, "[rules.fair]"),
        ({"width": 9, "height": 8}, "[topology] has over 64 places"),
        ({"render_mode": "ansi"}, "render_mode needs"),
        ({"risks": True}, "risks needs"),
        ("".join(f"things.k{n}.count = 0\n" for n in range(32)), "over 32 kinds"),
        ({"pack": "hunt", "bits": ()}, "[topology] draws a map for each game"),
        ({"mods": [EXAMPLES / "packs" / "mimic"]}, "[things.mimic.script] is a script"),
        ('rules.drift = { rule = "wander", on = "meet" }', "[rules.drift] makes no claims"),
        ('things.wumpus.marks = ["asleep"]', "[things.wumpus] claims asleep = True"),
        ('things.pit.drift = { rule = "wander" }', "may put two of the pit in one place"),
        ('things.gold.item.guards = "step"', "guards against 'step'"),
        ('things.gold.item.stat = "score"', "counts in the score itself"),
        ("[percepts.notice]", "no rule claims the event behind [percepts.notice]"),
        ("[verbs.move]", "[verbs.move] goes by place"),
        ("verbs.left.ticks = 2", "[verbs.left] takes several ticks"),
    ],
)
def test_what_arrays_cannot_play_is_named(tmp_path, options, why):
    options = {"mods": [mod(tmp_path, options)]} if isinstance(options, str) else options
    vector = gymnasium.make_vec(TEXTBOOK, 2, **options)
    assert (vector.path, why in vector.why) == ("engine", True), vector.why
    vector.reset(seed=0)
    assert vector.step([1, 1])[0] in vector.observation_space


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("rules.sight.within = 1", "[rules.sight] sees beyond"),
        ("[rules.forget]", "[rules.forget] changes the map"),
        ("things.bats.target = {}\nthings.bats.count = 1", "kills a thing that carries"),
    ],
)
def test_what_arrays_cannot_remember_is_named(tmp_path, text, why):
    mods = [mod(tmp_path, text)]
    assert gymnasium.make_vec(YOB, 2, mods=mods).path == "arrays"
    vector = gymnasium.make_vec(YOB, 2, mods=mods, memory=True)
    assert (vector.path, why in vector.why) == ("engine", True), vector.why


def test_without_numba_the_engine_plays(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    vector = gymnasium.make_vec(TEXTBOOK, 2)
    assert (vector.path, "Numba" in vector.why) == ("engine", True)


def test_threads_play_the_same_games_as_one_does():
    one, three = (gymnasium.make_vec(YOB, 100) for _ in range(2))
    three.stepper._threads = 3
    assert data_equivalence(one.reset(seed=1), three.reset(seed=1))
    for actions in np.random.default_rng(0).integers(6, size=(30, 100)):
        assert data_equivalence(one.step(actions), three.step(actions))


def test_no_compiled_code_for_one_type_of_game_has_the_name_of_anothers():
    """Numba's names for records clash between processes, and so would the code that they cached."""
    one, other = (batch.loops_for(game_type(n, 4, remembers=False)) for n in (5, 12))
    names = [loop.py_func.__qualname__ for loop in (*one, *other)]
    assert len(set(names)) == len(names)
    modules = (batch, deal, dice, remembering, state, turn)
    helpers = [part for module in modules for part in vars(module).values() if is_jitted(part)]
    called_by_name = [part for part in helpers if not part.targetoptions.get("forceinline")]
    assert called_by_name
    assert not any("game" in inspect.signature(part.py_func).parameters for part in called_by_name)
