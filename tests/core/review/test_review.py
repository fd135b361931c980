"""`wumpus review`, and the functions under it."""

import json

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, EXAMPLES, ROOT, wumpus_here
from toy import staged

from wumpus.core import Command, Game, Log, LogWriter, Reviewer, load_pack, review_log

FROZEN = ROOT / "tests" / "frozen"
STILL = {"migrations": False, "shuffle": False}


def reviewed(pack, *commands, seed=1, number=1):
    game = Game(pack, seed, number=number)
    reviewer = Reviewer.of(game)
    for command in map(Command.of, commands):
        reviewer.judge(command, game.step(command))
    return reviewer.review()


def verdicts(review):
    return [(each.turn, each.to, each.risk, each.verdict) for each in review.judgements]


def logged(folder, *commands):
    game = Game(load_pack("textbook", world=BOOK_WORLD), 1)
    with LogWriter.start(game, folder / "run.log") as log:
        for command in commands:
            game.step(command)
    return log.path


def test_json_has_one_line_for_each_move_and_shot(tmp_path):
    log = logged(tmp_path, "left", "right", "forward", "forward", "again", "shoot", "shoot")
    lines = [json.loads(line) for line in wumpus_here("review", log, "--json").stdout.splitlines()]
    assert [(line["game"], line["turn"], line["verdict"]) for line in lines] == [
        (1, 3, "safe"), (1, 4, "blunder"), (2, 1, "blunder"),
    ]  # fmt: skip
    assert lines[1] == {
        "game": 1, "turn": 4, "command": "forward", "to": [3, 1], "risk": 0.5556,
        "verdict": "blunder",
        "why": "Square [3,1] might have held a pit. The breeze in [2,1] comes from [2,2] or [3,1]. "
        "Square [1,2] was known to be safe.",
        "instead": "left", "turning_point": True,
    }  # fmt: skip
    assert lines[2]["to"] is None
    assert len(wumpus_here("review", log, "--json", "--game", 2).stdout.splitlines()) == 1


def test_the_account_ends_with_the_counts_and_what_decided_the_game(tmp_path):
    said = wumpus_here("review", logged(tmp_path, "forward", "forward", "again")).stdout
    assert said.splitlines()[0] == "Game 1 of Wumpus World: lost (pit)"
    assert "Next time: visit every safe square" in said
    assert said.splitlines()[-2:] == [
        "  2 moves: 1 safe, 0 gambles, 1 blunder.",
        "  Turn 2 decided the game. A blunder: you took a risk, though square [1,2] was known "
        "to be safe. You met a pit in square [3,1].",
    ]


def test_the_function_gives_what_the_reviewer_does_without_a_log(tmp_path):
    [review] = review_log(Log(logged(tmp_path, *BOOK_MOVES)))
    assert review == reviewed(load_pack("textbook", world=BOOK_WORLD), *BOOK_MOVES)
    assert review.status == "won"


def test_a_clean_game_gets_two_lines(tmp_path):
    pack = staged(tmp_path, "yob", player=[1], wumpus=[3])
    review = reviewed(pack, "move 2", "move 1", "move 5", "move 4", "shoot 3")
    assert review.account == (
        "4 moves and 1 shot: 5 safe, 0 gambles, 0 blunders.",
        "Won without a guess.",
    )
    assert (review.guessed, review.turning_point) == (False, None)


def test_a_forced_risk_is_a_fair_gamble(tmp_path):
    review = reviewed(staged(tmp_path, "yob", player=[1], wumpus=[20], pit=[2]), "move 2")
    assert verdicts(review) == [(1, 2, 0.3333, "gamble")]
    assert review.summary == "A fair gamble, at a risk of 1 in 3. You met the pit in room 2."
    assert review.turning_point.turn == 1


def test_certain_death_is_a_blunder_even_with_nothing_safe_left(tmp_path):
    line = "topology.tunnels = [[2], [1, 3], [2, 4], [3]]"
    pack = staged(tmp_path, "yob", line, player=[1], pit=[3], wumpus=[4])
    review = reviewed(pack, "move 2", "move 3")
    assert verdicts(review)[-1] == (2, 3, 1, "blunder")
    assert review.summary.startswith("A blunder: room 3 was known to be deadly.")


def test_a_pit_is_no_risk_with_a_rope_in_hand(tmp_path):
    pack = staged(tmp_path, "hunt", settings=STILL, player=[1], rope=[2], pit=[3], wumpus=[20])
    assert verdicts(reviewed(pack, "move 2", "move 3"))[-1] == (2, 3, 0, "safe")


def test_what_may_step_in_afterwards_is_a_risk(tmp_path):
    chase = "topology.tunnels = [[2], [1, 3], [2]]\nthings.wumpus.stalk.rule = 'wander'"
    chase += "\nthings.wumpus.startled = false\nthings.wumpus.target = false"
    pack = staged(tmp_path, "yob", chase, player=[1], wumpus=[3])
    review = reviewed(pack, "move 2")
    assert (review.status, verdicts(review)) == ("lost", [(1, 2, 0.9999, "gamble")])
    assert review.turning_point.why == (
        "The wumpus was near enough to reach room 2. It was better to play move 1, at no risk."
    )


def test_a_steered_arrow_is_one_shot_and_could_have_flown_on(tmp_path):
    pack = staged(tmp_path, "hunt", settings=STILL, player=[1], wumpus=[3], key=[19], door=[20])
    short = reviewed(pack, "move 2", "fire 1", "steer 3")
    assert verdicts(short)[1:] == [(2, None, 0.5, "blunder")]
    # Had room 3 been empty, the arrow could have gone on round the ring to room 10.
    assert verdicts(reviewed(pack, "move 2", "fire 4", "steer 3"))[1:] == [(2, None, 0, "safe")]


def test_a_gamble_is_told_of_the_sure_shot_that_it_passed_up(tmp_path):
    line = "topology.tunnels = [[2], [1, 3], [2, 4], [3]]"
    review = reviewed(staged(tmp_path, "yob", line, player=[1], wumpus=[3]), "move 2", "shoot 1")
    assert review.judgements[-1].why == (
        "That shot could not kill. The wumpus was known to be in 3, and a shot could not miss."
    )


def test_a_rule_without_claims_leaves_moves_unknown():
    reviews = review_log(Log(FROZEN / "super.log"))
    judgements = [each for review in reviews for each in review.judgements]
    assert {(each.verdict, each.risk) for each in judgements} == {("unknown", None)}
    assert {each.to is None for each in judgements} == {True, False}
    assert all(
        review.guessed and "without a guess" not in review.summary for review in reviews[:-1]
    )


@pytest.mark.parametrize("name", ["hunt", "yob", "bsd", "textbook"])
def test_no_move_called_safe_in_a_released_log_met_what_was_already_there(name):
    log, safe_moves = Log(FROZEN / f"{name}.log"), 0
    for review in review_log(log):
        frames = [record.frame for record in log.records(review.game, debug=True)]
        for judgement in review.judgements:
            if judgement.verdict == "safe" and judgement.to is not None:
                safe_moves += 1
                assert "carried" not in [event.id for event in frames[judgement.turn].events]
                assert frames[judgement.turn].cause != "pit"
    assert safe_moves


def test_real_time_and_missing_games_are_refused(tmp_path):
    assert "real time" in wumpus_here("review", FROZEN / "world3d.log", status=2).stderr
    assert "no game 9" in wumpus_here("review", logged(tmp_path), "--game", 9, status=2).stderr
    assert (
        "not a Wumpus log" in wumpus_here("review", EXAMPLES / "worlds/book.txt", status=2).stderr
    )


def test_a_log_edited_into_nonsense_is_refused(tmp_path):
    log = logged(tmp_path, "left", "shoot")
    text = log.read_text(encoding="utf-8")
    log.write_text(text.replace('{"facing":0}}', '{"facing":[{}]}}'), encoding="utf-8")
    assert "turn 2 of a game does not fit" in wumpus_here("review", log, status=2).stderr


def last_suspect(*commands):
    """Review a cave in which the wumpus is proved to be in 9, beside 4 and 11."""
    pack, walk = load_pack("descent", settings={"level": 2}), (3, 1, 4, 1, 11)
    return reviewed(pack, *(f"move {room}" for room in walk), *commands, seed=573259, number=2)


def test_a_shot_into_the_rock_is_explained():
    review = last_suspect("move 1", "move 4", "move 10", "shoot 9")
    assert review.summary.startswith("A blunder: there is no way from 10 to 9.")
    assert any(line.startswith("Next time: name each room") for line in review.account)


def test_certain_death_is_blamed_on_the_room_that_was_entered():
    assert last_suspect("move 9").summary.startswith("A blunder: room 9 was known to be deadly.")
