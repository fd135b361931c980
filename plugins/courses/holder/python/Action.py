"""The actions of Holder's simulator."""

# ruff: noqa: N999
GOFORWARD = 0
TURNLEFT = 1
TURNRIGHT = 2
GRAB = 3
SHOOT = 4
CLIMB = 5
