"""The 2D map: what the player knows of any topology, seen from above."""

from wumpus.frontends.arcade.map.view import MapView

__all__ = ["MapView"]
