"""The built-in frontends, offered through the same hook as any other plugin's."""

from wumpus.core import Catalogue, hookimpl


@hookimpl
def wumpus_frontends() -> Catalogue:
    return {
        "text": "wumpus.frontends.text:TextFrontend",
        "arcade": "wumpus.frontends.arcade:ArcadeFrontend",
        "jsonl": "wumpus.frontends.jsonl:JsonlFrontend",
        "headless": "wumpus.frontends.headless:HeadlessFrontend",
    }
