"""The build hook that makes one ``wumpus`` package of the source folders."""

import compileall
import os
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDERS = ("cli", "content", "core", "frontends", "grading", "play", "plugins")
MAIN = '''"""The ``wumpus`` command, and ``python -m wumpus``."""

import gc


def main() -> None:
    # A start makes many objects and no garbage, and by default is searched for it every 700.
    gc.set_threshold(50_000)
    try:
        from wumpus.cli import app
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    app.main()


if __name__ == "__main__":
    main()
'''
ROOT_FILES = {
    "__init__.py": '"""A framework for every Wumpus game. Start at `wumpus.core`."""\n',
    "__main__.py": MAIN,
    "py.typed": "",
}


class PackageRoot(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root, "_editable", "wumpus")
        package.mkdir(parents=True, exist_ok=True)
        for name, text in ROOT_FILES.items():
            (package / name).write_text(text, encoding="utf-8", newline="\n")
            if version != "editable":
                build_data["force_include"][str(package / name)] = f"wumpus/{name}"
        if version == "editable":
            # An editable install cannot add a prefix to a folder, so links stand in for one.
            for folder in FOLDERS:
                if not os.path.lexists(package / folder):
                    _link(package / folder, Path("..", "..", folder))
                # pip does this for a wheel. It matters where Python may not write bytecode.
                compileall.compile_dir(Path(self.root, folder), quiet=2)


def _link(link: Path, target: Path) -> None:
    if sys.platform == "win32":
        # Symbolic links need a privilege there; junctions do not.
        import _winapi

        _winapi.CreateJunction(str((link.parent / target).resolve()), str(link))
    else:
        link.symlink_to(target, target_is_directory=True)
