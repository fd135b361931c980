"""Write a drawing as the data of a link, and read one back.

A code is a version's digit, then the drawing as JSON, compressed by zlib, in URL-safe base 64.
So it shows nothing at a glance, and zlib's checksum finds damage. It is no secret.
"""

import base64
import zlib
from urllib.parse import urlencode

import msgspec

from wumpus.core import WumpusError, printable
from wumpus.play.editing.drawing import Drawing
from wumpus.play.editing.ruleset import Ruleset

LONGEST_CODE = 6000
"""Common web servers refuse an address of over 8,000 characters."""
_VERSION = "1"
_LARGEST_JSON = 100_000
_DAMAGED = "the world in this link is damaged, or was cut short. Ask for the whole link again."


def query_of(ruleset: Ruleset, drawing: Drawing) -> str:
    """Return the query of the link that plays a drawing, with its question mark."""
    return "?" + urlencode({"pack": ruleset.pack, **ruleset.settings, "world": code_of(drawing)})


def code_of(drawing: Drawing) -> str:
    """Raises `WumpusError` if the drawing is too large for a link."""
    text = msgspec.json.encode(drawing)
    code = _VERSION + base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(code) > LONGEST_CODE or len(text) > _LARGEST_JSON:
        raise WumpusError("this world is too large for a link. Download it, or draw less.")
    return code


def drawing_in(code: str) -> Drawing:
    """Raises `WumpusError` if the code is damaged or too large."""
    too_large = WumpusError("the world in this link is too large. Ask for it as a file.")
    if len(code) > LONGEST_CODE:
        raise too_large
    if not code.startswith(_VERSION):
        raise WumpusError(_DAMAGED)
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(code[1:] + "==")
        text = unpacker.decompress(packed, _LARGEST_JSON + 1)
    except (ValueError, zlib.error):
        raise WumpusError(_DAMAGED) from None
    if len(text) > _LARGEST_JSON:
        raise too_large
    if not unpacker.eof:
        raise WumpusError(_DAMAGED)
    try:
        return msgspec.json.decode(text, type=Drawing)
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = printable(error)[:120]
        raise WumpusError(f"this link holds no world ({cause}). Ask for it again.") from None
