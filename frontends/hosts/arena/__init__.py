"""Grade agents: each plays the same worlds, from a process of its own.

`submissions` turns what a user names into `entrants`. `tournament` hands `batch`es to a `pool`
of workers or to a `cluster`. A batch holds the games, and talks through `players` to an agent's
`process`, which one of the `languages` builds and starts; a Python one runs `inside`.
`results` gathers the rows and `grades` sums them up, for `tables`, `sheets`, `replays`,
`gradescope` and `report`.
"""
