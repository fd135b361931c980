"""The promise of `fair`, end to end: `logic` wins, and every move and shot is `safe`."""

import calendar

import pytest
from commands import GAS
from playing import agent, mod, play_out

from wumpus.core import Reviewer, load_pack
from wumpus.plugins.topologies.classic_caves import CLASSIC_CAVES

FAIR = {"fair": True}
LEVELS = [
    *(("hunt", FAIR | {"level": level}) for level in range(1, 8)),
    ("hunt", FAIR | {"advanced": False, "shuffle": False}),
    *(("yob", FAIR | {"cave": cave}) for cave in CLASSIC_CAVES),
    ("bsd", FAIR),
    ("bsd", FAIR | {"hard": True}),
    ("bsd", FAIR | {"rooms": 60}),
    *(("descent", {"level": level}) for level in range(1, 13)),
    *(("daily", {"weekday": day.lower()}) for day in calendar.day_name),
]
MODS = {
    "two hazards with one warning": """
        things.spikes = { count = 1, hazard.rule = "harm", percept.id = "breeze" }""",
    "a harmless source of a warning": 'things.skunk.percept.id = "flutter"',
    "a far warning, in any room": """
        [things.lava]
        shares = true
        hazard.rule = "harm"
        percept = { id = "heat", within = 2 }""",
    "a thief that stops arrows": """
        [things.magpie]
        hazard = { rule = "eat", stat = "arrows" }
        target = { dies = false, event = "caught" }
        percept.id = "chatter" """,
    "two wumpuses that leave bones that reek": """
        things.wumpus = { count = 2, target.leaves = "bones" }
        things.bones = { count = 0, percept.id = "stench" }""",
    "hazards by chance": "things.pit.chance = 0.1",
    "treasure to collect": """
        things.gem = { count = 2, item = {} }
        rules.victory.gone = ["wumpus", "gem"]""",
}


def assert_won_safely(pack, number):
    commands, frames = play_out(agent("logic"), pack, number)
    reviewer = Reviewer(pack.levels[pack.first_level], frames[0])
    for command, frame in zip(commands, frames[1:], strict=True):
        reviewer.judge(command, frame)
    review = reviewer.review()
    assert (review.status, review.count("safe")) == ("won", len(commands)), review.account
    assert frames[0].stats.get("par", len(commands)) == len(commands)


@pytest.mark.parametrize(("name", "settings"), LEVELS, ids=str)
def test_in_every_level_and_cave(name, settings):
    pack = load_pack(name, settings=settings)
    for number in (1, 2):
        assert_won_safely(pack, number)


@pytest.mark.parametrize("name", ["hunt", "yob", "bsd"])
@pytest.mark.parametrize("what", ["gas", *MODS])
def test_with_mods(tmp_path, name, what):
    pack = load_pack(name, [mod(tmp_path, MODS[what]) if what in MODS else GAS], settings=FAIR)
    assert_won_safely(pack, 1)


def test_with_ropes_and_repellents_allowed_among_clues(tmp_path):
    ideas = '["quiet", "elimination", "sorting", "clue", "guard"]'
    guarded = mod(tmp_path, f'rules.fair = {{ ideas = {ideas}, needs = ["guard"] }}')
    pack = load_pack("hunt", [guarded], settings=FAIR)
    for number in range(1, 5):
        assert_won_safely(pack, number)
