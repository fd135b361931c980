"""Any input gives a result or an `InputError`, and any commands keep the promises.

A `RuleError` fails these tests: it means that a built-in rule crashed on what the loader let in.
So does an `InputError` that only wraps a crash, and the refusal of a sound input.
"""

import copy
import json
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from commands import BOOK_WORLD, INPUTS
from hypothesis import given, settings
from hypothesis import strategies as st

from wumpus.core import (
    Game,
    InputError,
    Knowledge,
    Log,
    LogWriter,
    Refused,
    list_packs,
    load_pack,
    read_world,
    resume,
    revealed,
    testing,
    verify,
)
from wumpus.play.words.protocol import parse_command

PACKS = {entry.name: entry for entry in list_packs() if entry.distribution and not entry.mod}
RING = BOOK_WORLD.with_name("ring.json")
SOUND_WORLDS = [path.read_bytes() for path in (BOOK_WORLD, RING, INPUTS / "map-windows.map")]
SAMPLES = [*SOUND_WORLDS, *(path.read_bytes() for path in sorted(INPUTS.glob("*.*")))]
WORDS = st.sampled_from(["", "player", "wumpus", "pit", "meet", "1/2", "a.b", "x\0", "score"])
SCALARS = st.integers(-3, 30) | st.sampled_from([10**30, 0.5, -1.0]) | st.booleans() | WORDS
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=5,
)  # fmt: skip


@st.composite
def mangled(draw, samples):
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        piece = draw(
            st.binary(max_size=4) | st.text('0123456789 \n-,[]{}"SG', max_size=4).map(str.encode)
        )
        data = data[:at] + piece + data[at + draw(st.integers(0, 6)) :]
    return data


def keys_of(value, at=()):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in items:
        yield (*at, key)
        if isinstance(item, dict | list):
            yield from keys_of(item, (*at, key))


@st.composite
def with_one_value_changed(draw, documents):
    document = inner = copy.deepcopy(documents[draw(st.integers(0, len(documents) - 1))])
    *parents, last = draw(st.sampled_from(list(keys_of(document))))
    for key in parents:
        inner = inner[key]
    inner[last] = draw(VALUES)
    return document


def search(read, inputs, *, sound, refusal=InputError):
    """Have ``read`` accept each ``sound`` input, and accept or clearly refuse any other."""
    for each in sound:
        read(each)

    @given(inputs)
    def attempt(drawn):
        try:
            read(drawn)
        except refusal as error:
            assert "failed on this file" not in str(error), "a format crashed"

    attempt()


@pytest.fixture(scope="module")
def file():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "input")


@pytest.fixture(scope="module")
def logs(file):
    def log_of(name):
        game = Game(load_pack(name), 1)
        with LogWriter.start(game, file, force=True):
            list(testing.play_randomly(game, 12))
        return file.read_bytes()

    return [log_of("textbook"), log_of("yob")]


def play(pack):
    game = Game(pack, 1)
    game.review()
    list(testing.play_randomly(game, 10))


def read_log(path):
    log = Log(path)
    records = list(log.records(log.starts()[-1].game, debug=True))
    Knowledge(record.frame for record in records).frontier()
    revealed(records)
    verify(log)
    game, _, writer = resume(log)
    with writer:
        list(testing.play_randomly(game, 3))


def test_any_bytes_as_a_world(file):
    def read(data):
        file.write_bytes(data)
        play(load_pack(read_world(file).pack, world=file))

    search(read, st.binary(max_size=60) | mangled(SAMPLES), sound=SOUND_WORLDS)


@st.composite
def hcmus_maps(draw):
    marks = st.sampled_from([*"WPGCABSwx-_,/. ", "P_G", "H_P", "W_H", "G_L", "", "\n"])
    cell = st.just("-") | st.lists(marks, max_size=3).map("".join)
    size = draw(st.integers(0, 4))
    rows = st.lists(st.lists(cell, min_size=size, max_size=size), min_size=size, max_size=size)
    text = "\n".join([str(size), *map(".".join, draw(rows))]).encode()
    return draw(st.just(text) | mangled([text]))


def test_any_cells_in_an_hcmus_map(file):
    def read(data):
        file.write_bytes(data)
        play(load_pack(read_world(file).pack, world=file))

    search(read, hcmus_maps(), sound=[b"3\n-.W.G\n-.-.P\nA.-.-"])


def test_any_value_in_a_level(file):
    def read(level):
        file.write_text(json.dumps(level))
        play(load_pack("hunt", world=file))

    level = json.loads(RING.read_bytes())
    search(read, with_one_value_changed([level]), sound=[level])


def test_any_bytes_as_a_pack(file):
    def read(data):
        file.write_bytes(data)
        play(load_pack(file))

    yob = (PACKS["yob"].folder / "pack.toml").read_bytes()
    search(read, st.binary(max_size=60) | mangled([yob]), sound=[yob])


def test_any_value_in_a_pack(file):
    def read(pack):
        file.write_text(tomli_w.dumps(pack), encoding="utf-8")
        play(load_pack(file))

    names = ["textbook", "yob", "bsd", "hunt", "ti99", "hcmus"]
    texts = [(PACKS[name].folder / "pack.toml").read_text(encoding="utf-8") for name in names]
    packs = [tomllib.loads(text) for text in texts]
    search(read, with_one_value_changed(packs), sound=packs[:2])


def test_any_bytes_as_a_log(file, logs):
    def read(data):
        file.write_bytes(data)
        read_log(file)

    search(read, st.binary(max_size=60) | mangled(logs), sound=logs)


def test_any_value_in_a_log(file, logs):
    def read(lines):
        file.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        read_log(file)

    parsed = [list(map(json.loads, log.splitlines())) for log in logs]
    search(read, with_one_value_changed(parsed), sound=parsed)


def test_any_line_as_a_command():
    def read(line):
        assert isinstance(parse_command(line).verb, str)

    commands = st.fixed_dictionaries({"verb": VALUES, "args": VALUES}).map(json.dumps)
    search(read, st.text(max_size=30) | commands, sound=['{"verb": "left"}'], refusal=Refused)


@pytest.mark.parametrize("name", PACKS)
def test_any_commands_keep_the_promises_across_save_and_resume(file, name):
    pack = load_pack(name)
    verbs = st.sampled_from([*pack.levels[1].params, "again", "same", "reset", "forfeit", "resume"])
    arguments = st.lists(st.integers(-1, 20), max_size=3) | st.lists(VALUES, max_size=2)

    @settings(max_examples=settings.default.max_examples // 5)
    @given(st.integers(0, 2**128), st.lists(st.tuples(verbs, st.just([]) | arguments), max_size=40))
    def check(seed, commands):
        unbroken, saved = Game(pack, seed), Game(pack, seed)
        writer, frames = LogWriter.start(saved, file, force=True), [saved.frame]
        try:
            for verb, args in commands:
                if verb == "resume":
                    writer.close()
                    saved, _, writer = resume(Log(file))
                with suppress(Refused):
                    was = saved.frame
                    frames.append(saved.step(verb, *args))
                    assert was.status == "playing" or verb not in pack.levels[1].params
                    assert unbroken.step(verb, *args) == saved.frame
        finally:
            writer.close()
        assert [record.frame for record in Log(file).records()] == frames
        assert verify(Log(file)).difference == ""

    check()
