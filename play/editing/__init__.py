"""The editor of worlds, as plain data and calls. A frontend only shows it.

A `drawing` is a world, and `edits` change one. With a `ruleset` it makes a pack, which is what
is judged, played and downloaded. `editor` holds these together for a frontend.
"""
