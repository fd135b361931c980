"""The ``wumpus`` command. Its subcommands are offered through the same hook as any plugin's."""

from wumpus.core import Catalogue, hookimpl


@hookimpl
def wumpus_commands() -> Catalogue:
    paths = {
        "run": "run:command",
        "daily": "daily:command",
        "records": "records:command",
        "replay": "replay:command",
        "review": "review:command",
        "kb": "kb:command",
        "list": "listing:command",
        "check": "check:command",
        "show": "show:command",
        "new": "new:command",
        "convert": "convert:command",
        "map": "draw:command",
        "eval": "evaluate:command",
        "worksheet": "worksheet:command",
        "web": "web:command",
        "install": "install:install",
        "uninstall": "install:uninstall",
    }
    return {name: f"wumpus.cli.{path}" for name, path in paths.items()}
