"""Play any pack by typing, at a terminal or from a pipe."""

from wumpus.frontends.text.frontend import TextFrontend

__all__ = ["TextFrontend"]
