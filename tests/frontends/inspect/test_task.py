"""The task for Inspect, played by its mock model."""

import json
import math
import random
import re
import socket
from pathlib import Path

import inspect_ai
import pytest
from commands import ROOT, wumpus
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from playing import agent

from wumpus.core import Command, Game, Log, review_log, verify
from wumpus.frontends.inspect.baselines import play_baseline
from wumpus.frontends.inspect.measures import share
from wumpus.frontends.inspect.suites import GAMES, SUITES, deal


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
            output = ModelOutput.from_content("mockllm", reply(messages))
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
    game, player, commands = deal(suite, number), agent("logic"), []
    player.study(game.level.claims)
    player.begin(game.level.presentation.verbs)
    while game.frame.status == "playing":
        commands.append(Command.of(player.act(game.frame)))
        game.step(commands[-1])
    return commands


@pytest.mark.parametrize("suite", ["grid-v1", "strange-v1", "hard-v1"])
def test_a_model_that_reasons_wins_and_leaves_a_log(evaluate, tmp_path, suite):
    replies = ["Hm.", *(f"My reason.\n**{each}**" for each in commands_of_logic(suite, 1))]
    log, figures = evaluate(lambda seen: replies[len(seen) // 2], {"suite": suite, "games": 1})
    assert figures.keys() == {"model", "random", "logic", "expert"}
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
    assert len(logs) == 2 * len(SUITES)
    assert 0 < figures["model"]["safe"] == verdicts.count("safe") / len(verdicts) < 1
    assert 0 < figures["model"]["blunders"] == verdicts.count("blunder") / len(verdicts)
    assert (figures["model"]["wins"], figures["logic"]["hard-v1_wins"]) == (0, 1)
    assert figures["random"]["wins"] < figures["expert"]["wins"]


def test_a_model_that_never_makes_sense_stops_at_the_limit(evaluate):
    log, figures = evaluate(lambda _: "Nice cave.", {"suite": "easy-v1", "games": 1}, epochs=2)
    assert [s.scores["model"].value["replies"] for s in log.samples] == [30, 30]
    assert (figures["model"]["unreadable"], math.isnan(figures["model"]["safe"])) == (1, True)


def test_wrong_arguments_are_named():
    from wumpus.frontends.inspect.task import deduction

    with pytest.raises(ValueError, match="Did you mean 'easy-v1'"):
        deduction(suite="easy")
    with pytest.raises(ValueError, match="games is 0"):
        deduction(games=0)


@pytest.mark.parametrize("suite", SUITES)
def test_every_game_can_be_won_without_a_guess_in_two_thirds_of_the_replies(suite):
    for tally in (play_baseline("logic", suite, number) for number in range(1, GAMES + 1)):
        assert (tally.won_cleanly, tally.safe) == (1, tally.moves)
        assert tally.replies <= SUITES[suite].replies * 2 / 3


def test_a_lucky_win_is_not_a_clean_one():
    tallies = [play_baseline("random", "cave-v1", number) for number in range(1, GAMES + 1)]
    assert sum(tally.won for tally in tallies) > sum(tally.won_cleanly for tally in tallies) == 0
    assert play_baseline("random", "cave-v1", 1) == tallies[0]


def test_the_suites_deal_what_was_released():
    frozen = json.loads((ROOT / "tests/frozen/suites-v1.json").read_text(encoding="utf-8"))

    def dealt(suite, number):
        game = deal(suite, number)
        frame = json.loads(Game(game.pack, game.seed, number=number, debug=True).frame.to_json())
        return {key: frame.get(key) for key in ("at", "exits", "things")}

    assert {name: [dealt(name, n) for n in (1, 2, GAMES)] for name in SUITES} == frozen


def test_the_strange_suite_uses_no_word_of_the_game(evaluate):
    dice = random.Random(0)

    def wander(messages):
        ways = re.findall(r"Tunnels lead to (\d+)", "".join(each.text for each in messages))
        return dice.choice(["map", f"enter {ways[-1]}", f"throw {ways[-1]}", "enter 0", "help"])

    log, _ = evaluate(wander, {"suite": "strange-v1", "games": 4})
    told = " ".join(message.text for sample in log.samples for message in sample.messages).lower()
    assert re.findall(r"wumpus|\bpits?\b|\bbats?\b|stench|breeze|flutter|arrow", told) == []


def test_an_interval_counts_games_and_not_their_moves():
    # Wilson's interval for 8 of 20, as tables give it.
    assert share([(1, 1)] * 8 + [(0, 1)] * 12) == pytest.approx((0.4, 0.2188, 0.6134), abs=1e-4)
    assert share([(50, 50)] * 8 + [(0, 50)] * 12) == pytest.approx((0.4, 0.2188, 0.6134), abs=1e-4)
    assert share([(50, 50)] * 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)
