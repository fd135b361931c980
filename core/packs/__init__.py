"""From TOML files to levels that can be played."""
