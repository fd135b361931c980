"""What the builder tells the page's Python about the site's packs."""

from pathlib import Path

import msgspec

from wumpus.core import PackEntry

FILE = "catalogue.json"


class ListedPack(msgspec.Struct):
    """``where`` is an installed pack's full name, or else a folder beside the catalogue."""

    where: str
    title: str
    description: str
    distribution: str
    mod: bool
    group: str


class SiteCatalogue(msgspec.Struct):
    """The ``packs``, by the names that links use, so that a start need not read them all.

    ``assets`` has the address of each picture, sound and font, by its name in a presentation.
    ``campaigns`` are the packs that have more than one level.
    """

    packs: dict[str, ListedPack]
    assets: dict[str, str]
    campaigns: list[str]

    @classmethod
    def read(cls, folder: Path) -> "SiteCatalogue":
        return msgspec.json.decode((folder / FILE).read_bytes(), type=cls)

    def entries(self, folder: Path) -> dict[str, PackEntry]:
        """Describe the packs, for a catalogue that lies in a folder."""
        return {
            name: PackEntry(
                pack.where if pack.distribution else str(folder / pack.where),
                pack.title,
                pack.description,
                pack.distribution,
                mod=pack.mod,
                group=pack.group,
            )
            for name, pack in self.packs.items()
        }
