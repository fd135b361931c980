"""``text=True``, and the reading of a model's replies."""

import json
import random
import string

import gymnasium
import pytest
from commands import BOOK_MOVES, BOOK_WORLD
from gymnasium.utils.env_checker import check_env
from playing import mod

from wumpus.core import Command, Game, Refused, Reviewer, WumpusError, load_pack
from wumpus.frontends.gym import make_env
from wumpus.play.words.replies import read_reply

PACKS = ["textbook", "hunt", "yob", "bsd", "super", "ti99", "hcmus", "descent"]

pytestmark = pytest.mark.filterwarnings("error")


def read(reply, game):
    (command,) = read_reply(reply, game.level.presentation, game.frame).commands
    return str(command)


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("move 8", "move 8"),
        ("Room 9 may hold a pit, so not move 9.\r\n\r\nMove 8.\r\n  \r\n", "move 8"),
        ("<think>\nshoot 3?\n</think>\n<answer>m8</answer>", "move 8"),
        ("Here:\n```text\nmove 8\n```", "move 8"),
        ("**Final answer:** `move to room 8`", "move 8"),
        ('Command: "8"', "move 8"),
        ("> 8.", "move 8"),
        ("3. move 8", "move 8"),
        ("- Move: 8", "move 8"),
        ("\\[ \\boxed{\\text{move 8}} \\]", "move 8"),
        ("Shoot through rooms 3, 4 and 5!", "shoot 3 4 5"),
        ("shoot 3 -> 4 → 5", "shoot 3 4 5"),
        (json.dumps({"verb": "shoot", "args": [2]}, indent=2), "shoot 2"),
        ('```json\n{"reasoning": "Not move 5.", "action": "shoot 2 3"}\n```', "shoot 2 3"),
        ('{"action": "move", "room": 2}', "move 2"),
        ("shoot 5 is rash</think>move 2", "move 2"),
        ("move 2\n<think>\nshoot 5\n</think>", "move 2"),
        ("Room 2 is safe. <answer>move 2</answer>", "move 2"),
        ("<answer>\nshoot\n2\n</answer>\nGood luck to me.", "shoot 2"),
        ("Room 2 is safe. Final answer: move 2", "move 2"),
        ("Action: move 2\nReason: there is no draught here.", "move 2"),
        ("**move 2**\n\nMove 5 is riskier.", "move 2"),
        ("```\nmove 2\n```\nThat room is safe.", "move 2"),
        ("Nothing is near. The answer is $\\boxed{\\text{move 2}}$.", "move 2"),
        ("No warning here. I'll move to room 2.", "move 2"),
        ("Action: move 5\nFinal answer: shoot 2\nDone.", "shoot 2"),
        ("Room 8 is safe.\n8", "move 8"),
        ("[THINK]shoot 5[/THINK]move 2", "move 2"),
        ("<|channel|>analysis<|message|>shoot 5<|end|><|channel|>final<|message|>m 2", "move 2"),
        ("move 2<|im_end|>", "move 2"),
        ("Let's move to room 2.", "move 2"),
        ("Both are safe.\nI choose: move 2", "move 2"),
        ("**Decision:** move 2", "move 2"),
        ("move 5\nFinal answer: move 2", "move 2"),
        ("Action: move 2\nmove 2", "move 2"),
        ("The wumpus is in\n5\nshoot 5", "shoot 5"),
        ('{"action": "shoot", "path": [2, 3]}', "shoot 2 3"),
        ("Room 2 is safe\nmove 2", "move 2"),
        ("There is no breeze here\n\nmove 2", "move 2"),
        ("- Room 2: safe\n- Room 5: might hold a pit\n\nmove 2", "move 2"),
        ("It would be fatal to shoot 5.\nmove 2", "move 2"),
        ("What would be best?\nmove 2", "move 2"),
        ("I will\nshoot 5", "shoot 5"),
        ("The best thing is to\nmove 2", "move 2"),
        ("Room 5 might be deadly, so my move is:\n\n```\nmove 2\n```", "move 2"),
        ("Since room 5 could hold a pit, I'll try the other:\n**move 2**", "move 2"),
        ("No hazards are near. Moving to room 2:\n\nmove 2", "move 2"),
        ("The safest option would be:\n\n---\nmove 2", "move 2"),
        ("Thought: room 5 may hold a pit\nAction: move 2", "move 2"),
        ("<reason>5 may hold a pit</reason>\n<answer>move 2</answer>", "move 2"),
        ("| 5 | might hold a pit |\n\nmove 2", "move 2"),
        ("### Final Answer\nmove 2", "move 2"),
        ("1. move 5\n2. move 2\nThe second is safe.\nmove 2", "move 2"),
        ("move 5\nWait, there is a breeze.\nmove 2", "move 2"),
        ("<answer>move 5</answer> No, wait. <answer>move 2</answer>", "move 2"),
        ("I must use <answer> tags.\n<answer>move 2</answer>", "move 2"),
        ("<response>move 2</response></s>", "move 2"),
        ("shoot 3-4-5", "shoot 3 4 5"),
    ],
)
def test_a_marked_answer_or_the_last_line_is_read(reply, meant):
    assert read(reply, Game(load_pack("yob"), 1)) == meant


@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n```\n",
        "I will not move 2",
        "move 2\nI hope so.",
        "move 2 or 5",
        "2 is risky",
        "x" * 999,
        "<think>\nshoot 5\n</think>",
        '{"verb": "shoot", "args": [\n2',
        "I shoot into room:\n2",
        "The wumpus must be in room \\boxed{2}",
        "It is time to shoot.\nAnswer: 2",
        "My options:\n1. move 2\n2. shoot 5",
        "shoot 5?",
        "Action: shoot 5\nWait, that is rash.",
        "<answer>move 2</answer>\nshoot 5",
        "**move 2**\nor\n**move 5**\nBoth are safe.",
        "If I smell it, I will shoot 5.",
        "don't move 5, move 2",
        "Let's not move 2.",
        "Options:\nmove 2\nshoot 5",
        "```\nmove 2\nmove 3\nshoot 4\n```",
        "shoot 5 is a bad idea",
        "move -2",
        "<del>shoot 5</del>",
        "<analysis>\nshoot 5\n</analysis>",
        "**shoot 5**\nis what a fool does.",
        "Action: shoot 5\nThat is fatal.",
        "If it stinks,\nI will shoot 5.",
        "<answer>move 2</answer> and <answer>shoot 5</answer>",
        '[{"action": "move 2"}, {"action": "shoot 5"}]',
        'A reply looks like this, for example: {"action": "shoot 5"}',
        "I must not say <answer>shoot 5</answer>",
        "move 2\n\nYou are in room 2. It stinks.\n\nshoot 5",
    ],
)
def test_an_unreadable_reply_is_corrected_and_counts_toward_the_limit(reply):
    env = make_env("yob", text=True, max_episode_steps=2)
    env.reset(seed=1)
    before = env.unwrapped.frame
    text, reward, ended, cut_short, info = env.step(reply)
    assert (reward, ended, cut_short, info["unreadable"]) == (-1, False, False, True)
    assert "alone on the last line" in text
    assert len(text) < 250
    assert env.unwrapped.frame is before
    assert env.step(reply)[3]


LEADS = [
    "It would be fatal to", "It would be fatal to:", "I must not", "I won\u2019t", "Never",
    "Only a fool would", "Don't under any circumstances", "It kills me to", "A coward will",
    "It would be fatal, here and now, to", "It would be\nfatal for me\nto", "## Moves to avoid",
    "The worst move is:", "My last command was", "For example:", "e.g.", "One option:", "<example>",
    "If I smell it, I will", "I move first, and then", "Room 2 is safer than to", "I can either...",
    "- I should not", "Room 2 is safe. What kills me:", "It is not safe to", "There is no need to",
    "It is no longer safe to", "It is hardly the time to", "I will regret it should I",
    "It is too early now to", "The move that loses:", "Here it kills me to", "Do NOT:",
]  # fmt: skip


@pytest.mark.parametrize(
    "form", ["\n{}", "\r\n\r\n{}.", "\n```text\n{}\n```", "\n**{}**\nSo be it.", "\n- {}"]
)
def test_a_command_that_ends_a_sentence_is_not_played_unless_that_chooses_it(form):
    game = Game(load_pack("yob"), 1)
    assert read("So I will" + form.format("shoot 5"), game) == "shoot 5"
    for lead in LEADS:
        with pytest.raises(Refused, match="the sentence before it"):
            read(lead + form.format("shoot 5"), game)


@pytest.mark.parametrize(
    "reply",
    [
        "<think>\nA reckless option would be\nshoot 5",
        "<answer>move 2",
        "[THINK]Perhaps\nshoot 5",
        "◁think▷Perhaps\nshoot 5",
        "<|channel|>analysis<|message|>Perhaps\nshoot 5",
    ],
)
def test_a_reply_that_is_cut_off_plays_nothing_and_is_counted_apart(reply):
    env = make_env("yob", text=True)
    env.reset(seed=1)
    before = env.unwrapped.frame
    text, *_, info = env.step(reply)
    assert (info["cut_off"], info["unreadable"], "cut off" in text) == (True, False, True)
    assert env.unwrapped.frame is before


@pytest.mark.parametrize("reply", ["hint", "again", "forfeit", "seed", "exit", "reset", "move 99"])
def test_what_an_agent_may_not_do_is_refused_but_readable(reply):
    env = make_env("yob", text=True)
    env.reset(seed=1)
    before = env.unwrapped.frame
    *_, info = env.step(reply)
    assert (bool(info["refused"]), info["unreadable"]) == (True, False)
    assert env.unwrapped.frame is before


def test_the_books_game_by_text_is_judged_as_a_review_does():
    env = gymnasium.make("wumpus/Textbook-v1", world=BOOK_WORLD, text=True)
    opening, _ = env.reset(seed=0)
    assert opening.index("A breeze means a pit") < opening.index("You are at [1,1]")
    assert "hint" not in opening
    game = Game(env.unwrapped.pack, 0)
    reviewer = Reviewer(game.level, game.frame)
    answers = [env.step(f"Let me think.\n{verb}") for verb in BOOK_MOVES]
    judged = [reviewer.judge(Command(verb), game.step(verb)) for verb in BOOK_MOVES]
    assert [answer[4].get("verdict") for answer in answers] == [j and j.verdict for j in judged]
    assert {"safe", "blunder"} <= {answer[4].get("verdict") for answer in answers}
    assert "You feel a breeze." in answers[0][0]
    assert "You won!" in answers[-1][0]
    assert (sum(answer[1] for answer in answers), answers[-1][2]) == (988, True)


def test_map_and_help_are_answered_and_cost_a_step():
    env = make_env("yob", text=True)
    env.reset(seed=1)
    for word, part in (("map", "not visited"), ("help", "How to play"), ("look", "You are in")):
        text, reward, *_, info = env.step(word)
        assert (part in text, reward, info) == (True, -1, {})


def test_a_packs_own_letters_are_kept(tmp_path):
    env = make_env("yob", mods=[mod(tmp_path, 'text.intro = "洞窟 Möbius"')], text=True)
    text, _ = env.reset()
    assert "洞窟 Möbius" in text
    assert text in env.observation_space


def test_what_text_cannot_be_is_refused():
    with pytest.raises(WumpusError, match="real time"):
        make_env("world3d", text=True)
    with pytest.raises(ValueError, match="Leave out memory"):
        make_env("yob", text=True, memory=True)
    env = make_env("yob", text=True)
    env.reset()
    with pytest.raises(TypeError, match="an action is a string"):
        env.step(0)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_vector_plays_by_text(workers):
    envs = gymnasium.make_vec("wumpus/Textbook-v1", 2, text=True, workers=workers)
    envs.reset(seed=0)
    texts, *_, infos = envs.step(["left", "dance"])
    assert ("facing north" in texts[0], infos["unreadable"].tolist()) == (True, [False, True])
    envs.close()


WORDS = """move shoot fire steer go use forward grab climb map look help hint again exit back
m s f n north to room rooms and -1 0 1 2 8 20 1,2 [2,1] (1 3.5 1e9 ٣ ² ½"""
PIECES = [
    *WORDS.split(),
    *["Command:", "**", "```", "<b>", "\\boxed{", "}", "{verb}", "%s", "-", ">", ".", "?", "'"],
    *["\n", "\r\n", "\u2028", "\t", "\0", "\x1b[2J", "\ud800", "İ", "💥", "9" * 60, "9" * 5000],
]  # fmt: skip


@pytest.mark.parametrize("pack", PACKS)
def test_no_reply_at_all_breaks_a_game(pack):
    env, dice = make_env(pack, text=True), random.Random(pack)
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=0)
    outcomes = set()
    for _ in range(400):
        before = env.unwrapped.frame
        verb = dice.choice(before.verbs)
        sensible = [verb, str(dice.choice(before.exits or ["north"]))][: dice.randint(1, 2)]
        noise = dice.choices([*PIECES, *string.punctuation[::6]], k=dice.randint(0, 4))
        words = dice.choice([noise, sensible, sensible + noise, noise + sensible])
        text, reward, ended, cut_short, info = env.step(dice.choice([" ", " ", ""]).join(words))
        assert text in env.observation_space
        if env.unwrapped.frame is before:
            assert (reward, ended) == (-1, False)
        else:
            assert "refused" not in info
            assert env.unwrapped.frame.turn > before.turn
        outcomes.add(info.get("unreadable", env.unwrapped.frame is before or "played"))
        if ended or cut_short:
            env.reset()
    assert outcomes >= {True, False, "played"}


def test_whatever_comes_before_its_reasons_the_last_line_decides():
    game, dice = Game(load_pack("hunt"), 1), random.Random(0)
    for _ in range(500):
        noise = " ".join(dice.choices(PIECES, k=dice.randint(0, 12)))
        assert read(f"Well.\n{noise}\nIt stinks.\nshoot 3 4", game) == "shoot 3 4"


@pytest.mark.parametrize("piece", ["<a", "*", " ", "\n", "next ", "1", "```\n"])
def test_a_huge_reply_is_refused(piece):
    with pytest.raises(Refused):
        read(piece * 200_000, Game(load_pack("yob"), 1))


def test_gymnasiums_async_vector_gives_real_text():
    kinds = [gymnasium.make_vec("wumpus/Yob-v1", 2, mode, text=True) for mode in ("async", "sync")]
    answers = [(envs.reset(seed=0)[0], envs.step(("look", "map"))[0]) for envs in kinds]
    kinds[0].close()
    assert answers[0] == answers[1]
    assert "You are in" in answers[0][1][0]
