"""What a review says of a lost game: what lost it, the turning point, and what to play instead."""

import random

import pytest
from toy import staged, write

from wumpus.core import Command, Game, Reviewer, load_pack, play_safely

GOOSE = """
topology = { rule = "grid", width = 7, height = 1 }
rules.sight = { within = 3 }
verbs.go = {}
things.player = { at = [[3, 1]] }
things.egg = { at = [[1, 1]], goal = { wins = true } }
things.goose = { at = [[5, 1]], hazard = { rule = "harm" }, pursue = { speed = 1 } }
"""
PRIZE_IN_THORNS = """
topology = { rule = "grid", width = 4, height = 1 }
health = "life"
stats.life = 9
rules = { sight = { within = 3 }, rich = { rule = "ends", has.gem = 1 } }
verbs = { go = {}, grab = { rule = "signal", signal = "grab" } }
things.player = { at = [[1, 1]] }
things.gem = { at = [[2, 1]], item.on = "grab" }
things.thorn = { at = [[2, 1], [3, 1]], hazard = { rule = "harm", amount = 1 } }
things.chasm = { at = [[4, 1]], hazard = { rule = "harm" } }
"""
GOLD_BESIDE_A_PIT = "size 4\nwumpus 4 4\ngold 2 1\npit 3 1\n"


def play(pack, typed, seed=1):
    """Play commands that are parted by semicolons. A bare number is a move."""
    game = Game(pack, seed)
    reviewer = Reviewer.of(game)
    for text in typed.split(";"):
        command = Command.of(f"move {text}" if text.isdigit() else text)
        reviewer.judge(command, game.step(command))
    return reviewer


def descent(level):
    return load_pack("descent", settings={"level": level})


def textbook(folder, world):
    return load_pack("textbook", world=write(folder, world, "world.txt"))


def decided(review):
    turning = review.turning_point
    assert [each for each in review.judgements if each.turning_point] == [turning]
    assert review.back_to == turning.turn - 1
    return turning.turn, turning.verdict, turning.instead


def test_feeding_the_last_arrow_to_known_termites_is_a_blunder():
    typed = "8;10;4;10;16;1;6;1;12;15;6;1;14;13;14;1;16;10;4;5;shoot 7;7;13;14;2"
    review = play(descent(11), typed, seed=2).review()
    assert decided(review) == (25, "blunder", "shoot 13 11")
    assert "termites, who would take the last of your arrows" in review.summary


def test_a_guess_is_a_blunder_where_one_arrow_crosses_both_suspects():
    typed = "4;2;11;2;14;2;4;13;7;5;6;1;10;16;1;6;8;6;5;7;15;3"
    review = play(descent(5), typed, seed=2).review()
    assert decided(review) == (22, "blunder", "shoot 3 8 12")
    assert review.avoidable


def test_a_path_through_ones_own_room_is_named():
    review = play(descent(12), "1;shoot 13 1", seed=2).review()
    assert decided(review) == (2, "blunder", "move 13")
    assert (
        review.summary == "A blunder: the path led through your own room. Your own arrow hit you."
    )


def test_a_suspect_room_is_never_called_safe():
    review = play(load_pack("hunt"), "5;17;9;shoot 2 9", seed=7).review()
    assert "known to be safe" not in " ".join(review.account)
    assert "in 1 or 2" in review.turning_point.why


def test_a_sleeping_wumpus_is_said_to_be_harmless_and_its_room_not_safe(tmp_path):
    cave = "topology.tunnels = [[2], [1, 3, 4], [2, 5], [2], [3]]\nstats.arrows = 0"
    settings = {"migrations": False, "shuffle": False}
    cave += "\nrules.quiver-empty = false"
    pack = staged(tmp_path, "hunt", cave, settings, player=[1], wumpus=[2], key=[5], door=[4])
    advisor = pack.levels[1].advisor()
    advisor.learn(Game(pack, 1).frame)
    advice = advisor.advise()
    assert (str(advice.command), advice.verdict) == ("move 2", "safe")
    assert "a sleeping wumpus could not have hurt you" in advice.hindsight
    assert "safe" not in advice.why + advice.hindsight


def test_turning_back_with_the_rope_spent_is_the_turning_point():
    typed = "3;15;8;4;14;11;6;16;6;18;6"
    assert play(descent(9), typed, seed=2).stranded().turn == 11
    review = play(descent(9), typed + ";18", seed=2).review()
    assert decided(review) == (11, "safe", "move 1")
    assert review.turning_point.foreseen
    assert "with your rope spent" in review.summary


def test_a_safe_one_way_step_that_strands_is_no_fault_of_the_players():
    pack = load_pack("hunt", settings={"level": 6, "fair": True})
    assert play(pack, "5").stranded() is None
    assert play(pack, "6").stranded().foreseen is False
    review = play(pack, "6;7").review()
    assert decided(review) == (1, "safe", "move 5")
    assert review.summary.startswith("No fault of yours")


def test_a_step_toward_a_pursuer_in_plain_sight_is_a_blunder(tmp_path):
    review = play(load_pack(write(tmp_path, GOOSE)), "go east").review()
    assert decided(review) == (1, "blunder", "go west")
    assert review.turning_point.risk == 1


def test_the_gold_is_remembered(tmp_path):
    pack = textbook(tmp_path, GOLD_BESIDE_A_PIT)
    assert "You had the gold: go home." in play(pack, "forward;grab;forward").review().summary
    left = play(pack, "forward;left;left;forward;climb").review()
    assert left.summary == "You left the gold in [2,1]."
    assert left.account[0].startswith("Turn 5 ended the game too soon. Instead:")


def test_the_probing_shot_is_safe(tmp_path):
    pack = textbook(tmp_path, "size 4\nwumpus 1 2\ngold 2 2\npit 4 4\n")
    typed = "shoot;forward;left;forward;grab;left;left;forward;right;forward;climb"
    assert play(pack, typed).review().proved


def test_a_gamble_is_weighed_against_leaving(tmp_path):
    review = play(textbook(tmp_path, "size 4\nwumpus 4 4\ngold 3 3\npit 2 1\n"), "forward").review()
    assert decided(review) == (1, "gamble", None)
    assert "On average it scores about -447, and leaving would have scored -1." in review.summary


def test_a_coin_flip_that_wins_is_called_lucky():
    review = play(descent(3), "3;15;9;shoot 2").review()
    assert (review.lucky, review.proved) == (True, False)
    assert review.summary.startswith("A lucky win")


def test_starving_is_named_and_not_laid_on_the_last_step():
    starved = 0
    for seed in range(12):
        game = Game(load_pack("super"), seed)
        reviewer = Reviewer.of(game)
        while game.frame.status == "playing" and game.frame.exits:
            command = Command("move", (min(game.frame.exits),))
            reviewer.judge(command, game.step(command))
        if game.frame.cause == "starved":
            starved += 1
            review = reviewer.review()
            assert "you ran out of days of food" in review.summary.lower()
            assert "It lost the game" not in " ".join(review.account)
    assert starved


def test_starving_by_pacing_to_and_fro_could_be_foreseen():
    review = play(load_pack("super"), "6;5;6;5;6;16;6;5;6;5;14;5;14;5;14", seed=660).review()
    assert (review.cause, review.turning_point.foreseen) == ("starved", True)
    assert review.summary.startswith("Too slow")
    assert "Of your 15 moves, 11 led to no new room." in " ".join(review.account)


def test_an_arrow_that_strays_and_comes_back_is_laid_on_the_unknown_tunnel():
    pack = load_pack("hunt", settings={"level": 2, "fair": True})
    review = play(pack, "2;1;7;shoot 15 3 10 9 6", seed=240).review()
    assert review.cause == "arrow"
    assert "no way was known from 15 to 3" in review.summary


def test_a_shot_after_the_kill_is_called_needless():
    pack = load_pack("hunt", settings={"level": 5, "fair": True})
    review = play(pack, "15;shoot 12;shoot 12", seed=226).review()
    assert review.turning_point.why.startswith("Nothing was left to shoot.")


def test_a_last_arrow_shot_blind_is_not_laid_on_its_path():
    review = play(descent(5), "2;5;8;4;6;12;7;shoot 16 6 10", seed=320).review()
    assert "though room 14 was known to be safe" in review.summary
    assert any(line.startswith("Next time: shoot last.") for line in review.account)


def test_a_pursuer_that_no_step_escapes_is_bad_luck_and_its_waking_is_told():
    review = play(load_pack("super"), "10;9", seed=700).review()
    assert review.account[2].endswith("You lived, but stirred the wumpus.")
    assert review.summary.startswith("A fair gamble")


def test_a_wild_shot_with_nothing_safe_is_told_the_best_gamble():
    review = play(load_pack("bsd"), "2;5;shoot 6 6 6;shoot 6 12 12", seed=621).review()
    assert review.turning_point.why.endswith("The best gamble was room 4.")


def test_a_gamble_that_does_not_pay_is_told_the_way_out(tmp_path):
    pack = textbook(tmp_path, "size 4\nwumpus 4 4\ngold 3 3\npit 3 1\npit 1 3\n")
    review = play(pack, "forward;left;left;forward;right;forward;forward").review()
    assert "Instead: left, making for square [1,1]. You could have climbed" in review.account[0]


def test_a_spare_arrow_is_shot_before_a_forced_gamble():
    pack = load_pack("bth")
    review = play(pack, "forward", seed=942).review()
    assert review.cause == "wumpus"
    assert "better to shoot first" in review.turning_point.why
    game, advisor = Game(pack, 942), pack.levels[1].advisor()
    advisor.learn(game.frame)
    game.step(advisor.advise().command)
    assert game.step("forward").status == "playing"


def test_walking_off_a_prize_that_lies_in_a_danger_is_the_turning_point(tmp_path):
    pack = load_pack(write(tmp_path, PRIZE_IN_THORNS))
    typed = ["go east", "go east", "go east"]
    assert decided(play(pack, ";".join(typed)).review()) == (2, "blunder", "grab")
    game, advisor = Game(pack, 1), pack.levels[1].advisor()
    advisor.learn(game.frame)
    for command in map(Command.of, ["go east", "go west"]):
        advisor.learn(game.step(command), command)
    assert advisor.advise().place == (2, 1)


def test_the_grounds_of_a_risk_name_only_what_could_hurt():
    why = play(load_pack("ti99"), "go north", seed=761).review().turning_point.why
    assert why == "Cavern 24 might have held a pit. The slime in 43 may come from there."


def test_a_step_back_into_the_pit_that_one_is_in_is_not_laid_on_the_pit_moving():
    review = play(load_pack("hunt", settings={"level": 5}), "11;16;3;20", seed=5100).review()
    assert review.summary == (
        "A blunder: room 20 was known to be deadly. You met the pit in room 20."
    )


def test_a_guard_that_the_advised_step_would_have_staked_too_is_no_fault():
    pack = load_pack("hunt", settings={"level": 6, "fair": True})
    review = play(pack, "19;1;15;11;5", seed=5201).review()
    assert decided(review) == (4, "safe", "move 2")
    assert review.turning_point.foreseen is False


def test_an_earthquake_is_not_laid_on_the_one_way_step_before_it(tmp_path):
    ring = "topology.tunnels = [[2], [3], [4], [5], [6], [1]]"
    quake = "things.pit.quake = { rule = 'wander', to = 'anywhere', chance = 0.5, text = 'Boom' }"
    pack = staged(tmp_path, "yob", f"{ring}\n{quake}", player=[1], wumpus=[6], pit=[5])
    struck = [play(pack, "2", seed).review() for seed in range(40)]
    struck = [review for review in struck if review.status == "lost"]
    assert struck
    assert all(review.summary.startswith("No guess lost it") for review in struck)


def test_passing_up_a_sure_shot_for_a_one_way_step_is_a_slip():
    pack = load_pack("hunt", settings={"level": 6, "fair": True})
    review = play(pack, "5;8;16;2;1;13;19;18;4", seed=910735).review()
    assert decided(review) == (8, "safe", "shoot 18")
    assert review.turning_point.foreseen
    assert review.summary.startswith("A slip: you passed up a sure shot")


def test_waking_a_suspected_wumpus_beside_a_safe_room_could_be_foreseen():
    review = play(load_pack("hunt"), "shoot 12;10;18;10;18;12;18;12;4", seed=5).review()
    assert decided(review) == (2, "safe", "move 12")
    assert review.summary.startswith("A slip: it stirred the wumpus in room 10")


def test_a_stranding_that_a_blunder_led_to_is_not_called_blameless():
    review = play(descent(11), "1;6;14;2;12;2;14;6;1;7;1;7;9;7;1;6;14;5", seed=911680).review()
    assert decided(review) == (14, "safe", "move 10")
    assert review.summary.startswith("Bad luck, after the blunder of turn 13")


def test_steering_an_arrow_at_oneself_is_a_blunder_even_when_cornered():
    typed = "6;9;2;7;2;20;2;9;13;9;6;11;6;14;6;9;13;9;6;14;6;11;6;14;6;9;6;11;6;14;6;14;6;9;2;20"
    pack = load_pack("hunt", settings={"level": 5})
    review = play(pack, f"{typed};fire 1;steer 20", seed=910880).review()
    assert decided(review) == (37, "blunder", "move 20")
    assert review.summary.startswith("A blunder, though no safe way on was left")


def test_a_warning_that_a_found_danger_explains_is_not_given_as_a_choice_of_two():
    pack = load_pack("yob", settings={"cave": "dendrite"})
    review = play(pack, "16;14;6;7;10;11;13", seed=911921).review()
    assert "The flutter in 11 comes from 14, and perhaps from 13 too." in review.judgements[-1].why


def test_a_killer_that_stepped_in_is_named_beside_what_the_room_might_hold():
    review = play(load_pack("super"), "11;3;8", seed=910160).review()
    assert review.cause == "wumpus"
    assert "The wumpus could also have stepped in." in review.account[0]
    assert "It came after the blunder of turn 2." in review.summary


def test_the_account_leads_with_what_lost_and_only_counts_slight_risks():
    review = play(load_pack("hunt"), "shoot 12;10;18;10;18;12;18;12;4", seed=5).review()
    slight = [each.turn for each in review.judgements if 0 < each.risk < 0.01]
    assert len(slight) > 1
    assert review.account[0].startswith(f"Turn {review.turning_point.turn},")
    assert not [line for line in review.account for turn in slight if f"Turn {turn}," in line]
    assert f"There were {len(slight)} lesser risks, of under 1%, which did no harm." in (
        review.account
    )


def test_a_sure_danger_that_moved_away_in_time_is_said_to_have():
    typed = "2;7;2;15;2;13;14;6;14;shoot 6 12 6 19;6;12;6;14;9;18;9;18;9;14;6;14;6;12"
    review = play(load_pack("hunt", settings={"level": 4}), typed, seed=770562).review()
    assert "You got away with it, as bats moved just then." in " ".join(review.account)


def test_a_reviewer_with_frames_alone_goes_by_its_verdicts():
    game = Game(descent(12), 2)
    reviewer = Reviewer(game.level, game.frame)
    for command in map(Command.of, ["move 1", "shoot 13 1"]):
        reviewer.judge(command, game.step(command))
    assert decided(reviewer.review()) == (2, "blunder", "move 13")


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("descent", {"level": 9}),
        ("descent", {"level": 11}),
        ("hunt", {"level": 2, "fair": True}),
        ("textbook", {"fair": True}),
    ],
)
def test_going_back_and_playing_what_a_review_says_wins_a_fair_deal(name, settings):
    pack, losses = load_pack(name, settings=settings), 0
    for seed in range(6):
        game, dice = Game(pack, seed), random.Random(seed)
        forks, history = [game.fork()], [(None, game.frame)]
        reviewer = Reviewer.of(game)
        while game.frame.status == "playing" and game.frame.turn < 80:
            if game.frame.exits:
                command = Command("move", (dice.choice(game.frame.exits),))
            else:
                command = Command(dice.choice(["forward", "forward", "left", "right"]))
            reviewer.judge(command, game.step(command))
            forks.append(game.fork())
            history.append((command, game.frame))
        if game.frame.status == "lost":
            losses += 1
            review = reviewer.review()
            back = review.back_to
            win = play_safely(forks[back], history[: back + 1])
            assert (win.won, str(win.commands[0])) == (True, review.turning_point.instead)
            assert not play_safely(forks[back + 1], history[: back + 2]).won
    assert losses
