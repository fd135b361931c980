"""Files as people save them, files that are wrong, and files that are too big."""

import codecs
import json
import re
import subprocess
import sys

import pytest
from commands import BOOK_WORLD, GAS, INPUTS, ROOT, jsonl, wumpus, wumpus_here
from hypothesis import example, given
from hypothesis import strategies as st
from toy import write

from wumpus.core import (
    Game,
    InputError,
    Log,
    LogWriter,
    load_pack,
    read_text,
    read_world,
    resume,
    verify,
    write_whole,
)

SAVED_AS = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t \n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}
WORLDS = {
    "holder": BOOK_WORLD.read_text(encoding="utf-8"),
    "uci": "4 5\n0 2\n1 2\n1\n2 0\n",
    "map": "5, 3\nS-1-5\n-X2X-\n----G\n",
    "level": (INPUTS / "level-plural-counts.json")
    .read_text(encoding="utf-8")
    .replace("plural", "\xe9"),
}
RETYPED = {
    "other case": lambda text: text.swapcase().replace("\xc9", "\xe9").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
}


def saved(tmp_path, data):
    path = tmp_path / "d\xe9j\xe0 vu" / "my file.DAT"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("way", SAVED_AS | RETYPED)
@pytest.mark.parametrize("world", WORLDS)
def test_a_world_reads_the_same_however_it_was_saved(tmp_path, world, way):
    clean = read_world(saved(tmp_path, WORLDS[world].encode()))
    other = read_world(saved(tmp_path, (SAVED_AS | RETYPED)[way](WORLDS[world])))
    assert (other.pack, other.overlay, other.warnings) == (clean.pack, clean.overlay, ())


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, way):
    text = (GAS / "pack.toml").read_text(encoding="utf-8").replace("lungs", "l\xfcngs")
    clean = load_pack("yob", [saved(tmp_path, text.encode())]).levels[1].table
    assert load_pack("yob", [saved(tmp_path, SAVED_AS[way](text))]).levels[1].table == clean


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_log_reads_and_resumes_the_same_however_it_was_saved(tmp_path, way):
    game = Game(load_pack("textbook", [write(tmp_path, 'text.shot = "T\xe9ang!"')]), 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        frames = [game.frame, game.step("shoot")]
    path = saved(tmp_path, SAVED_AS[way]((tmp_path / "a.log").read_text(encoding="utf-8")))
    resumed, _, writer = resume(Log(path))
    with writer:
        frames.append(resumed.step("left"))
    assert [record.frame for record in Log(path).records()] == frames
    assert verify(Log(path)).difference == ""


@given(st.text("a \xe9\xb0\u2019\u2192\u2588\u2593\u6d1e\u03a3\U0001f987", max_size=9))
@example("\u2588\u2593a")
def test_utf8_is_never_taken_for_anything_else(tmp_path_factory, symbols):
    text = f'glyph = "{symbols}"'
    assert read_text(saved(tmp_path_factory.mktemp("text"), text.encode())) == text


@pytest.mark.parametrize("encoding", ["cp1250", "shift_jis"])
@pytest.mark.parametrize("padding", ["", " "])
def test_a_comment_in_another_code_page_does_no_harm(tmp_path, encoding, padding):
    words = "p\u0159\xedli\u0161 \u017elu\u0165ou\u010dk\xfd \u6d1e\u7a9f\u3001"
    data = f'# {words}{padding}\nextends = "yob"\n'.encode(encoding, errors="ignore")
    assert read_text(saved(tmp_path, data)).endswith('\nextends = "yob"\n')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_torn_inside_a_character_keeps_its_words(tmp_path, encoding):
    game = Game(load_pack("textbook", [write(tmp_path, 'text.shot = "T\u2588ang!"')]), 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        frames = [game.frame, game.step("shoot")]
    text = (tmp_path / "a.log").read_text(encoding="utf-8") + '{"reason":"\u2588'
    log = Log(saved(tmp_path, text.encode(encoding)[:-1]))
    assert [record.frame for record in log.records()] == frames
    assert log.torn


@pytest.mark.parametrize("call", [("run",), ("check",), ("run", "--world"), ("convert",)])
def test_rich_text_is_called_that(tmp_path, call):
    path = write(tmp_path, '{\\rtf1\\ansi\n\\f0 extends = "yob"\\\n}')
    complaint = wumpus_here(*call, path, status=1 if call == ("check",) else 2).stderr
    assert "this is rich text. Save it as plain text" in complaint


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdin")
@pytest.mark.parametrize(
    ("file", "call", "said"),
    [
        (BOOK_WORLD, ("check", "--games", 2), "ok: no faults"),
        (BOOK_WORLD, ("convert",), 'extends = "textbook'),
        (BOOK_WORLD, ("map", "-o", "a.svg"), "Wrote a.svg"),
        (BOOK_WORLD, ("run", "--frontend", "jsonl", "--world"), '"size":[4,4]'),
        (GAS / "pack.toml", ("check", "--games", 2, "--pack", "yob"), "mod on yob"),
        (ROOT / "tests" / "frozen" / "textbook.log", ("replay", "--verify"), "verified"),
    ],
)
def test_a_pipe_is_read_once_and_works(tmp_path, file, call, said):
    typed = file.read_text(encoding="utf-8")
    assert said in wumpus(*call, "/dev/stdin", typed=typed, cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("map-short-row.map", ":3: line 3 has 4 tiles, and 5 are needed"),
        ("map-two-starts.map", ":4: there is a second S at line 4, column 1"),
        ("level-no-such-room.json", ":20: room 15 has an edge to 16, which is no room"),
        ("level-crowded.json", ":4: 5 rooms are too few for all the things: 10 are needed"),
        ("level-trailing-comma.json", ":20: JSON allows no comma"),
        ("holder-outside.txt", ":4: this puts a pit at [5,1], outside the 4x4 grid"),
        ("uci-too-few-pits.txt", ":4: 3 pits are announced, and 2 given"),
    ],
)
def test_an_awkward_file_is_refused(name, message):
    assert name + message in wumpus("run", "--world", INPUTS / name, status=2).stderr


@pytest.mark.parametrize(
    ("name", "size", "things"),
    [
        ("map-windows.map", [5, 3], {"minion": [[3, 3]], "pit": [[3, 2]], "gold": [[5, 1]]}),
        ("map-walled-gold.map", [5, 3], {"wumpus": [[5, 3]]}),
        ("holder-notepad.txt", [4, 4], {"wumpus": [[1, 3]], "gold": [[2, 3]], "pit": [[3, 1]]}),
        ("uci-stray-pit.txt", [4, 5], {"pit": [[3, 1]]}),
    ],
)
def test_an_awkward_file_plays(name, size, things):
    [frame] = jsonl("--world", INPUTS / name, "--debug")
    assert (frame["size"], {kind: frame["things"][kind] for kind in things}) == (size, things)


def test_a_stray_pit_is_a_warning():
    assert "was dropped" in wumpus("run", "--world", INPUTS / "uci-stray-pit.txt").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: the file is empty"),
        ("Dear diary", ":1: this is no world file"),
        ("\x89PNG\0\0\0", "not a text file"),
        ("size 4\nwumpus 1 1\ngold 2 2", r":2: .* on \[1,1\]"),
        ("size 4\nwumpus 2 2\nglod 2 2", ":3: unknown word 'glod'. Did you mean 'gold'"),
        ("size 4\nwumpus 2 2", ":1: there is no gold"),
        ("3 2\nS-G\n-?-", r":3: '\?' at line 3, column 2"),
        ("3 2\nS-G", ":2: the map ends after 1 rows, and 2 are needed"),
        ("3 1\nS-G\n---", ":3: this is row 2"),
        ('// mine\n{"rooms": []}', ":1: .*comments are not allowed"),
        ("3 1\nS--", ":1: the map has no G"),
        ("S--\n--G\n", ":1: the width and height must come first"),
    ],
)
def test_a_wrong_world_is_refused_by_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_world(write(tmp_path, text, "world"))


def ring(rooms):
    edges = [{"id": n, "edges": [(n + 1) % rooms]} for n in range(rooms)]
    return json.dumps({"rooms": edges})


OVER_THE_LIMIT = {
    "a wide map": ("--world", lambda: "1001 1\nS" + "-" * 999 + "G", "limit of 1000"),
    "a huge grid": ("--world", lambda: "size 999999999\nwumpus 2 2\ngold 2 2", "limit of 1000"),
    "many rooms": ("--world", lambda: ring(100_001), "limit of 100,000"),
    "many rooms in a pack": ("--mod", lambda: f"topology.tunnels = {[[]] * 100_001}", "100,000"),
    "a big world": ("--world", lambda: " " * (32 * 2**20 + 1), "limit of 32 MB"),
    "a big pack": ("--mod", lambda: "#" * (32 * 2**20 + 1), "limit of 32 MB"),
    "deep JSON": ("--world", lambda: '{"rooms":' + "[" * 100_000, "limit of 32 deep"),
    "deep TOML": ("--mod", lambda: "a = " + "[" * 100_000, "limit of 32 deep"),
    "a long dotted key": ("--mod", lambda: "a" + ".a" * 100_000 + " = 1", "limit of 32 deep"),
    "a long inline key": ("--mod", lambda: "b = {a" + ".a" * 100_000 + " = 1}", "limit of 32 deep"),
}


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@pytest.mark.parametrize("case", OVER_THE_LIMIT)
def test_what_is_over_a_limit_is_refused_within_a_gigabyte(tmp_path, case):
    flag, text, message = OVER_THE_LIMIT[case]
    capped = {"preexec_fn": cap_memory} if sys.platform == "linux" else {}
    assert message in wumpus("run", flag, write(tmp_path, text()), status=2, **capped).stderr


def test_a_strangers_text_reaches_the_terminal_as_text(tmp_path):
    nasty = "\\u001b]0;x\\u0007\\u009b[red]{x.__class__}"
    mod = write(tmp_path, f'text.shot = "{nasty}"\nstats."{nasty}" = 1')
    log = tmp_path / "a.log"
    played = wumpus("run", "textbook", "--mod", mod, "--log", log, typed="shoot\n")
    refused = wumpus("run", "--mod", write(tmp_path, f'"{nasty}" = 1'), status=2)
    for said in (played.stdout, wumpus("replay", log).stdout, refused.stderr):
        assert "[red]{x.__class__}" in said
        assert not re.search("[\x07\x1b\x9b]", said)


def test_a_file_is_written_whole_or_not_at_all(tmp_path):
    path = tmp_path / "results.csv"
    write_whole(path, "old")
    script = (
        "import pathlib, resource, sys; from wumpus.core import write_whole\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        "write_whole(pathlib.Path(sys.argv[1]), 'new' * 100)"
    )
    pytest.importorskip("resource")
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=False)
    assert b"cannot write it" in done.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("results.csv", "old")
    ]
