"""Draw each built-in cave for docs/caves.md. Run it from the root of the checkout."""

from pathlib import Path

from wumpus.cli.draw import draw
from wumpus.core import load_pack, write_whole

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images" / "caves"

CAVES: dict[str, tuple[str, dict[str, object]]] = {
    "dodecahedron": ("hunt", {"level": 1}),
    "mobius": ("hunt", {"level": 2}),
    "beads": ("hunt", {"level": 3}),
    "hex-torus": ("hunt", {"level": 4}),
    "dendrite": ("hunt", {"level": 5}),
    "lattice": ("hunt", {"level": 6}),
    "torus": ("hunt", {"level": 7}),
    "one-way-lattice": ("yob", {"cave": "one-way-lattice"}),
    "bsd": ("bsd", {}),
    "bsd-250": ("bsd", {"rooms": 250}),
}


def pictures() -> dict[Path, str]:
    """Return each picture's file, and what it should hold."""
    return {
        FOLDER / f"{name}.svg": draw(load_pack(pack, settings=settings))
        for name, (pack, settings) in CAVES.items()
    }


if __name__ == "__main__":
    for path, content in pictures().items():
        write_whole(path, content)
