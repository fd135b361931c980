"""Rules written in Lua, so that a stranger's pack can have behaviour and still be only data."""
