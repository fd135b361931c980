"""Grade agents: each plays the same worlds, from a process of its own.

`tournament` hands `batch`es to a `pool` of workers or to a `cluster`. A batch holds the
games, and talks through `players` to an agent's `process`, in which `inside` runs.
`results` gathers the rows and `grades` sums them up, for `tables`, `sheets`, `replays`
and `report`.
"""
