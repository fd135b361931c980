"""What runs inside a Python agent's process. The package `players` is the other end.

A process starts for every 100 games, so these modules import as little as they can: not
the engine, `typing` or `pathlib`. Only `native` needs the engine.

Only `serve` and `start` need a process to themselves. Where there can be none, as in a
browser, `loading.AgentFile` gives a `drivers.Driver` that can be called directly.
"""
