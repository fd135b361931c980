"""The minimal core: commands in; facts, events and frames out. It reads no file."""
