"""What only a real terminal shows: colour, pacing, editing, and single keys."""

import re
import signal
import sys

import pytest
from commands import BOOK_MOVES, BOOK_WORLD

BOOK = ("run", "--world", BOOK_WORLD)
PROMPT = "climb > "
COLOUR = re.compile(r"\x1b\[[\d;]*m")
WITHOUT_READLINE = [
    sys.executable,
    "-c",
    "import sys; sys.modules['readline'] = None; from wumpus.cli.app import main; main()",
]


@pytest.fixture
def saga(mod):
    """A mod whose introduction takes the teletype some minutes."""
    return mod(f'text.intro = "Once upon {"a very long time " * 3000} it ended."')


def has_usual_mode(game):
    import termios

    return termios.tcgetattr(game.line) == game.usual_mode


@pytest.mark.parametrize(
    ("flags", "env", "coloured"),
    [((), {}, True), ((), {"NO_COLOR": "1"}, False), (("--clean",), {}, False)],
)
def test_colour(terminal, flags, env, coloured):
    game = terminal(*BOOK, *flags, **env)
    game.expect(PROMPT)
    game.type("f\nexit\n")
    assert game.status() == 0
    assert bool(COLOUR.search(game.output)) == coloured
    assert ("\x1b[38;5;" in game.output or "\x1b[38;2;" in game.output) == coloured
    assert game.output.isascii() == ("--clean" in flags)


def test_prose_is_wrapped_and_is_never_markup(terminal, mod):
    game = terminal(*BOOK, *mod(f'text.intro = "[red]:smile:[/] {"word " * 50}"'), "--nodelay")
    game.expect(PROMPT)
    rows = [row for row in COLOUR.sub("", game.output).splitlines() if "word" in row]
    assert rows[0].startswith("[red]:smile:[/] word")
    assert [70 < len(row) < 80 for row in rows] == [True, True, True, False]


@pytest.mark.parametrize("options", [{}, {"program": WITHOUT_READLINE}])
def test_a_key_skips_the_teletype_and_is_not_lost(terminal, saga, options):
    game = terminal(*BOOK, *saga, NO_COLOR="1", **options)
    game.expect("Once upon")
    assert not game.shows("it ended.", within=1)
    game.type("for")
    game.expect(PROMPT + "for")
    game.type("ward\n")
    game.expect("You are at [2,1]")


def test_nodelay_needs_no_key(terminal, saga):
    assert terminal(*BOOK, *saga, "--nodelay").shows(PROMPT)


def test_editing_history_and_tab(terminal):
    game = terminal(*BOOK, "--nodelay", NO_COLOR="1")
    for keys, facing in [("lefx\x7ft\n", "north"), ("\x1b[A\n", "west"), ("rig\t\n", "north")]:
        game.expect(PROMPT)
        game.type(keys)
        game.expect(f"facing {facing}")
    game.expect(PROMPT)
    game.type("\x04")
    assert game.status() == 0


def test_ctrl_c_in_mid_sentence_gives_the_terminal_back(terminal, saga):
    game = terminal(*BOOK, *saga, NO_COLOR="1")
    game.expect("Once upon")
    assert not has_usual_mode(game)
    game.process.send_signal(signal.SIGINT)
    assert game.status() == 130
    assert has_usual_mode(game)


def test_an_agent_is_paused_stepped_and_let_go(terminal):
    game = terminal(*BOOK, "--agent", "logic", NO_COLOR="1")
    game.type(" ")
    game.expect("Paused")
    assert not game.shows("1> ", within=1.5)
    game.type("\n")
    game.expect("Why: ")
    game.type("h")
    game.expect("So [1,2] is safe.")
    assert "2> " not in game.output
    game.type("++++++ ")
    game.expect("Play on?")
    assert "You won!" in game.output
    game.type("n\n")
    assert game.status() == 0


def test_a_replay_steps_both_ways_and_gives_hints(terminal, cli, tmp_path):
    log = tmp_path / "book.log"
    cli(*BOOK, "--log", log, typed="\n".join(BOOK_MOVES))
    game = terminal("replay", log, "--frontend", "text", NO_COLOR="1")
    game.expect("q quit")
    for key, answer in [
        ("\n", "1> forward"), ("h", "no pit"), ("h", "55.6%"),
        ("\x1b[C", "2> left"), ("b", "Back at turn 1."),
        ("n", "2> left"), ("e", "You won!"), ("m", "W wumpus"), ("\n", "end of the replay"),
    ]:  # fmt: skip
        game.type(key)
        game.expect(answer)
    game.type("q")
    assert game.status() == 0
    assert has_usual_mode(game)
