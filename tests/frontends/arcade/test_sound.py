"""The stock sounds are real sounds, and packs name only shapes and sounds that exist."""

import array
import io
import wave

import pytest

from wumpus.core import load_pack
from wumpus.play.maps import figures
from wumpus.play.sounds import synth


@pytest.mark.parametrize("name", synth.STOCK)
def test_a_stock_sound_is_short_audible_and_free_of_clicks(name):
    with wave.open(io.BytesIO(synth.wav(name))) as file:
        samples = array.array("h", file.readframes(file.getnframes()))

    assert 0.02 < len(samples) / synth.RATE < 1.5
    assert 5000 < max(map(abs, samples)) < 32000
    assert max(abs(samples[0]), abs(samples[-1])) < 300


@pytest.mark.parametrize("name", ["yob", "hunt", "bsd", "textbook", "world3d", "super"])
def test_built_in_packs_use_stock_names(name):
    for level in load_pack(name).levels.values():
        shown = level.presentation
        assert {cue.sound for cue in shown.cues.values()} <= {"", *synth.STOCK}
        assert {look.shape for look in shown.looks.values()} <= {"", *figures.STOCK}
