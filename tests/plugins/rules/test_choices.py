"""A verb whose argument is one of several words, in the engine and in each frontend."""

import pytest
from commands import jsonl, wumpus_here
from toy import write

from wumpus.core import Command, Game, InputError, Knowledge, Refused, load_pack
from wumpus.frontends.gym import make_env
from wumpus.play.presenter.command_builder import CommandBuilder

SHOP = """
stats = { coins = 5, health = 90 }
things.stall = { at = [[1, 1]] }
[verbs.buy]
rule = "use"
at = "stall"
text = "You buy one {choice}."
choices.arrow = { spends = { coins = 2 }, gives = { arrows = 1 } }
choices.salve = { spends = { coins = 3 }, gives = { health = 25 }, up_to = { health = 100 } }
"""


@pytest.fixture
def shop(tmp_path):
    return write(tmp_path, SHOP)


def test_a_choice_spends_and_gives_up_to_a_limit(shop):
    game = Game(load_pack("textbook", [shop], settings={"pit_chance": 0}), 1)
    frame = game.step("buy salve")
    assert (frame.stats["coins"], frame.stats["health"]) == (2, 100)
    assert frame.events[0].text == "You buy one salve."
    with pytest.raises(Refused, match="that takes 3 coins, and you have 2"):
        game.step("buy salve")
    with pytest.raises(Refused, match=r"the form is: buy arrow\|salve"):
        game.step("buy")
    game.step("forward")
    with pytest.raises(Refused, match="there is no stall here"):
        game.step("buy arrow")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ('{ "two words" = {} }', "cannot be typed"),
        ("{ rope = {}, Rope = {} }", "given twice"),
        ("{ rope.spends.arrows = -1 }", "below 0"),
        ('{ rope.at = "pti" }', "no thing 'pti'"),
        ("{ rope.spend.arrows = 1 }", "Did you mean 'spends'"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_line(tmp_path, choices, message):
    with pytest.raises(InputError, match=f"toy.toml:2: .*{message}"):
        load_pack("textbook", [write(tmp_path, f"[verbs.use]\nchoices = {choices}")])


def test_a_script_is_given_the_word(tmp_path):
    write(tmp_path, 'function act(args) world.tell("said", args[1]) end', "say.lua")
    mod = (
        '[verbs.say]\nrule = "script"\nfile = "say.lua"\nparams = [{ name = "w", words = ["Hi"] }]'
    )
    assert Game(load_pack("yob", [write(tmp_path, mod)])).step("say hi").events[0].text == "Hi"


def test_the_terminal_asks_and_takes_the_start_of_a_word(shop):
    typed = "buy\ns\nbuy rope\narr\n"
    said = wumpus_here("run", "textbook", "--mod", shop, "--frontend", "text", typed=typed).stdout
    assert said.count("Buy: which item? (arrow, salve)") == 2
    assert "must be arrow or salve" in said
    assert said.index("You buy one salve.") < said.index("You buy one arrow.")


def test_the_protocol_takes_a_word(shop):
    assert jsonl("textbook", "--mod", shop, commands=["buy arrow"])[-1]["stats"]["arrows"] == 2


def test_the_window_offers_the_words_by_number(shop):
    game, sent = Game(load_pack("textbook", [shop])), []
    builder = CommandBuilder(game.level.presentation, Knowledge([game.frame]), sent.append)
    builder.begin(Command("buy"))
    assert builder.choices() == ["arrow", "salve"]
    for character in "9x2":
        builder.type(character)
    assert sent == [Command("buy", ("salve",))]


def test_each_word_is_an_action(shop):
    env = make_env("textbook", mods=[shop])
    env.reset(seed=1)
    assert env.action_space.n == 8
    env.step(6)
    assert env.unwrapped.frame.stats["arrows"] == 2
