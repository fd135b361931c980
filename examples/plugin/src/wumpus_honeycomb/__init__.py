"""The plugin's hooks. Each class is named by its path, and imported only when it is used."""

from collections.abc import Mapping
from pathlib import Path

from wumpus.core import Catalogue, hookimpl


@hookimpl
def wumpus_topologies() -> Catalogue:
    return {"hexagons": "wumpus_honeycomb.topology:Hexagons"}


@hookimpl
def wumpus_hazards() -> Catalogue:
    return {"sticky": "wumpus_honeycomb.rules:Sticky"}


@hookimpl
def wumpus_percepts() -> Catalogue:
    return {"ahead": "wumpus_honeycomb.rules:Ahead"}


@hookimpl
def wumpus_scoring() -> Catalogue:
    return {"explorer": "wumpus_honeycomb.rules:Explorer"}


@hookimpl
def wumpus_frontends() -> Catalogue:
    return {"ticker": "wumpus_honeycomb.frontend:Ticker"}


@hookimpl
def wumpus_observers() -> Catalogue:
    return {"graves": "wumpus_honeycomb.graves:Graves"}


@hookimpl
def wumpus_commands() -> Catalogue:
    return {"graves": "wumpus_honeycomb.graves:command"}


@hookimpl
def wumpus_packs() -> Mapping[str, Path]:
    return {"honeycomb": Path(__file__).parent / "pack"}
