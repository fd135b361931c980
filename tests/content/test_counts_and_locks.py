"""The minefield and the dungeon, from end to end: agents, reviews, environments and frontends."""

import json

import pytest
from commands import EXAMPLES, wumpus_here
from playing import agent, play_out
from toy import told
from visiting import Visitor

from wumpus.core import Command, Game, Reviewer, load_pack
from wumpus.frontends.web.builder.packs import gather

MINEFIELD = EXAMPLES / "packs" / "minefield"
DUNGEON = EXAMPLES / "packs" / "dungeon"
TO_TWO_MINES = ["go east", "go east", "go north", "go north"]
"""With seed 3."""
NO_PITS = "things.pit = false\nrules.winnable = false"
TO_THE_DOOR = ["go north", "go north", "go east", "go east", "go north"]


@pytest.fixture
def no_pits(tmp_path):
    (tmp_path / "open").mkdir()
    text = f"extends = '../dungeon'\nsettings.fair.default = false\n{NO_PITS}"
    (tmp_path / "dungeon").mkdir()
    (tmp_path / "dungeon" / "pack.toml").write_bytes((DUNGEON / "pack.toml").read_bytes())
    (tmp_path / "open" / "pack.toml").write_text(text)
    return tmp_path / "open"


@pytest.mark.parametrize("name", ["logic", "expert"])
@pytest.mark.parametrize(("folder", "locks"), [(MINEFIELD, 0), (DUNGEON, 3)])
def test_both_agents_win_a_fair_deal_with_no_guess(name, folder, locks):
    pack = load_pack(folder, settings={"fair": True})
    commands, frames = play_out(agent(name), pack)
    assert frames[-1].status == "won"
    opened = {frame.at for frame in frames if "unlocked" in told(frame)}
    assert len(opened) == locks
    reviewer = Reviewer(pack.levels[1], frames[0])
    for command, frame in zip(commands, frames[1:], strict=True):
        judgement = reviewer.judge(command, frame)
        assert judgement is None or judgement.verdict == "safe"


def test_a_step_onto_a_mine_that_the_counts_had_found_is_a_blunder():
    for seed in range(50):
        game = Game(load_pack(MINEFIELD), seed)
        reviewer, advisor = Reviewer.of(game), game.level.advisor()
        advisor.learn(game.frame)
        while (advice := advisor.advise()) and advice.leads_on:
            for step in (Command("go", (way,)) for way in ("north", "east", "south", "west")):
                to = advisor.reasoner.target(step)
                if to and advisor.reasoner.chance("mine", to) == 1:
                    judgement = reviewer.judge(step, game.step(step))
                    assert (game.frame.status, judgement.verdict) == ("lost", "blunder")
                    return
            reviewer.judge(advice.command, game.step(advice.command))
            advisor.learn(game.frame, advice.command)
    pytest.fail("no mine was ever found")


def at_the_terminal(folder, lines, *options):
    typed = "".join(f"{line}\n" for line in lines)
    return wumpus_here("run", folder, "--seed", 3, "--no-log", *options, typed=typed).stdout


def on_the_page(tmp_path, folder, name, lines):
    visitor = Visitor(tmp_path, packs=gather([str(folder)]))
    visitor.ask("open", f"?pack={name}&seed=3")
    for line in lines:
        visitor.ask("typed", line)
    return visitor


def in_words(folder, lines):
    env = pytest.importorskip("wumpus.frontends.gym").make_env(folder, text=True)
    env.reset(seed=3)
    return [env.step(line)[0] for line in lines][-1]


def test_every_frontend_tells_a_count(tmp_path):
    game = Game(load_pack(MINEFIELD), 3)
    mines = [at for at, known in game.reveal().places.items() if "mine" in known.things]
    assert sum(max(abs(x - 3), abs(y - 3)) == 1 for x, y in mines) == 2
    said = "Mines around you: 2."
    terminal = at_the_terminal(MINEFIELD, TO_TWO_MINES)
    assert said in terminal
    assert "@2" in terminal
    assert said in on_the_page(tmp_path, MINEFIELD, "minefield", TO_TWO_MINES).said
    lines = [json.dumps({"verb": "go", "args": [line.split()[1]]}) for line in TO_TWO_MINES]
    last = at_the_terminal(MINEFIELD, lines, "--frontend", "jsonl").splitlines()[-1]
    assert json.loads(last)["readings"] == {"ticking": 2}
    assert said in in_words(MINEFIELD, TO_TWO_MINES)


def test_every_frontend_tells_of_a_lock(tmp_path, no_pits):
    said = "The door in [3,4] is locked."
    assert said in at_the_terminal(no_pits, TO_THE_DOOR)
    assert said in on_the_page(tmp_path, no_pits, "open", TO_THE_DOOR).said
    assert said in in_words(no_pits, TO_THE_DOOR)
