"""The temporary folder in which a run unpacks and builds agents."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Scratch:
    """Hands out places for what is unpacked or built, within one temporary folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._count = 0

    def place(self) -> Path:
        """Return a path at which there is nothing yet. It is short, for the sake of Windows."""
        self._count += 1
        return self._folder / str(self._count)


@contextmanager
def scratch_folder() -> Iterator[Scratch]:
    """Give a `Scratch`, and delete all that is in it afterwards."""
    with tempfile.TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as folder:
        yield Scratch(Path(folder))
