"""The options that keep clues worth reading, and finds from being farmed."""

from toy import staged, told

from wumpus.core import Game

STILL = {"migrations": False, "shuffle": False}


def clues_read(pack, seed, rooms):
    game = Game(pack, seed)
    events = [event for room in rooms for event in game.step("move", room).events]
    return [(e.id, e.data.get("thing")) for e in events if e.id in ("clue", "blank")]


def test_a_news_clue_passes_over_what_the_player_has_come_upon(tmp_path):
    places = {"player": [1], "termites": [2], "clue": [3, 4], "door": [3], "wumpus": [20]}
    plain = staged(tmp_path, "hunt", settings=STILL, **places)
    news = staged(tmp_path, "hunt", "things.clue.clue.news = true", STILL, **places)
    firsts = {clues_read(plain, seed, [2, 3])[0][1] for seed in range(30)}
    assert firsts == {"termites", "door", "wumpus"}
    for seed in range(30):
        assert clues_read(news, seed, [2, 3, 4]) == [("clue", "wumpus"), ("blank", None)]


def test_a_news_clue_passes_over_bats_that_carried_the_player_off(tmp_path):
    everywhere = [*range(3, 20)]
    places = {"player": [1], "bats": [2], "clue": everywhere, "wumpus": [20]}
    pack = staged(tmp_path, "hunt", "things.clue.clue.news = true", STILL, **places)
    read = {clue for seed in range(30) for clue in clues_read(pack, seed, [2])}
    assert read == {("clue", "wumpus")}


def test_only_a_first_visit_finds_an_arrow(tmp_path):
    def finds(options):
        extra = f"things.player.find = {{ chance = 1, {options} }}"
        game = Game(staged(tmp_path, "hunt", extra, STILL, player=[1], wumpus=[20]), 1)
        return ["find" in told(game.step("move", room)) for room in (2, 1, 2, 3, 2, 3)]

    assert finds("first_visit = false") == [True] * 6
    assert finds("first_visit = true") == [True, False, False, True, False, False]
