"""Place a sound to the left or the right, in a way that every audio driver can play."""

import io
import math
import wave
from array import array

# The further ear hears a sound this much later, which tells its side as well as loudness does.
_EARS_APART_SECONDS = 0.0006


def panned(content: bytes, side: float) -> bytes:
    """Return a WAV file moved to a ``side`` from -1 to 1. Only 16-bit mono can be moved."""
    with wave.open(io.BytesIO(content)) as file:
        if (file.getnchannels(), file.getsampwidth()) != (1, 2):
            return content
        rate = file.getframerate()
        samples = array("h", file.readframes(file.getnframes()))
    late = array("h", [0]) * round(rate * _EARS_APART_SECONDS * abs(side))
    gain = 1 - 0.85 * math.sin(abs(side) * math.pi / 2)
    far = late + array("h", [round(sample * gain) for sample in samples])
    both = array("h", [0]) * (2 * len(far))
    near = samples + late
    left, right = (far, near) if side > 0 else (near, far)
    both[0::2] = left
    both[1::2] = right
    moved = io.BytesIO()
    with wave.open(moved, "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        file.writeframes(both.tobytes())
    return moved.getvalue()
