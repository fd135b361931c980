"""Proofs: what they say in known positions, and that they hold in any."""

import re
from pathlib import Path

import pytest
from playing import grid_world, mod
from positions import BOOKS_WALK, SatSolver, after, positions, symbol, true_symbols
from random_packs import random_packs

from wumpus.core import Command, Game, Refused, deductions_of, load_pack, play_safely
from wumpus.plugins.proofs.findings import in_order
from wumpus.plugins.proofs.premises import Premises
from wumpus.plugins.proofs.prover import Prover
from wumpus.plugins.propositional.exports import dimacs
from wumpus.plugins.propositional.sentences import Count, Implies, any_of

MINEFIELD = Path(__file__).parents[3] / "examples" / "packs" / "minefield"
COMPASS = [Command("go", (way,)) for way in ("north", "east", "south", "west")]
LESSONS = {
    1: ("quiet", "there was no breeze"),
    2: ("elimination", ", so the wumpus is in"),
    3: ("overlap", "next to both"),
    4: ("sorting", ", only the "),
    5: ("crooked", "so the wumpus is in"),
    6: ("counting", "only 2 rooms hold a pit"),
    7: ("one-way", "no way back"),
    8: ("clue", "a note told of the pit"),
    9: ("guard", "your rope would save you"),
    10: ("distance", "carries 2 steps"),
    11: ("afresh", "one wumpus"),
}


def textbook(folder, pits):
    return load_pack("textbook", world=grid_world(folder, (1, 4), (4, 4), pits))


def test_the_books_pit_is_proved_in_two_steps(tmp_path):
    world = grid_world(tmp_path, (1, 3), (2, 3), [(3, 1), (3, 3), (4, 4)])
    first, second, *_ = after(load_pack("textbook", world=world), BOOKS_WALK).explain((3, 1)).proof
    assert (first.fact, first.places, first.follows) == ("~pit_2_2", ((1, 2),), ())
    assert first.says == "There was no breeze in [1,2], so there is no pit in [2,2]."
    assert (second.fact, second.places, second.follows) == ("pit_3_1", ((2, 1),), (0,))


def test_the_books_chances_come_out_line_by_line(tmp_path):
    known = after(textbook(tmp_path, [(2, 2)]), BOOKS_WALK)
    corner, middle = known.explain((1, 3)), known.explain((2, 2))
    assert {model.holds: model.weight for model in corner.models} == {
        ("pit_2_2",): 0.128,
        ("pit_1_3", "pit_2_2"): 0.032,
        ("pit_1_3", "pit_3_1"): 0.032,
        ("pit_2_2", "pit_3_1"): 0.032,
        ("pit_1_3", "pit_2_2", "pit_3_1"): 0.008,
    }
    assert "weigh 0.072 of 0.232, so its chance is 0.31." in str(corner)
    assert "weigh 0.2 of 0.232, so its chance is 0.86." in str(middle)


def test_two_warnings_meet_without_a_circle():
    known = after("descent", [3, 15, 9, 15, 11, 12], level=3)
    assert known.reason(2) == (
        "The stench is in both 9 and 12, and there is only one wumpus. "
        "Only 2 is next to both, so the wumpus is in 2."
    )
    found = next(step for step in known.explain(1).proof if step.fact == "wumpus_2")
    assert (set(found.places), found.follows) == ({9, 12}, ())


def test_a_reason_leads_with_what_decides_and_says_when():
    reasons = after("hunt", [5, 17, 9], seed=7).hint().reasons
    assert reasons[18].startswith("A pit may have moved here on turn 3.")
    assert reasons[12].startswith(
        "The quiver in 5 can only come from here. Room 18 held a pit before turn 3,"
    )
    assert reasons[1].startswith("The stench in 9 comes from 1 or 2.")


def explored(pack, seed):
    """Yield the reasoner along a walk through all that is proved clear, the easy first."""
    game = Game(pack, seed)
    known = game.level.reasoner()
    known.learn(game.frame)
    while game.frame.status == "playing":
        yield known
        visited, ways = known.known_map.visited, [[game.frame.at]]
        for way in ways:
            reached = {each[-1] for each in ways}
            onward = known.exits(way[-1]) if way[-1] in visited else ()
            ways += [[*way, to] for to in onward if to not in reached and known.is_clear(to)]
        new = (way for way in ways if way[-1] not in visited)
        way = min(new, key=lambda way: bool(known.explain(way[-1]).deductions), default=None)
        if way is None:
            return
        verbs = game.level.presentation.verbs
        commands = [Command("move", (way[1],))] if "move" in verbs else COMPASS
        command = next(each for each in commands if known.target(each) == way[1])
        known.learn(game.step(command), command)


def explanations(reasoners):
    return (known.explain(place) for known in reasoners for place in known.hint().risks)


def test_supposing_proves_what_no_plainer_step_does():
    pack = load_pack(str(MINEFIELD))
    walks = (known for seed in range(10) for known in explored(pack, seed))
    found = next(each for each in explanations(walks) if each.idea.id == "contradiction")
    assert found.proof[-1].says.startswith("Suppose that")


def test_cases_are_tried_where_one_supposition_leads_nowhere():
    ways = dict(zip("nesw", ("north", "east", "south", "west"), strict=True))
    walk = [
        ("go", ways[way])
        for way in "neensse nnnne sssse nwnnen wwwswnw sssesne nnnnne"
        if way != " "
    ]
    known = after(load_pack(str(MINEFIELD)), walk, seed=2, number=2)
    step = known.explain((2, 8)).proof[-1]
    assert (step.fact, step.idea, step.follows) == ("mine_2_8", "cases", (0,))
    assert set(step.places) == {(3, 5), (3, 7), (4, 5), (4, 7)}
    premises = Premises(known.beliefs, ["mine"])
    assert check_inferences(Prover(premises).prove(("mine", (2, 8)), True), premises.places)


def test_what_rests_on_a_room_that_has_no_name_yet_is_still_stated_and_entailed():
    """The termites can only be in the one room off the map, so the third pit is not."""
    walk = [
        11,
        19,
        13,
        6,
        17,
        21,
        17,
        6,
        13,
        9,
        1,
        9,
        24,
        7,
        2,
        ("shoot", 18),
        18,
        12,
        25,
        5,
        14,
        20,
    ]
    known = after("descent", walk, seed=2, number=10, level=12)
    assert "not yet on your map. In every one, there is a pit in 8." in known.reason(8)
    assert SatSolver(known.knowledge_base().as_dimacs()).answer("pit_8") == "entailed"


def test_a_place_that_cannot_be_is_refused():
    with pytest.raises(Refused, match=r"no square \[5,1\] in a grid of 4 by 4"):
        after("textbook", []).explain((5, 1))


@pytest.mark.parametrize("level", LESSONS)
def test_each_cave_of_the_descent_states_its_lesson(level):
    """The hints along the advised way name the cave's idea, and their proofs use it."""
    idea, words = LESSONS[level]
    pack = load_pack("descent", settings={"level": level})
    for seed in (1, 2, 3):
        game = Game(pack, seed)
        decisions = deductions_of(game.level, play_safely(game)).each
        named = [each.explanation for each in decisions if each.explanation.idea.id == idea]
        assert any(words in str(explanation).lower() for explanation in named), seed


def test_a_fact_that_several_proofs_use_is_one_deduction():
    first, sixth = (Game(load_pack("descent", settings={"level": n}), 1) for n in (1, 6))
    plain = deductions_of(first.level, play_safely(first))
    assert (plain.count, [idea.id for idea in plain.ideas]) == (0, ["quiet"])
    counted = deductions_of(sixth.level, play_safely(sixth))
    facts = [fact for each in counted.each for fact in each.explanation.deductions]
    assert sorted(facts) == ["pit_11", "pit_11", "pit_13", "pit_13", "~pit_16", "~pit_5"]
    assert counted.count == 4


def test_a_crooked_shot_is_proved_to_pass_through_every_suspect():
    game = Game(load_pack("descent", settings={"level": 5}), 1)
    shot = deductions_of(game.level, play_safely(game)).each[-1]
    assert str(shot.advice.command) == "shoot 4 7 10"
    assert shot.explanation.places == (7,)
    assert str(shot.explanation) == (
        "The stench in 7 means that the wumpus is in 4, 5 or 10. "
        "You have been in 5, so the wumpus is in 4 or 10."
    )


def test_one_count_within_another_clears_the_rest():
    pack = load_pack(str(MINEFIELD))
    walks = (known for seed in range(3) for known in explored(pack, seed))
    steps = (step for each in explanations(walks) for step in each.proof)
    said = next(step.says for step in steps if "is enough for" in step.says)
    assert re.search(r"is enough for the ticking in \[\d,\d\], which counts \d among", said)


def test_a_locked_door_is_explained_though_it_is_no_danger(tmp_path):
    door = mod(
        tmp_path,
        "[stats]\nkey = 0\n[things.door]\nat = [[2, 1]]\nlock = { needs = 'key' }\n",
    )
    pack = load_pack("textbook", mods=[door], world=grid_world(tmp_path, (4, 4), (3, 4)))
    said = str(after(pack, ["forward"]).explain((2, 1)))
    assert said.endswith("The door is in [2,1], and you cannot get in while you have no key.")


def as_sentence(premise, places):
    options = tuple(any_of(symbol(*atom) for atom in option) for option in premise.options)
    if premise.evidence.how == "number" and not premise.fewest:
        options = tuple(symbol(premise.evidence.by, place) for place in places)
    count = Count(premise.fewest, premise.most, options)
    return Implies(symbol(*premise.given), count) if premise.given else count


def check_proofs(game, known):
    """Each step is true of the real world, and MiniSat agrees that it follows from its grounds."""
    truth, hint, proved = true_symbols(game), known.hint(), 0
    premises = Premises(known.beliefs, known._kinds_known())
    prover = Prover(premises)
    for place, row in hint.risks.items():
        explained = known.explain(place)
        for number, step in enumerate(explained.proof):
            assert (step.fact.lstrip("~") in truth) == (step.fact[0] != "~"), step
            assert all(earlier < number for earlier in step.follows)
        whole = sum(model.weight for model in explained.models)
        for kind, chance in row.items():
            name = symbol(kind, place)
            if chance in (0, 1):
                assert (name if chance else f"~{name}") in [step.fact for step in explained.proof]
                proved += check_inferences(
                    prover.prove((kind, place), chance == 1), premises.places
                )
            elif whole and hint.exact:
                part = sum(model.weight for model in explained.models if name in model.holds)
                assert part / whole == pytest.approx(chance, abs=1e-4)
    return proved


def check_inferences(goal, places):
    inferred = [finding for finding in in_order([goal]) if finding.premises]
    for finding in inferred:
        names = [symbol(*each.atom) for each in (finding, *finding.needs)]
        sentences = {f"R{n}": as_sentence(p, places) for n, p in enumerate(finding.premises)}
        given = [(symbol(*need.atom), need.holds) for need in finding.needs]
        solver = SatSolver(dimacs(sentences, names))
        assert not solver.allows([*given, (names[0], not finding.holds)]), vars(finding)
    return len(inferred)


@pytest.mark.parametrize("name", ["textbook", "yob", "hunt", "bsd", "super", "hcmus"])
def test_proofs_hold_in_the_bundled_games(name):
    walks = (each for seed in range(3) for each in positions(load_pack(name), seed, 12))
    assert sum(check_proofs(game, known) for game, known in walks)


def test_proofs_hold_in_random_packs(tmp_path):
    packs = [(seed, pack) for seed, pack in random_packs(tmp_path, range(15, 40))]
    walks = (each for seed, pack in packs for each in positions(pack, seed, 8))
    assert sum(check_proofs(game, known) for game, known in walks) > 50


def test_a_chance_beside_a_breeze_says_why_the_breeze_does_not_count(tmp_path):
    pack = load_pack("textbook", world=grid_world(tmp_path, (4, 4), (4, 3), [(3, 1)]))
    known = after(pack, [*BOOKS_WALK, "right", "forward", "forward"])
    assert known.explain((3, 3), "pit").lines == (
        "It can be proved that there is a pit in [3,1], which explains the breeze in [3,2].",
        "Nothing rules out a pit in [3,3]. The chance of a pit in [3,3] is 0.20.",
    )


@pytest.mark.parametrize("depth", [2, 7])
def test_no_step_proves_that_a_visited_room_has_no_pit(depth):
    visited, steps = set(), 0
    for game, reasoner in positions(load_pack("abyss", settings={"depth": depth}), 1, 25):
        visited.add(game.frame.at)
        for room in set(game.frame.exits) - visited:
            facts = {step.fact for step in reasoner.explain(room).proof}
            assert facts.isdisjoint(f"~pit_{at}" for at in visited)
            steps += len(facts)
    assert steps
