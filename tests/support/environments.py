"""Fresh Python environments for plugins, so that none is ever installed where the tests run."""

import site
import sys
import sysconfig
import venv
from pathlib import Path

from commands import run


def build_wheel(project, folder):
    """Build a project's wheel with the tools at hand, and return its path."""
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, project)
    (wheel,) = folder.glob("*.whl")
    return wheel


class Environment:
    """A virtual environment that borrows the engine and its libraries, and so needs no index."""

    def __init__(self, folder):
        venv.create(folder, symlinks=sys.platform != "win32")
        paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
        self.python = Path(paths["scripts"]) / "python"
        self.packages = Path(paths["purelib"])
        lines = (f"import site; site.addsitedir({path!a})\n" for path in site.getsitepackages())
        (self.packages / "borrowed.pth").write_text("".join(lines), encoding="ascii")

    def module(self, *args, **options):
        return run(self.python, "-m", *args, **options)

    def wumpus(self, *args, **options):
        return self.module("wumpus", *args, **options)

    def install(self, wheel):
        self.module("pip", "install", "--no-index", "--disable-pip-version-check", wheel)

    def uninstall(self, name):
        self.module("pip", "uninstall", "--yes", name)

    def plant(self, name, source, version="1.0"):
        """Lay out a plugin of one module just as an installer would, which is quicker than one."""
        module = name.replace("-", "_")
        (self.packages / f"{module}.py").write_text(source, encoding="utf-8")
        info = self.packages / f"{module}-{version}.dist-info"
        info.mkdir()
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        (info / "METADATA").write_text(metadata, encoding="utf-8")
        (info / "entry_points.txt").write_text(f"[wumpus]\n{name} = {module}\n", encoding="utf-8")
