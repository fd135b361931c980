"""The log of a run: its lines, and writing, reading, verifying and resuming it."""
