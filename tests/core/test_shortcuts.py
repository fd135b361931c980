"""What spares work in a turn must never change what comes of it."""

import pickle

import pytest
from toy import staged, told, toy_pack, write

from wumpus.core import Game, Knowledge, Refused, Rule, Verb, configurable, load_pack, option
from wumpus.core.testing import play_randomly

JUDGED = []


@configurable
class Waiter(Rule):
    name: str = option(help="What it waits for.")

    def judge(self, world):
        JUDGED.append(world.verb)
        world.wait(self.key, self.name)


@configurable
class Breed(Verb):
    def act(self, world, args):
        world.spawn("carcass", world.player.at)
        return 1


@configurable
class Fussy(Rule):
    def judge(self, world):
        if world.verb == "right":
            raise Refused("not that way")


def verbs_judged(folder, name, verbs):
    text = f"""extends = "textbook"
    things.gold.at = [[1, 1]]
    verbs.breed.rule = "toy:breed"
    rules.waiter = {{ rule = "toy:waiter", name = "{name}" }}
    rules.fussy.rule = "toy:fussy"
    """
    game = Game(toy_pack(folder, text, waiter=Waiter, breed=Breed, fussy=Fussy), 1)
    JUDGED.clear()
    for verb in verbs.split():
        if verb == "right":
            with pytest.raises(Refused):
                game.step(verb)
        else:
            game.step(verb)
    return " ".join(JUDGED)


@pytest.mark.parametrize(
    ("name", "judged"),
    [
        ("arrows", "left shoot"),
        ("shots", "left shoot"),
        ("gold", "left grab"),
        ("carcass", "left breed"),
        ("score", "left left grab breed left shoot left"),
    ],
)
def test_a_judge_is_skipped_until_what_it_waits_for_changes(tmp_path, name, judged):
    assert verbs_judged(tmp_path, name, "left left grab breed left shoot left") == judged


def test_a_wait_is_undone_with_its_turn(tmp_path):
    assert verbs_judged(tmp_path, "arrows", "right left left") == "right left"


def test_a_notice_that_waits_for_a_kind_hears_of_its_going(tmp_path):
    notice = 'rules.alone = { rule = "notice", gone = ["wumpus"], text = "Alone." }'
    game = Game(staged(tmp_path, "textbook", notice, player=[[1, 1]], wumpus=[[3, 1]]), 1)
    noticed = ["notice" in told(game.step(verb)) for verb in ("grab", "grab", "shoot", "grab")]
    assert noticed == [False, False, True, False]


@pytest.mark.parametrize("name", ["hunt", "textbook", "ti99"])
def test_what_is_near_is_what_the_places_beside_the_player_hold(name):
    game = Game(load_pack(name), 1)
    for _ in play_randomly(game, 300):
        world = game._world
        beside = world.geometry.beside(world.player.at)
        for kind in game.level.kinds:
            assert world.is_near([kind]) == world.holds(beside, [kind])


@pytest.mark.parametrize("name", ["textbook", "hunt", "hcmus"])
def test_knowledge_from_the_frames_kept_is_that_from_them_all(name):
    game = Game(load_pack(name), 1)
    frames = [game.frame]
    for _ in play_randomly(game, 300):
        frames = [*frames[: game.frame.turn], game.frame]
        assert game.knowledge().places == Knowledge(frames).places


def test_a_shuffled_cave_may_have_rooms_with_one_exit_or_none(tmp_path):
    tunnels = [[2], [], *([room - 1, room % 20 + 1] for room in range(3, 21))]
    mod = write(tmp_path, f"topology = {{ tunnels = {tunnels}, shuffle = true }}")
    game = Game(load_pack("yob", [mod]), 1)
    cave = game._world.geometry
    assert cave.links == tuple(tuple(map(cave.find, exits)) for exits in tunnels)
    assert pickle.loads(pickle.dumps(game.level.topology)).shape(game._world).places
