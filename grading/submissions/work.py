"""All the files that one student handed in, with the zips among them opened."""

import shutil
from pathlib import Path, PurePosixPath

from wumpus.core import InputError
from wumpus.core.support.archives import DEEPEST_ZIP, stop_if_full, unpack_zip
from wumpus.grading.agents.folders import files_below
from wumpus.grading.agents.scratch import Scratch

MEGABYTES_EACH = 256
_MOST_ZIPS = 20
_DEEPEST_SEARCH = 10
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")


class StudentFiles:
    """``files`` gives where each file is, by the path that its student knows.

    ``refusals`` says why some could not be opened. ``uploads`` has Canvas's number for each file
    or zip that came from there. Nothing is written but in the scratch folder.
    """

    def __init__(self, scratch: Scratch) -> None:
        self.files: dict[PurePosixPath, Path] = {}
        self.refusals: list[str] = []
        self.uploads: dict[str, int] = {}
        self._folders: set[Path] = set()
        self._scratch = scratch
        self._gathered = scratch.place()
        self._bytes_left = MEGABYTES_EACH << 20
        self._zips = 0

    def add(self, path: Path, name: str = "") -> None:
        """Take in a folder, a zip or a file where it lies, as the folder or file ``name``."""
        self._add(path, PurePosixPath(name), 0)

    def gather(self, file: Path, name: str) -> None:
        """Take in a file from among other students', and put it beside this one's others."""
        if file.is_dir() or file.suffix.lower() == ".zip":
            self.add(file, name)
            return
        try:
            if file.stat().st_size > self._bytes_left:
                self.refuse(name, f"it is over the limit of {MEGABYTES_EACH} MB for a student.")
                return
            self._gathered.mkdir(exist_ok=True)
            self._folders.add(self._gathered)
            self.add(shutil.copyfile(file, self._gathered / name), name)
        except OSError as error:
            stop_if_full(error)
            self.refuse(name, f"cannot read it: {error.strerror or error}.")

    def home_of(self, file: Path) -> Path:
        """Return the top of the folder or zip in which one of the files came."""
        return next((folder for folder in file.parents if folder in self._folders), file.parent)

    def upload_of(self, shown: PurePosixPath) -> int:
        """Return the number of the upload that completed a file's version of the work, or 0.

        Each zip is a version. So are the loose files together, which are uploaded in any order.
        """
        if shown.parent.name:
            return self.uploads.get(shown.parts[0], 0)
        loose = (at for name, at in self.uploads.items() if not name.lower().endswith(".zip"))
        return max(loose, default=0)

    def refuse(self, name: object, why: str) -> None:
        """Note a file that was left out."""
        self.refusals.append(why if str(name) in ("", ".") else f"{name} was not opened: {why}")

    def _add(self, path: Path, shown: PurePosixPath, zips_deep: int) -> None:
        try:
            if path.is_dir():
                self._folders.add(path.absolute())
                for file in list(files_below(path, _DEEPEST_SEARCH)):
                    self._add_file(file, shown / file.relative_to(path).as_posix(), zips_deep)
            elif path.is_file():
                self._add_file(path, shown, zips_deep)
            else:
                self.refuse(shown, "it is neither a file nor a folder.")
        except InputError as error:
            self.refuse(shown, error.faults[0].message)
        except OSError as error:
            self.refuse(shown, f"cannot read it: {error.strerror or error}.")

    def _add_file(self, file: Path, shown: PurePosixPath, zips_deep: int) -> None:
        if file.suffix.lower() == ".zip":
            self._open(file, shown, zips_deep + 1)
        elif file.name.lower().endswith(_OTHER_ARCHIVES):
            self.refuse(shown, "of archives, only a zip can be. Unpack it, or zip it again.")
        else:
            self.files[shown] = file.absolute()

    def _open(self, archive: Path, shown: PurePosixPath, zips_deep: int) -> None:
        self._zips += 1
        if zips_deep > DEEPEST_ZIP or self._zips > _MOST_ZIPS:
            if self._zips <= _MOST_ZIPS + 1:
                self.refuse(shown, f"the limit is {_MOST_ZIPS} zips, {DEEPEST_ZIP} deep.")
            return
        folder = self._scratch.place()
        try:
            unpack_zip(archive, folder, megabytes=max(0, -(-self._bytes_left >> 20)))
        except InputError as error:
            stop_if_full(error)
            self.refuse(shown, error.faults[0].message)
            return
        self._bytes_left -= sum(path.stat().st_size for path in folder.rglob("*"))
        self._add(folder, shown, zips_deep)
