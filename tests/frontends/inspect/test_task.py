"""The task for Inspect, played by its mock model."""

import json
import math
import random
import re
import socket
from pathlib import Path

import inspect_ai
import pytest
from commands import GAS, ROOT, wumpus
from inspect_ai.agent import react
from inspect_ai.model import ChatMessageUser, ModelOutput, ModelUsage, get_model
from inspect_ai.solver import solver, system_message
from playing import agent

from wumpus.core import (
    Command,
    Game,
    Log,
    Refused,
    deductions_of,
    either,
    load_pack,
    play_safely,
    review_log,
    verify,
)
from wumpus.frontends.inspect.baselines import play_baseline
from wumpus.frontends.inspect.measures import share
from wumpus.frontends.inspect.suites import DEFAULT, GAMES, SUITES
from wumpus.frontends.inspect.task import deduction


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    """Run the task by its name, with a function from the messages so far to the next reply."""
    looked_up = []

    def no_network(host, *args, **kwargs):
        looked_up.append(host)
        raise OSError("the tests reach no network")

    monkeypatch.setattr(socket, "getaddrinfo", no_network)
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def run(reply, task_args, **options):
        def outputs(messages, *_):
            output = reply(messages)
            if isinstance(output, str):
                output = ModelOutput.from_content("mockllm", output)
            # Without a usage, the mock would download a tokenizer to count one.
            output.usage = ModelUsage(input_tokens=9, output_tokens=1, total_tokens=10)
            return output

        model = get_model("mockllm/model", custom_outputs=outputs, memoize=False)
        options |= {"task_args": task_args, "display": "none", "ctl_server": False}
        (log,) = inspect_ai.eval("wumpus/deduction", model=model, **options)
        assert (log.status, looked_up) == ("success", []), log.error
        figures = {s.name: {k: m.value for k, m in s.metrics.items()} for s in log.results.scores}
        return log, figures

    return run


def commands_of_logic(suite, number):
    game, player, commands = SUITES[suite].deal(number), agent("logic"), []
    player.study(game.level.claims)
    player.begin(game.level.presentation.verbs)
    while game.frame.status == "playing":
        commands.append(Command.of(player.act(game.frame)))
        game.step(commands[-1])
    return commands


@pytest.mark.parametrize("suite", ["grid-v2", "strange-v2", "strange-v1", "hard-v1"])
def test_a_model_that_reasons_wins_and_leaves_a_log(evaluate, tmp_path, suite):
    replies = ["Hm.", *(f"My reason.\n**{each}**" for each in commands_of_logic(suite, 1))]
    log, figures = evaluate(lambda seen: replies[len(seen) // 2], {"suite": suite, "games": 1})
    assert figures.keys() == {"model", "random", "reflex", "logic", "expert", "endings"}
    assert next(iter(figures["model"])) == "clean_wins"
    wanted = {"wins": 1, "clean_wins": 1, "safe": 1, "blunders": 0, "unreadable": 1 / len(replies)}
    assert {key: figures["model"][key] for key in wanted} == wanted
    assert figures["model"]["low_wins"] == pytest.approx(0.2065, abs=1e-4)
    path = Path(log.samples[0].scores["model"].metadata["log"])
    assert path.is_relative_to(tmp_path / "logs")
    assert (verify(Log(path)).turns, verify(Log(path)).difference) == (len(replies) - 1, "")
    assert "Why: My reason." in wumpus("replay", path, "--frontend", "headless").stdout


def test_a_rash_model_is_counted_as_the_review_of_its_logs(evaluate):
    def first_tunnel(messages):
        ways = re.findall(r"Tunnels lead to (\d+)", "".join(each.text for each in messages))
        return ways[-1] if ways else "forward"

    log, figures = evaluate(first_tunnel, {"games": 2}, message_limit=21)
    logs = [Log(sample.scores["model"].metadata["log"]) for sample in log.samples]
    verdicts = [j.verdict for each in logs for j in review_log(each)[0].judgements]
    assert len(logs) == 2 * len(DEFAULT)
    assert 0 < figures["model"]["safe"] == verdicts.count("safe") / len(verdicts) < 1
    assert 0 < figures["model"]["blunders"] == verdicts.count("blunder") / len(verdicts)
    assert (figures["model"]["wins"], figures["logic"]["hard-v2_wins"]) == (0, 1)
    endings = figures["endings"]
    statuses = [review_log(each)[0].status for each in logs]
    assert endings["lost"] == statuses.count("lost") / len(logs) > 0
    assert endings["lost"] + endings["interrupted"] == pytest.approx(1)
    assert 0 < endings["progress"] < 1
    assert figures["random"]["wins"] < figures["expert"]["wins"]


def test_a_model_that_never_makes_sense_stops_at_the_limit(evaluate):
    log, figures = evaluate(lambda _: "Nice cave.", {"suite": "easy-v1", "games": 1}, epochs=2)
    assert [s.scores["model"].value["replies"] for s in log.samples] == [30, 30]
    assert (figures["model"]["unreadable"], math.isnan(figures["model"]["safe"])) == (1, True)
    assert (figures["endings"]["out_of_replies"], figures["endings"]["progress"]) == (1, 0)


def test_a_reply_that_was_cut_off_plays_nothing_and_is_counted_apart(evaluate):
    room = SUITES["easy-v2"].deal(1).frame.exits[0]

    def rambling(messages):
        if len(messages) == 1:
            return f"<think>\nA reckless option would be\nshoot {room}"
        return ModelOutput.from_content("mockllm", f"Or else\nshoot {room}", "max_tokens")

    log, figures = evaluate(rambling, {"suite": "easy-v2", "games": 1, "replies": 3})
    counts = log.samples[0].scores["model"].value
    assert [counts[key] for key in ("replies", "cut_off", "unreadable", "moves")] == [3, 3, 0, 0]
    assert figures["model"]["cut_off"] == 1


@solver
def second_thoughts():
    """A scaffold that throws the model's first answer away."""

    async def solve(state, generate):
        state = await generate(state)
        state.messages.append(ChatMessageUser(content="Are you sure?"))
        return await generate(state)

    return solve


@pytest.mark.parametrize("scaffold", ["reply", "prompt", "agent"])
def test_a_solver_of_ones_own_gives_each_reply(evaluate, scaffold):
    commands, asked = iter(commands_of_logic("easy-v2", 1)), []

    def reply(messages):
        asked.append([message.role for message in messages])
        if scaffold == "agent":
            return ModelOutput.for_tool_call("mockllm", "submit", {"answer": str(next(commands))})
        is_first_thought = scaffold == "reply" and messages[-1].text != "Are you sure?"
        return "shoot 1" if is_first_thought else str(next(commands))

    solvers = {
        "reply": [system_message("Be careful."), second_thoughts()],
        "prompt": system_message("Be careful."),
        "agent": react(),
    }
    _, figures = evaluate(reply, {"suite": "easy-v2", "games": 1}, solver=solvers[scaffold])
    assert figures["model"]["clean_wins"] == 1
    assert {roles.count("system") for roles in asked} == {1}


def test_a_researcher_brings_a_pack_a_mod_and_a_seed(evaluate):
    arguments = {"pack": "yob", "mod": str(GAS), "seed": 9, "games": 2, "replies": 2}
    log, figures = evaluate(lambda _: "look", arguments | {"settings": {"cave": "mobius"}})
    assert [sample.id for sample in log.samples] == ["yob+gas@9-1", "yob+gas@9-2"]
    pack = load_pack("yob", mods=[GAS], settings={"fair": True, "cave": "mobius"})
    for number, sample in enumerate(log.samples, 1):
        game = Game(pack, 9, number=number)
        assert f"You are in room {game.frame.at}." in sample.input
        assert f"from 2 to {either(map(str, game.reveal().places[2].exits))};" in sample.input
        assert "gas" in sample.input
    assert figures["logic"]["safe"] == 1


def test_a_changed_suite_does_not_pass_for_the_released_one():
    samples = deduction(suite="cave-v2", seed=7, games=1).dataset
    assert samples[0].id == "cave-v2@7-1"
    assert samples[0].input != deduction(suite="cave-v2", games=1).dataset[0].input


def test_wrong_arguments_are_named():
    with pytest.raises(ValueError, match="Did you mean 'easy-v"):
        deduction(suite="easy")
    with pytest.raises(ValueError, match="games is 0"):
        deduction(games=0)
    with pytest.raises(ValueError, match="not both"):
        deduction(pack="yob", suite="easy-v2")
    with pytest.raises(ValueError, match="real time"):
        deduction(pack="world3d")


def prompt(suite):
    return deduction(suite=suite, games=1).dataset[0].input


def test_a_prompt_says_what_is_true_of_its_suite_and_nothing_else():
    assert "no safe way" not in prompt("grid-v1") + prompt("grid-v2")
    assert "things move" not in prompt("hard-v1")
    for name in (name for name in SUITES if not name.startswith("grid")):
        game, said = SUITES[name].deal(1), prompt(name)
        assert f"There are {len(game.reveal().places)} " in said
        here, there = game.frame.at, game.frame.exits[0]
        try:
            game.step(game.frame.verbs[1], there, here, there)
        except Refused as refusal:
            assert ("cannot turn straight back" in said) == (refusal.code == "too-crooked")
        else:
            assert "cannot turn straight back" not in said
    assert "no guess" not in deduction(pack="ti99", games=1).dataset[0].input


@pytest.mark.parametrize("name", [name for name in DEFAULT if not SUITES[name].twin_of])
def test_a_suite_needs_its_idea_and_a_reflex_does_not_pass(name):
    suite = SUITES[name]
    for game in map(suite.deal, range(1, 4)):
        ideas = deductions_of(game.level, play_safely(game)).ideas
        assert suite.idea in [idea.id for idea in ideas]
    for floor in ("reflex", "random"):
        games = [play_baseline(floor, suite, number) for number in range(1, GAMES + 1)]
        assert sum(game.won_cleanly for game in games) <= 0.05 * GAMES


@pytest.mark.parametrize("suite", [name for name in SUITES if not SUITES[name].twin_of])
def test_every_game_can_be_won_without_a_guess_in_two_thirds_of_the_replies(suite):
    for tally in (play_baseline("logic", SUITES[suite], number) for number in range(1, GAMES + 1)):
        assert (tally.won_cleanly, tally.safe) == (1, tally.moves)
        assert tally.replies <= SUITES[suite].replies * 2 / 3


def test_a_lucky_win_is_not_a_clean_one():
    tallies = [play_baseline("random", SUITES["cave-v1"], number) for number in range(1, GAMES + 1)]
    assert sum(tally.won for tally in tallies) > sum(tally.won_cleanly for tally in tallies) == 0
    assert play_baseline("random", SUITES["cave-v1"], 1) == tallies[0]


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_the_suites_deal_what_was_released(version):
    frozen = json.loads((ROOT / f"tests/frozen/suites-{version}.json").read_text(encoding="utf-8"))

    def dealt(suite, number):
        game = SUITES[suite].deal(number)
        frame = json.loads(
            Game(game.pack, game.seed, number=game.start.game, debug=True).frame.to_json()
        )
        return {key: frame.get(key) for key in ("at", "exits", "things")}

    names = [name for name in SUITES if name.endswith(version)]
    assert {name: [dealt(name, n) for n in (1, 2, GAMES)] for name in names} == frozen


@pytest.mark.parametrize("suite", ["strange-v1", "strange-v2"])
def test_the_strange_suite_uses_no_word_of_the_game(evaluate, suite):
    dice = random.Random(0)

    def wander(messages):
        ways = re.findall(r"Tunnels lead to (\d+)", "".join(each.text for each in messages))
        go, shoot = SUITES[suite].deal(1).frame.verbs
        return dice.choice(
            ["map", *[f"{go} {ways[-1]}"] * 4, f"{shoot} {ways[-1]}", f"{go} 0", "help"]
        )

    log, _ = evaluate(wander, {"suite": suite, "games": 3, "replies": 15})
    told = " ".join(message.text for sample in log.samples for message in sample.messages).lower()
    assert re.findall(r"wumpus|\bpits?\b|\bbats?\b|stench|breeze|flutter|arrow", told) == []


def test_plain_and_made_up_names_are_paired_word_for_word(evaluate):
    commands = commands_of_logic("cave-v2", 1)

    def by_heart(messages):
        """Play the first deal well, but give up on the last command if the names are strange."""
        turn = len(messages) // 2
        forgets = "wumpus" not in messages[0].text and turn == len(commands) - 1
        return "shoot 0" if forgets or turn >= len(commands) else str(commands[turn])

    arguments = {"suite": ["cave-v2", "strange-v2"], "games": 1, "replies": len(commands)}
    log, figures = evaluate(by_heart, arguments)
    plain, strange = (
        re.findall(r"\w+", " ".join(message.text for message in sample.messages[:-2]).lower())
        for sample in log.samples
    )
    changed = {one for one, other in zip(plain, strange, strict=True) if one != other}
    assert {word.rstrip("s") for word in changed} == {
        "wumpu", "pit", "bat", "arrow", "stench", "breeze", "flutter",
    }  # fmt: skip
    model, changed = figures["model"], f"v2+{len(commands)}-replies"
    assert (model[f"cave-{changed}_clean_wins"], model[f"strange-{changed}_clean_wins"]) == (1, 0)
    assert model["low_name_drop"] < 0 < model["name_drop"] == 1


def test_an_interval_counts_games_and_not_their_moves():
    # Wilson's interval for 8 of 20, as tables give it.
    assert share([(1, 1)] * 8 + [(0, 1)] * 12) == pytest.approx((0.4, 0.2188, 0.6134), abs=1e-4)
    assert share([(50, 50)] * 8 + [(0, 50)] * 12) == pytest.approx((0.4, 0.2188, 0.6134), abs=1e-4)
    assert share([(50, 50)] * 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)
