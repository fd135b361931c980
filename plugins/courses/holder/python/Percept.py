"""What an agent senses in one turn of Holder's simulator."""

# ruff: noqa: N999


class Percept:
    """Five bits, all False to begin with."""

    def __init__(self) -> None:
        self.set_percept(False, False, False, False, False)

    def set_percept(
        self, stench: bool, breeze: bool, glitter: bool, bump: bool, scream: bool
    ) -> None:
        self.stench = stench
        self.breeze = breeze
        self.glitter = glitter
        self.bump = bump
        self.scream = scream

    def __str__(self) -> str:
        return ", ".join(f"{name.capitalize()}={sensed}" for name, sensed in vars(self).items())
