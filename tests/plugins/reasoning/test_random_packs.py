"""Random packs of every built-in rule and option, held against the true layout and the engine."""

import os
from contextlib import contextmanager

import pytest
from playing import agent
from random_packs import RandomPack, built_in_options, packs_with, random_packs

from wumpus.core import Command, Game, Refused
from wumpus.core.testing import a_safe_command_is_safe, the_claims_are_true

FIRST, COUNT = map(int, os.environ.get("WUMPUS_RANDOM_PACKS", "0+0").split("+"))
"""More seeds: the first, and how many. Try a thousand after a change to a rule or the reasoner."""

COMMANDS = 30


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    found = dict(packs_with(folder, built_in_options()))
    found.update(random_packs(folder, range(FIRST, FIRST + COUNT)))
    return found


@contextmanager
def showing_the_pack(seed):
    try:
        yield
    except Exception as error:
        error.add_note(f"Random pack {seed}:\n{RandomPack(seed).text}")
        raise


def test_every_built_in_rule_and_option_is_in_some_pack(packs):
    used = set().union(*(RandomPack(seed).options for seed in packs))
    assert not built_in_options() - used, "Teach `RandomPack` to use these."


@pytest.mark.parametrize("check", [the_claims_are_true, a_safe_command_is_safe])
def test_no_proof_is_false(packs, check):
    for seed, pack in packs.items():
        with showing_the_pack(seed):
            check(pack, seed, COMMANDS)


def plays_soundly(player, pack, seed):
    """Fail if an agent raises, gives up, repeats what was refused, or dies beside safe ground."""
    game = Game(pack, seed)
    assert not player.study(game.level.claims)
    player.begin(game.level.presentation.verbs)
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    refused = set()
    for _ in range(COMMANDS):
        if game.frame.status != "playing" or not game.frame.verbs:
            return
        command = Command.of(player.act(game.frame))
        played = f"`{command}` in turn {game.frame.turn + 1}"
        assert command.verb in game.frame.verbs, f"{played} is not on offer"
        assert (command.verb, command.args) not in refused, f"{played} has just been refused"
        to = reasoner.target(command)
        if to is not None and reasoner.death(to) == 1:
            assert not safe_steps(game, reasoner), f"{played} is certain death"
        try:
            reasoner.learn(game.step(command.verb, *command.args), command)
            refused.clear()
        except Refused:
            refused.add((command.verb, command.args))


def safe_steps(game, reasoner):
    """List the steps that have no risk, and that the engine then lets the player live through."""
    words = [(), *((word,) for word in ("north", "east", "south", "west"))]
    arguments = [*words, *((place,) for place in reasoner.exits(game.frame.at))]
    steps = []
    for command in (Command(verb, args) for verb in game.frame.verbs for args in arguments):
        to = reasoner.target(command)
        if to is None or reasoner.risk(to) != 0:
            continue
        try:
            frame = game.fork().step(command)
        except Refused:
            continue
        if frame.at == to and frame.status != "lost":
            steps.append(command)
    return steps


@pytest.mark.parametrize("name", ["logic", "expert"])
def test_our_agents_neither_crash_nor_choose_certain_death(packs, name):
    for seed, pack in packs.items():
        with showing_the_pack(seed):
            plays_soundly(agent(name), pack, seed)
