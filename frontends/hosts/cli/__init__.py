"""The ``wumpus`` command: the host that loads packs, starts games and hands them to frontends."""

from wumpus.frontends.hosts.cli.app import main

__all__ = ["main"]
