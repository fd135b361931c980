"""The ``wumpus`` command. Its subcommands are offered through the same hook as any plugin's."""

from wumpus.core import Catalogue, hookimpl


@hookimpl
def wumpus_commands() -> Catalogue:
    modules = {
        "run": "run",
        "daily": "daily",
        "records": "records",
        "replay": "replay",
        "review": "review",
        "kb": "kb",
        "list": "listing",
        "check": "check",
        "show": "show",
        "new": "new",
        "convert": "convert",
        "map": "draw",
        "eval": "evaluate",
        "worksheet": "worksheet",
        "web": "web",
    }
    home = "wumpus.cli"
    commands = {name: f"{home}.{file}:command" for name, file in modules.items()}
    return commands | {name: f"{home}.install:{name}" for name in ("install", "uninstall")}
