"""The engine's promises about one turn, one run, and rules that misbehave."""

import hashlib
import pickle

import numpy
import pytest
from toy import staged, told, toy_pack

from wumpus.core import (
    Dice,
    Game,
    Harm,
    InputError,
    Knowledge,
    Log,
    LogWriter,
    Redeal,
    Refused,
    Rule,
    RuleError,
    configurable,
    load_pack,
    option,
    verify,
)
from wumpus.core.testing import play_randomly


def test_the_python_interface():
    game, seen = Game(load_pack("hunt", mods=[], world=None, settings={"level": 3}), seed=7), []
    game.subscribe(seen.append)
    what_if = game.fork()
    frame = game.step("move", game.frame.exits[0])

    assert seen == [frame] == [game.frame]
    assert (what_if.frame.turn, what_if.step("move", what_if.frame.exits[0])) == (0, frame)
    assert len(seen) == 1
    with pytest.raises(AttributeError, match="no key 'arrow_exits'"):
        _ = frame.arrow_exits


def test_a_game_writes_no_log_unless_asked(home):
    Game(load_pack("yob")).step("again")
    assert not home.exists()


def test_dice_are_the_same_everywhere():
    assert [Dice("a/b").below(1000), Dice("a/c").between(5, 9)] == [680, 8]
    one, other = Dice("x"), Dice("x")
    assert one.sift(range(40), 0.5) == [n for n in range(40) if other.chance(0.5)]
    assert one.below(10**6) == other.below(10**6)
    assert one.sift(range(3000), 0.5) == [n for n in range(3000) if other.chance(0.5)]
    last_block = hashlib.blake2b(b"x/190").digest()
    assert one.below(2**32) == other.below(2**32) == int.from_bytes(last_block[4:8], "little")


def test_a_games_number_deals_it_again():
    pack = load_pack("hunt")
    run = Game(pack, 5, debug=True)
    run.step("move", run.frame.exits[0])
    second, third = run.step("again"), run.step("again")
    assert second != third == Game(pack, 5, number=3, debug=True).frame


@pytest.mark.parametrize(
    ("cause", "score"), [("crash", -1001), ("timeout", -1001), ("step-limit", -1)]
)
def test_a_forfeit_is_over_and_only_a_failure_is_scored_as_a_death(cause, score):
    game = Game(load_pack("textbook"), 1)
    game.step("left")
    frame = game.step("forfeit", cause)
    assert (frame.status, frame.cause, frame.stats["score"]) == ("over", cause, score)
    with pytest.raises(Refused, match="the game is over; try again or same"):
        game.step("forfeit", cause)


def test_a_crash_takes_all_health():
    assert Game(load_pack("world3d")).step("forfeit", "crash").stats["life"] == 0


def test_a_wanderer_that_walks_into_the_player_is_met_once(tmp_path):
    extra = """
        topology.tunnels = [[2], [1], [2]]
        stats.life = 5
        health = "life"
        things.troll = { at = [3], roam.rule = "wander", hazard = { rule = "harm", amount = 1 } }
    """
    game = Game(staged(tmp_path, "yob", extra + "rules.victory = false", player=[1]))
    assert (game.step("move", 2).stats["life"], told(game.frame)) == (4, ["troll"])
    assert game.step("move", 2).stats["life"] == 4
    assert game.step("move", 2).stats["life"] == 3


def test_an_endless_chain_is_an_error_and_is_undone(tmp_path):
    extra = "topology.tunnels = [[2], [1]]"
    game = Game(staged(tmp_path, "yob", extra, player=[1], bats=[1, 2]))
    with pytest.raises(RuleError, match="1000 times in one tick, last bats and player"):
        game.step("move", 2)
    assert (game.frame.turn, game.reveal().frame.at) == (0, 1)


@configurable
class Clumsy(Rule):
    def beat(self, world):
        if world.verb == "shoot":
            world.tell("oops")
            raise ZeroDivisionError("dropped it")


def test_a_rule_that_raises_is_named_and_its_turn_is_undone(tmp_path):
    pack = toy_pack(tmp_path, 'extends = "textbook"\nrules.x.rule = "toy:clumsy"', clumsy=Clumsy)
    game, twin = Game(pack, 1), Game(pack, 1)
    complaint = r"test_turn.py:\d+: the rule toy:clumsy in \[rules.x\] failed: ZeroDivisionError"
    with pytest.raises(RuleError, match=complaint):
        game.step("shoot")
    assert game.step("left") == twin.step("left")


@configurable
class Fussy(Rule):
    def setup(self, world):
        raise Redeal("nothing suits")


def test_redealing_is_bounded(tmp_path):
    pack = toy_pack(tmp_path, 'extends = "yob"\nrules.x.rule = "toy:fussy"', fussy=Fussy)
    with pytest.raises(InputError, match=r"toy\.toml:2: nothing suits, in each of 1000 layouts"):
        Game(pack)


@configurable
class Padding(Rule):
    def intent(self, world, intent):
        return Harm(intent.tag, 7) if isinstance(intent, Harm) else intent


def test_a_rule_may_alter_an_intent(tmp_path):
    text = 'extends = "world3d"\nthings.pit.at = [[1, 2]]\nlevels.1.things.pit.at = [[1, 2]]\n'
    game = Game(toy_pack(tmp_path, text + 'rules.x.rule = "toy:padding"', padding=Padding))
    assert game.step("walk", 1, 0, 15).stats["life"] == 3993


def test_knowledge_keeps_what_lasts_and_what_was_told(tmp_path):
    game = Game(staged(tmp_path, "textbook", player=[(1, 1)], pit=[(3, 1)]))
    known = Knowledge([game.frame, *map(game.step, ["forward", "right", "forward"])])
    assert (known.places[2, 1].percepts, known.frontier()) == (
        ("breeze",),
        [(1, 2), (2, 2), (3, 1)],
    )

    game = Game(staged(tmp_path, "yob", player=[1], bats=[2], wumpus=[20]), 1)
    known = Knowledge([game.frame, game.step("move", 2)])
    assert (known.places[2].rumours, known.places[2].visited) == (("bats",), False)
    assert (known.exits(1), known.exits(5), known.position(1)) == ((2, 5, 8), (), None)


@configurable
class Meddler(Rule):
    does: str = option(help="")

    def lay(self, world):
        world.tell("hello")

    def setup(self, world):
        if self.does == "redeal" and world.dice(self.key).chance(0.7):
            raise Redeal("not yet")

    def sense(self, world):
        if self.does == "show" and world.turn:
            world.show("error", 1)
        if self.does == "keep" and world.turn:
            world.remember("k", {1: 2})
        if self.does == "fail" and not world.playing:
            raise ValueError("no")


def meddled(tmp_path, does, seed=1):
    text = f'extends = "textbook"\nrules.x = {{ rule = "toy:x", does = "{does}" }}'
    return Game(toy_pack(tmp_path, text, x=Meddler), seed)


def test_what_is_told_before_the_deal_outlasts_a_redeal(tmp_path):
    for seed in range(8):
        assert told(meddled(tmp_path, "redeal", seed).frame) == ["hello"]


@pytest.mark.parametrize(("does", "complaint"), [("show", "engine's own"), ("keep", "can be kept")])
def test_a_rule_cannot_forge_a_key_or_keep_what_a_log_would_change(tmp_path, does, complaint):
    with pytest.raises(RuleError, match=complaint):
        meddled(tmp_path, does).step("left")


def test_a_forfeit_in_which_a_rule_fails_is_undone(tmp_path):
    game = meddled(tmp_path, "fail")
    with pytest.raises(RuleError):
        game.step("forfeit", "crash")
    assert game.step("left").status == "playing"


def test_an_interrupted_turn_is_undone(tmp_path):
    presses = [KeyboardInterrupt()]

    class Slow(Rule):
        def judge(self, world):
            if presses:
                raise presses.pop()

    pack = toy_pack(tmp_path, 'extends = "textbook"\nrules.x.rule = "toy:x"', x=Slow)
    game, calm = Game(pack, 1), Game(pack, 1)
    with pytest.raises(KeyboardInterrupt):
        game.step("shoot")
    assert game.step("shoot") == calm.step("shoot")


def test_a_rule_that_lacks_its_decorator_is_told_so(tmp_path):
    class Bare(Rule):
        power: int = option(1, help="")

    with pytest.raises(InputError, match="Put @configurable"):
        toy_pack(tmp_path, 'extends = "yob"\nrules.x.rule = "toy:x"', x=Bare)


def test_numpys_integers_are_played_and_logged(tmp_path):
    game = Game(load_pack("yob"), 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        game.step("move", numpy.int64(game.frame.exits[0]))
    assert verify(Log(tmp_path / "a.log")).turns == 1


def test_a_game_can_be_pickled():
    game = Game(load_pack("hunt"), 1)
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.step("fire", 2), twin.step("again")) == (game.step("fire", 2), game.step("again"))


@pytest.mark.parametrize("name", ["textbook", "hunt", "bsd", "world3d"])
def test_a_late_fork_plays_on_as_its_game_does_and_knows_what_it_knows(name):
    game = Game(load_pack(name), 3)
    frames = [game.frame]
    game.subscribe(frames.append)
    twin = game.fork()
    for count, command in enumerate(play_randomly(game, 300)):
        assert twin.step(command) == game.frame
        if count % 7 == 0:
            twin = twin.fork()
            since_the_start = frames[-1 - game.frame.turn :]
            assert twin.knowledge().places == Knowledge(since_the_start).places


def test_a_long_game_keeps_few_facts_and_a_failed_turn_is_still_undone(tmp_path):
    class Fussy(Rule):
        def beat(self, world):
            world.add("beats", 1)
            world.put(world.things("gold")[0], world.geometry.places[world.turn % 16])
            if world.verb == "right":
                raise world.refusal("no", "no")

    text = 'extends = "textbook"\nrules.x.rule = "toy:fussy"'
    pack = toy_pack(tmp_path, text, fussy=Fussy)
    pestered, calm = Game(pack, 1, debug=True), Game(pack, 1, debug=True)
    for _ in range(500):
        with pytest.raises(Refused):
            pestered.step("right")
        assert pestered.step("left") == calm.step("left")
    assert len(calm._world.state.facts) < 300
