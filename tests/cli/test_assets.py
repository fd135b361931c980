"""A pack's own pictures, sounds and font."""

import io
import itertools
import shutil
import sys
import wave
from array import array
from contextlib import suppress
from pathlib import Path

import pytest
from commands import INPUTS, run, wumpus_here
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from wumpus.core import Log, find_asset, load_pack, verify
from wumpus.frontends.arcade.assets import Unreadable, read_sound
from wumpus.play.runs import GameHost

SOUNDS = INPUTS / "wide-sounds"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pack(name, text, *pictures):
    Path(name, "art").mkdir(parents=True)
    Path(name, "pack.toml").write_text(text, encoding="utf-8")
    for picture in pictures:
        Image.new("RGB", (4, 4), "red").save(Path(name, picture))
    return f"./{name}"


def test_each_file_is_found_beside_the_pack_that_named_it_also_after_a_resume():
    game = pack("lair", 'extends = "textbook"\nthings.pit.look.image = "a.png"', "a.png")
    text = "things.gold.look.image = 'a.png'\nthings.player.look.image = 'ART\\me.PNG'"
    mod = pack("gilt", text, "a.png", "art/me.png")
    first, second = GameHost(log=Path("a.log")), GameHost()
    first.start(game, [mod])
    first.close()
    looks = second.resume(Path("a.log")).presentation.looks
    found = [second.asset(looks[kind].image) for kind in ("pit", "gold", "player")]
    second.close()
    assert found == [Path(p).resolve() for p in ("lair/a.png", "gilt/a.png", "gilt/art/me.png")]
    assert Path.cwd().name not in Path("a.log").read_text(encoding="utf-8")
    assert verify(Log("a.log")).difference == ""


@pytest.mark.parametrize("name", ["../b.png", "lair/../b.png", "art/../../b.png", "\0", "art", ""])
def test_nothing_outside_a_pack_is_found(name):
    Path("b.png").touch()
    game = pack("lair", 'extends = "yob"')
    assert find_asset(name, [game]) is None
    assert find_asset(str(Path("b.png").resolve()), [game]) is None


def test_check_names_each_file_that_is_missing_or_unreadable_with_its_line():
    lines = [
        'extends = "textbook"',
        'things.player.look.image = "lair/missing.png"',
        'cues.bump.sound = "missing.wav"',
        'things.pit.look.image = "pack.toml"',
        'cues.shot.sound = "a.png"',
        'display.font = "a.png"',
        'things.gold.look.image = "a.png"',
        'cues.scream.sound = "float.wav"',
    ]
    game = pack("lair", "\n".join(lines), "a.png")
    shutil.copy(SOUNDS / "float.wav", game)
    warnings = wumpus_here("check", game, "--games", 2).stderr.splitlines()
    causes = ["is missing", "is missing", "as a picture", "as a sound", "as a font"]
    for number, (warning, cause) in enumerate(zip(warnings, causes, strict=True), 2):
        assert f"pack.toml:{number}: " in warning and cause in warning
    assert load_pack(game).warnings == ()


@pytest.mark.parametrize("name", ["24-bit.wav", "float.wav"])
def test_a_wide_sound_is_played_with_16_bits(name):
    with wave.open(io.BytesIO(read_sound(SOUNDS / name))) as file:
        assert file.getsampwidth() == 2
        samples = array("h", file.readframes(file.getnframes()))
    steps = [abs(b - a) for a, b in itertools.pairwise(samples)]
    assert max(samples) > 3000
    assert max(steps) < max(samples) / 2, "a tone has become noise"


@given(
    st.lists(st.tuples(st.integers(0, 90), st.integers(0, 255)), max_size=4), st.integers(0, 200)
)
def test_a_damaged_sound_is_played_or_refused(tmp_path_factory, changes, length):
    data = bytearray((SOUNDS / "float.wav").read_bytes()[:200])
    for at, byte in changes:
        data[at] = byte
    path = tmp_path_factory.mktemp("sound") / "a.wav"
    path.write_bytes(data[:length])
    with suppress(Unreadable), wave.open(io.BytesIO(read_sound(path))) as file:
        assert file.getnframes() and file.getsampwidth() <= 2


def test_check_needs_none_of_the_extras():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['numpy', 'gymnasium', 'arcade']))\n"
        "from wumpus.cli.app import main; main(['check', 'textbook', '--games', '2'])"
    )
    assert "no faults, no warnings" in run(sys.executable, "-c", script).stdout
