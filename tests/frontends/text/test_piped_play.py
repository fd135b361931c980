"""Playing by typing, through a pipe."""

import re
import shlex
import subprocess
import sys

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, EXAMPLES, GAS, WUMPUS, wumpus

from wumpus.core import Log, list_packs

BOOK = ("run", "--world", BOOK_WORLD)
PACKS = ["hunt", "textbook", "textbook-uci", "textbook-holder", "yob", "bsd", "super", "world3d"]


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def played(log):
    return [str(record.command) for record in Log(log).records() if record.command]


@pytest.fixture
def log(tmp_path):
    return tmp_path / "run.log"


@pytest.fixture
def corridor(tmp_path, log):
    """Flags for six rooms in a row: the player in 1, a pit in 5 and the wumpus in 6."""
    path = tmp_path / "corridor.json"
    edges = [[1], [0, 2], [1, 3], [2, 4], [3, 5], [4]]
    rooms = ", ".join(f'{{"id": {id}, "edges": {to}}}' for id, to in enumerate(edges))
    setup = '"player_start_pos": 0, "pits_pos": [4], "wumpus_start_pos": 5, "bat": 0'
    path.write_text(f'{{"name": "row", "level": 9, "setup": {{{setup}}}, "rooms": [{rooms}]}}')
    plain = ("-advanced=false", "-wump3=false", "-shuffle=false", "-seed=1")
    return ("run", "--world", path, *plain, "--log", log)


def test_the_books_example_scores_988_and_its_log_replays_and_verifies(log):
    assert re.search(r"Score +988\n", wumpus(*BOOK, "--log", log, typed=lines(*BOOK_MOVES)).stdout)
    assert re.search(r"You won!.*Score +988\n", wumpus("replay", log).stdout, re.DOTALL)
    assert "verified: 1 game, 12 turns" in wumpus("replay", log, "--verify").stdout


def test_slips_and_asides_cost_nothing(cli, log):
    noise = ["", "  ", "frward", "forward 3", "help", "map", "look", "seed", "hint", "x" * 70_000]
    out = cli(*BOOK, "--log", log, typed=lines(*noise, *BOOK_MOVES))
    assert "Did you mean 'forward'?" in out
    assert "over the limit of 64 KB" in out
    assert played(log) == BOOK_MOVES


def test_a_command_with_no_effect_says_so(cli):
    told = cli(*BOOK, typed=lines("grab", "left", "shoot", "shoot"))
    assert told.count("Nothing happens.") == told.count("You have no arrow left.") == 1


def test_a_mode_that_the_pack_cannot_sit_out_is_left_to_the_player(cli, corridor, log, mod):
    cli(*corridor, *mod('controls.meanwhile.flight = "steer 99"'), typed=lines("f 1", "2"))
    assert played(log) == ["fire 1", "steer 2"]


def test_a_mods_macro_joins_the_prompt_and_hides_no_verb(cli, mod):
    out = cli(*BOOK, *mod('controls.typed.u = ["left", "left"]'), typed="u\n")
    assert "u, forward, left, right" in out
    assert "facing west" in out


def test_bytes_that_are_no_text_are_asked_again(cli, log):
    out = cli(*BOOK, "--log", log, typed=b"\xff\xfe\x00\x1b[2J\r\nF\r\n")
    assert "\x1b" not in out
    assert played(log) == ["forward"]


def test_a_verb_alone_asks_and_asides_work_at_its_question(cli, corridor, log):
    out = cli(*corridor, typed=lines("m", "", "seed", "help", "map", "2"))
    assert out.count("Where to?") == 5
    assert "--seed 1" in out
    assert played(log) == ["move 2"]


def test_a_question_can_be_taken_back_or_overridden(cli, corridor, log):
    cli(*corridor, typed=lines("s", "back", "2", "s", "m 3"))
    assert played(log) == ["move 2", "move 3"]


def test_only_the_bad_entry_is_asked_for_again(cli, corridor, log):
    out = cli(*corridor, typed=lines("s 2 3 44 5 6", "4"))
    assert "In place of 44 (entry 3)" in out
    assert played(log) == ["shoot 2 3 4 5 6"]
    assert "You won!" in out


def test_an_arrow_is_steered_room_by_room(cli, corridor, log):
    out = cli(*corridor, typed=lines("s", "9", "5", "2", "3", "4", "5", "6"))
    assert "The arrow is in room 3, with 3 rooms to fly.\nAhead of it: 2 and 4." in out
    assert played(log) == ["fire 5", *(f"steer {room}" for room in range(2, 7))]


def test_the_summary_after_a_loss(cli, corridor):
    summary = cli(*corridor, typed=lines(2, 3, 4, 5)).partition("You lost: you fell into a pit.")[2]
    assert re.search(r"Turns 4 · Time \d+:\d\d · Arrows shot 0 · Rooms visited \d", summary)
    assert "The wumpus was in room 6." in summary
    assert re.search(r"Moves and shots +-4\n +Loss +-1000\n +Score +-1004\n", summary)


@pytest.mark.parametrize(
    ("answer", "then"),
    [("y", ["again", "move 2"]), ("same", ["same", "move 2"]), ("N", []), ("quit", [])],
)
def test_the_offer_after_a_game(cli, corridor, log, answer, then):
    cli(*corridor, typed=lines("s 2 3 4 5 6", "m 2", answer, "m 2"))
    assert played(log)[1:] == then


def test_wins_lead_through_the_last_level_to_the_ending(cli, mod):
    # Only the wumpus is left, next door to the start in both of the last two caves.
    flags = mod("things = { player.at = [1], wumpus.at = [8], pit.count = 0, bats.count = 0 }")
    plain = ("-advanced=false", "-wump3=false", "-shuffle=false", "-level=6")
    out = cli("run", *flags, *plain, typed=lines("s 8", "y", "s 7 8", "y"))
    told = ["You won!", "next level", "Level 7 of 7", "going home", "from the start", "Level 1 of"]
    assert re.search(".*".join(told), " ".join(out.split()))


def test_reset_goes_back_to_the_first_level(cli):
    out = cli("run", "--level", 2, typed="reset\n")
    assert re.findall(r"Level (\d) of 7", out) == ["2", "1"]


def test_the_seed_line_deals_the_same_game(cli):
    out = cli("run", "--level", 3, "--debug", typed=lines("again", "seed"))
    [line] = re.findall(r"^wumpus (run .*)", out, re.MULTILINE)
    secrets = re.compile("^Debug: .*", re.MULTILINE)
    assert secrets.findall(cli(*shlex.split(line), "--debug")) == secrets.findall(out)[2:]


def test_only_debug_shows_hidden_things(cli):
    assert "wumpus [1,3]" in cli(*BOOK, "--debug")
    hidden = cli(*BOOK, typed="map\n")
    assert "[1,3]" not in hidden
    assert " W " not in hidden


def test_the_hint_table_has_the_books_figures(cli):
    out = cli(*BOOK, typed=lines("f", "hint all"))
    assert re.search(r"Square +Pit +Wumpus\n", out)
    assert re.search(r"\[1,2\] +0% +0% +safe\n", out)
    assert re.search(r"\[2,2\] +55\.6% +0%\n", out)


def test_a_resumed_game_says_where_things_stand(cli, corridor, log):
    cli(*corridor, typed=lines(2, 3))
    out = cli("run", "--resume", log, typed="4\n")
    assert "after 2 turns" in out
    assert "[3]@" in out
    assert "Tunnels lead to 2 (visited) and 4." in out
    assert played(log) == ["move 2", "move 3", "move 4"]


def test_the_maze_is_played_by_compass(cli, tmp_path):
    maze = tmp_path / "maze.map"
    maze.write_text("4, 2\nXXXG\nS-5-\n")
    typed = lines("n", "e", "shoot e", "e", "e", "demo", "n")
    out = cli("run", "--world", maze, "--frontend", "text", typed=typed)
    told = ["A wall is in the way.", "something terrible", "loud roar", "You won!", "demo mode"]
    assert re.search(".*".join(map(re.escape, told)), out, re.DOTALL)


def test_an_agent_plays_straight_through_with_its_reasons(cli):
    out = cli(*BOOK, "--agent", "logic")
    assert re.search(r"1> \w+\n  Why: \S", out)
    assert "You won!" in out


@pytest.mark.parametrize("pack", PACKS)
def test_every_pack_plays_in_plain_ascii_with_a_mod(cli, pack):
    assert pack in {entry.name for entry in list_packs()}
    typed = lines("help", "map", "hint", "f", "1", "e", "back", "forfeit", "map", "y")
    out = cli("run", pack, "--mod", GAS, "-clean", "-seed=2", "--frontend", "text", typed=typed)
    assert out.isascii()
    assert "~ gas" in out
    assert max(map(len, out.splitlines())) <= 100


def test_clean_transliterates(cli):
    assert "The Mobius Strip" in cli("run", "--level", 2, "--clean")


def test_a_packs_text_stays_text(cli, mod):
    hostile = r'"\u001b[2J\u009b\r[red]x[/red]"'
    flags = mod(
        f"text = {{ intro = {hostile}, help = {hostile} }}\n"
        f"verbs.move.prompts.room = {hostile}\n"
        f'things.pit.look = {{ name = {hostile}, glyph = "\\u001b" }}\n'
    )
    out = cli("run", *flags, "--debug", typed=lines("help", "map", "m", "1"))
    assert out.count("[red]x[/red]") >= 5
    assert not set(out) & set("\x1b\x9b\r")


def test_the_example_level_plays_alone_and_joins_the_campaign(cli, home):
    ring = EXAMPLES / "worlds" / "ring.json"
    assert re.search(
        r"The Ring.*pit 14\b", cli("run", "--world", ring, "--debug", "--no-shuffle"), re.DOTALL
    )
    assert "warning" not in cli.errors
    (home / "levels").mkdir(exist_ok=True)
    (home / "levels" / "ring.json").write_bytes(ring.read_bytes())
    assert "Level 8 of 8: The Ring" in cli("run", "--level", 8)


def test_a_pipe_loads_nothing_that_only_a_terminal_needs():
    program = [sys.executable, "-X", "importtime", "-m", "wumpus", "run"]
    done = subprocess.run(program, input="", capture_output=True, text=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "wumpus.frontends.text.play" in modules
    assert not modules & {"rich", "readline"}


def test_a_closed_pipe_ends_the_run_quietly_and_loses_no_turn(log):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*WUMPUS, *BOOK, "--log", log], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        errors = process.communicate(b"left\n" * 50, timeout=60)[1]
    assert (process.returncode, errors.decode().splitlines()) == (0, [f"The log is {log}"])
    assert len(played(log)) <= 1


def test_exploring_tells_what_was_sensed_on_the_way_and_draws_the_map(cli):
    out = cli("run", "descent", "--level", 3, "--seed", 1, typed="explore\n")
    walk = out.partition("> explore")[2]
    assert "In 9: stench." in walk and "[9]S" in walk
