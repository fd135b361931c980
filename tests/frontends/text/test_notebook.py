"""The notebook at the terminal: what fades, marks, assistance, hints and travel."""

import random

import pytest
from commands import BOOK_WORLD

from wumpus.core import Game, Knowledge, Log, Refused, load_pack
from wumpus.play.maps.notes import Note
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.travel import journey
from wumpus.play.runs import GameHost

BOOK = ("run", "--world", BOOK_WORLD)
QUAKE = ("run", "--seed", 245642)
TO_THE_QUAKE = "11 6 20 6 8 6 11"


def lines(*typed):
    return "".join(f"{line}\n" for text in typed for line in text.split(", "))


def moves(text):
    return ", ".join(text.split())


def played(log):
    return [str(record.command) for record in Log(log).records() if record.command]


@pytest.fixture
def corridor(tmp_path):
    """Flags for seven rooms in a row: the player in 1, a pit in 6 and the wumpus in 7."""
    path = tmp_path / "corridor.json"
    edges = [[1], *([n - 1, n + 1] for n in range(1, 6)), [5]]
    rooms = ", ".join(f'{{"id": {id}, "edges": {to}}}' for id, to in enumerate(edges))
    setup = '"player_start_pos": 0, "pits_pos": [5], "wumpus_start_pos": 6, "bat": 0'
    path.write_text(f'{{"name": "row", "level": 9, "setup": {{{setup}}}, "rooms": [{rooms}]}}')
    plain = ("-advanced=false", "-wump3=false", "-shuffle=false", "-seed=1")
    return ("run", "--world", path, *plain, "--log", tmp_path / "run.log")


def test_what_an_earthquake_undid_is_old_and_says_why(cli):
    told = cli(*QUAKE, typed=lines(moves(TO_THE_QUAKE), "map")).split("arthquake", 1)[1]
    assert "16 (old)" in told and "16 (visited)" not in told
    assert "Out of date since turn 7:" in told
    assert "the pits moved in turn 7" in " ".join(told.split())
    assert "Dangers: 1 wumpus, bats in 2 rooms, 2 pits and termites in 2 rooms." in told


def test_a_rumour_goes_when_the_wumpus_dies_and_the_replay_agrees(cli):
    typed = lines(moves("3 5 9 8 4 20"), "s 12", "map")
    for told in (cli("run", "--seed", 277, typed=typed), cli("replay")):
        before, after = told.split("find the key, and then the door")
        assert "12 (wumpus?)" in before and "wumpus?" not in after


def test_a_thing_seen_and_told_of_is_named_once(cli):
    assert "2 (door)," in cli("run", "--seed", 748, typed=lines("2, 16"))


@pytest.mark.parametrize("name", ["hunt", "yob", "bsd", "super"])
def test_what_is_not_marked_old_is_true(name):
    pack, checked, faded = load_pack(name), 0, 0
    for seed in range(40):
        game, dice = Game(pack, seed), random.Random(seed)
        knowledge = Knowledge([game.frame])
        notebook = Notebook(game.level.presentation, game.level.claims, [game.frame])
        while game.frame.status == "playing" and game.frame.turn < 30:
            truth, notes = game.reveal().places, notebook.notes(knowledge)
            for place, known in knowledge.places.items():
                note = notes.get(place, Note())
                believed = {*known.things, *known.rumours} - note.old - note.gone
                assert believed <= set(truth[place].things), (seed, game.frame.turn, place)
                if known.visited and not note.stale and place != game.frame.at:
                    assert {"pit", "wumpus"} & set(truth[place].things) <= {*known.things}
                checked, faded = checked + bool(believed), faded + note.stale
            calm = [to for to in game.frame.exits if "pit" not in truth[to].things]
            verb = "shoot" if dice.random() < 0.1 and game.frame.stats["arrows"] else "move"
            frame = game.step(verb, dice.choice(calm or game.frame.exits))
            knowledge.learn(frame)
            notebook.learn(frame)
    assert checked > 20 and faded > 20


def test_assistance_is_a_choice_that_is_remembered(cli, corridor):
    told = cli(*corridor, typed=lines("2, assist proved, 3, 4, 5, assist much"))
    plain, assisted = told.split("Assistance: proved")
    assert "safe" not in plain and "4 (safe)" in assisted and "6 (pit!)" in assisted
    assert "Try assist none, proved or odds" in told
    assert "Assistance: proved" in cli("run", typed=lines("assist"))
    assert "%" not in cli(*QUAKE, typed=lines(moves(TO_THE_QUAKE)))
    assert "%)" in cli(*QUAKE, typed=lines("assist odds", moves(TO_THE_QUAKE)))


def test_a_hint_gives_its_reasons_for_all_places_or_for_one(cli):
    told = cli(*BOOK, typed=lines("f, hint all, hint 3,1")).split("55.6%")
    assert "[1,2]: " in told[2] and "[3,1]: " in told[2]
    assert "so its chance is 0.56" in told[-1] and "[1,2]: " not in told[-1]


def test_marks_outlast_a_visit_and_a_resume_but_not_the_game(cli, corridor):
    typed = lines("mark 2 Wet floor, mark 7 pit, mark, 2, 3, mark 4 pit?, unmark 4")
    told = cli(*corridor, typed=typed)
    assert "Room 7 is not on your map" in told and "Name a room" in told
    for resumed in (("--resume",), ("--resume", "--to", 2)):
        told = cli("run", *resumed)
        assert "2 (visited, “Wet floor”) and 4." in told
    assert "Wet floor" not in cli("run", "--resume", typed=lines("same")).rsplit("──", 1)[1]


def test_go_travels_by_safe_rooms_and_leaves_a_risky_last_step_to_the_player(cli, corridor):
    told = cli(*corridor, typed=lines("2, 3, 4, go 1, go to 5, go 5, go 7, 4, go 6"))
    assert played(corridor[-1]) == [f"move {to}" for to in (2, 3, 4, 3, 2, 1, 2, 3, 4, 5, 4, 5)]
    assert "Room 6 is not proved safe" in told
    assert "already" in told and "No tunnel leads to room 7" in told


def test_go_turns_and_walks_on_a_grid(cli, tmp_path):
    log = tmp_path / "run.log"
    told = cli(*BOOK, "--log", log, typed=lines("go 2,1", "go [1,2]", "go 4,4"))
    assert played(log) == ["forward", "left", "left", "forward", "right", "forward"]
    assert "You know of no way to square [4,4]" in told


def test_go_does_not_cross_what_an_earthquake_put_in_doubt(cli, tmp_path):
    log = tmp_path / "run.log"
    told = cli(*QUAKE, "--log", log, typed=lines(moves(TO_THE_QUAKE), "go 19"))
    assert "No way to room 19 is proved safe" in told
    assert len(played(log)) == 7


def test_a_journey_never_meets_a_danger_on_the_way_and_stops_at_news():
    crossed = stopped = 0
    for seed in range(25):
        run, dice = GameHost(logging=False, seed=seed).start("hunt"), random.Random(seed)
        for _ in range(15):
            goal, last = dice.choice(list(run.knowledge.places)), None
            try:
                for command in journey(run, goal):
                    assert last is None or {event.id for event in last.events} <= {"notice", "find"}
                    there = run._game.reveal().places[command.args[0]].things
                    if last or command.args[0] != goal:
                        assert not {"pit", "bats", "wumpus", "termites"} & set(there)
                        crossed += 1
                    last = run.send(command)
            except Refused:
                continue
            stopped += run.frames[-1].at != goal
    assert crossed > 50 and stopped > 10


def test_the_map_tells_marks_apart(cli, corridor):
    told = cli(*corridor, typed=lines("2, mark 1 safe, mark 3 pit?, map"))
    assert "[1]*s" in told and "(3)*p?" in told


def test_a_cave_that_is_all_in_sight_is_drawn_before_the_first_move(cli):
    assert "(13)" in cli("run", "abyss", "--seed", 1).replace("[13]", "(13)")
    assert "not visited" not in cli("run", "descent", "--seed", 1)


def test_a_loss_names_several_pits_in_the_plural(cli):
    game = Game(load_pack("abyss", settings={"fair": False}), 1)
    told = cli("run", "abyss", "--no-fair", "--seed", 1, typed=lines(f"s {game.frame.exits[0]}"))
    assert "The pits were in rooms" in told
