"""The odds in a maze whose unvisited places may prove to be mere passages."""

import random
import statistics

from wumpus.core import Command, Game, load_pack


def places_with_two_ways_in(game, dice):
    """Wander unharmed, and yield each such suspect's chance of a pit, with the truth."""
    truth = {place: sighting.things for place, sighting in game.reveal().places.items()}
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    visited, counted = {game.frame.at}, set()
    for _ in range(40):
        steps = [Command("go", (way,)) for way in ("north", "east", "south", "west")]
        ends = {step: to for step in steps if (to := reasoner.target(step)) and not truth[to]}
        if not ends:
            return
        step = dice.choice([step for step in ends if ends[step] not in visited] or list(ends))
        reasoner.learn(game.step(step), step)
        visited.add(game.frame.at)
        for place in set(game.frame.exits) - visited - counted:
            if len(reasoner.exits(place)) == 2 and 0.3 < reasoner.chance("pit", place) < 1:
                counted.add(place)
                yield reasoner.chance("pit", place), "pit" in truth[place]


def test_a_suspect_with_two_ways_in_holds_a_pit_as_often_as_the_hint_says():
    pack = load_pack("ti99")
    cases = []
    for seed in range(30):
        cases += places_with_two_ways_in(Game(pack, seed), random.Random(seed))
    chances, truths = zip(*cases, strict=True)
    assert len(cases) > 20
    assert abs(statistics.fmean(chances) - statistics.fmean(truths)) < 0.05
