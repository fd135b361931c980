"""Remember what a command wrote, so that it can tell its own output from a user's file.

A receipt is a hash of the output's kind, name and content. It stops matching once the file is
edited or renamed. Where the file system has extended attributes, the file itself carries it, so
it holds in a container or a moved folder. Elsewhere it is an empty file in the user's folder.
"""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from wumpus.core.support.folders import user_folder

_ATTRIBUTE = "user.wumpus.receipt"


def give_receipt(draft: Path, target: Path, kind: str) -> None:
    """Note that a ``draft``, which is about to become ``target``, is an output of a ``kind``."""
    with draft.open("rb") as file:
        receipt = _receipt(kind, target, hashlib.file_digest(file, "sha256").hexdigest())
    if sys.platform == "linux":
        with suppress(OSError):
            os.setxattr(draft, _ATTRIBUTE, receipt.encode())
            return
    with suppress(OSError):  # With no receipt, the next run asks for --force. Nothing is lost.
        user_folder("receipts").mkdir(parents=True, exist_ok=True)
        _kept_at(target, receipt).touch()


def has_receipt(target: Path, kind: str) -> bool:
    """Say whether a file is an output of a ``kind``, just as it was written."""
    with target.open("rb") as file:
        receipt = _receipt(kind, target, hashlib.file_digest(file, "sha256").hexdigest())
        if sys.platform == "linux":
            with suppress(OSError):
                if os.getxattr(file.fileno(), _ATTRIBUTE) == receipt.encode():
                    return True
    return os.path.exists(_kept_at(target, receipt))  # noqa: PTH110 - it never raises.


def _receipt(kind: str, target: Path, content_hash: str) -> str:
    return _hashed(kind, os.path.normcase(target.name), content_hash)


def _kept_at(target: Path, receipt: str) -> Path:
    return user_folder("receipts") / _hashed(os.path.normcase(target.parent), receipt)


def _hashed(*words: str) -> str:
    return hashlib.sha256(os.fsencode("\0".join(words))).hexdigest()[:32]
