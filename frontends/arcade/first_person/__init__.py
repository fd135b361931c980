"""The first-person view: any pack's world in 3D, drawn from what the player knows."""

from wumpus.frontends.arcade.first_person.view import FirstPersonView

__all__ = ["FirstPersonView"]
