"""The built-in frontends and commands, offered through the same hooks as any other plugin's."""

from wumpus.core import Catalogue, hookimpl


@hookimpl
def wumpus_frontends() -> Catalogue:
    return {
        "text": "wumpus.frontends.text:TextFrontend",
        "arcade": "wumpus.frontends.arcade:ArcadeFrontend",
        "jsonl": "wumpus.frontends.jsonl:JsonlFrontend",
        "headless": "wumpus.frontends.headless:HeadlessFrontend",
    }


@hookimpl
def wumpus_observers() -> Catalogue:
    return {"records": "wumpus.frontends.hosts.runs.record_keeper:RecordKeeper"}


@hookimpl
def wumpus_commands() -> Catalogue:
    modules = {
        "run": "run",
        "daily": "daily",
        "records": "records",
        "replay": "replay",
        "review": "review",
        "list": "listing",
        "check": "check",
        "show": "show",
        "new": "new",
        "convert": "convert",
        "map": "draw",
        "eval": "evaluate",
        "web": "web",
    }
    home = "wumpus.frontends.hosts.cli"
    commands = {name: f"{home}.{file}:command" for name, file in modules.items()}
    return commands | {name: f"{home}.install:{name}" for name in ("install", "uninstall")}
