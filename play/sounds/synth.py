"""Make the stock sounds from tones and noise."""

import functools
import io
import itertools
import math
import random
import struct
import wave
from collections.abc import Callable
from typing import TypeAlias

Samples: TypeAlias = list[float]

RATE = 22_050

_PURE = (1.0,)
_REED = (1, 0.6, 0.45, 0.3, 0.2)


def _tone(
    seconds: float, start: float, end: float = 0, overtones: tuple[float, ...] = _PURE
) -> Samples:
    """Return a note that slides from one pitch to another."""
    count = int(seconds * RATE)
    slide = ((end or start) / start) ** (1 / count)
    phases = list(itertools.accumulate(math.tau * start * slide**n / RATE for n in range(count)))
    return _mix(
        *([level * math.sin(n * phase) for phase in phases] for n, level in enumerate(overtones, 1))
    )


def _noise(seconds: float, pitch: float) -> Samples:
    """Return a hiss with little above some pitch."""
    draw = random.Random(int(pitch)).random
    share = 1 - math.exp(-math.tau * pitch / RATE)
    samples = []
    rough = 0.0
    smooth = 0.0
    for _ in range(int(seconds * RATE)):
        rough += (draw() * 2 - 1 - rough) * share
        smooth += (rough - smooth) * share
        samples.append(smooth * 1.5 / math.sqrt(share))
    return samples


def _struck(samples: Samples, level: float = 1) -> Samples:
    """Let a sound start at once, and die away."""
    count = len(samples)
    return [level * s * min(1, n / 60) * (1 - n / count) ** 3 for n, s in enumerate(samples)]


def _swelled(samples: Samples, level: float = 1) -> Samples:
    """Let a sound rise quickly, and fall slowly."""
    count = len(samples)
    return [level * s * math.sin(math.pi * (n / count) ** 0.5) for n, s in enumerate(samples)]


def _throbbing(samples: Samples, rate: float, depth: float) -> Samples:
    step = math.pi * rate / RATE
    return [s * (1 - depth * math.cos(n * step) ** 2) for n, s in enumerate(samples)]


def _after(seconds: float, samples: Samples) -> Samples:
    return [0.0] * int(seconds * RATE) + samples


def _mix(*parts: Samples) -> Samples:
    return list(map(sum, itertools.zip_longest(*parts, fillvalue=0.0)))


def _bell(seconds: float, pitch: float, *partials: float) -> Samples:
    tones = enumerate((1, *partials), 1)
    return _mix(*(_struck(_tone(seconds / n**0.5, pitch * ratio), 1 / n) for n, ratio in tones))


def _fanfare() -> Samples:
    tune = ((0, 0.14, 392), (0.13, 0.14, 523), (0.26, 0.14, 659), (0.4, 0.7, 784), (0.4, 0.7, 523))
    return _mix(*(_after(at, _swelled(_tone(held, hz, 0, _REED[:3]))) for at, held, hz in tune))


def _whistle(seconds: float) -> Samples:
    return _swelled(_mix(_tone(seconds, 410, 560), _tone(seconds, 417, 548)), 0.12)


def _beast(seconds: float, start: float, end: float, rasp: float) -> Samples:
    voice = _mix(_tone(seconds, start, end, _REED), _noise(seconds, start * 5))
    return _swelled(_throbbing(voice, rasp, 0.7))


# Each sound's loudness, and its recipe.
STOCK: dict[str, tuple[float, Callable[[], Samples]]] = {
    "click": (0.25, lambda: _struck(_tone(0.04, 1300, 900))),
    "step": (0.25, lambda: _struck(_mix(_noise(0.1, 700), _tone(0.1, 130, 80)))),
    "thud": (0.8, lambda: _mix(_struck(_tone(0.25, 140, 50)), _struck(_noise(0.1, 500), 0.5))),
    "twang": (
        0.55,
        lambda: _mix(_struck(_tone(0.35, 235, 185, _REED)), _swelled(_noise(0.3, 3500), 0.25)),
    ),
    "roar": (0.85, lambda: _beast(1.0, 150, 62, 31)),
    "growl": (0.6, lambda: _beast(0.7, 72, 58, 21)),
    "shriek": (0.45, lambda: _swelled(_throbbing(_tone(0.45, 1500, 750, _REED[:3]), 45, 0.5))),
    "chime": (0.45, lambda: _mix(_bell(0.4, 988, 2), _after(0.09, _bell(0.6, 1319, 2)))),
    "clang": (0.6, lambda: _mix(_bell(0.6, 410, 2.76, 1.51, 5.4), _struck(_noise(0.05, 5000)))),
    "fall": (
        0.55,
        lambda: _mix(_swelled(_tone(1, 950, 160)), _after(1, _struck(_tone(0.3, 100, 45)))),
    ),
    "fanfare": (0.6, _fanfare),
    "flutter": (0.5, lambda: _swelled(_throbbing(_noise(0.75, 1400), 15, 1))),
    "rumble": (
        0.85,
        lambda: _swelled(_throbbing(_mix(_noise(1.2, 130), _tone(1.2, 52, 40)), 8, 0.45)),
    ),
    "tread": (
        0.95,
        lambda: _mix(_struck(_tone(0.4, 110, 45, _REED[:3])), _struck(_noise(0.18, 900), 0.6)),
    ),
    "wind": (0.3, lambda: _swelled(_throbbing(_mix(_noise(1.45, 520), _whistle(1.45)), 1.3, 0.5))),
    "snore": (
        0.4,
        lambda: _mix(_beast(0.8, 58, 70, 26), _after(0.85, _swelled(_noise(0.6, 1100), 0.25))),
    ),
    "crunch": (
        0.5,
        lambda: _mix(*(_after(n * 0.08, _struck(_noise(0.07, 2200 + n * 370))) for n in range(5))),
    ),
}


@functools.cache
def wav(name: str) -> bytes:
    """Return a stock sound as the content of a WAV file."""
    loudness, recipe = STOCK[name]
    samples = recipe()
    gain = 32767 * loudness / max(map(abs, samples))
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"{len(samples)}h", *(round(s * gain) for s in samples)))
    return content.getvalue()
