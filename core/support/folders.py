"""Where a user's own files live."""

import os
from pathlib import Path
from typing import Literal


def user_folder(
    purpose: Literal[
        "logs", "levels", "packs", "config", "records", "marks", "agents", "drawings", "receipts",
        "cache",
    ],
) -> Path:  # fmt: skip
    """Return one of the user's folders, which may not exist yet.

    They follow the platform's custom, unless ``WUMPUS_HOME`` names a folder to hold them all.
    """
    if home := os.environ.get("WUMPUS_HOME"):
        return Path(home) / purpose
    import platformdirs

    if purpose == "config":
        return platformdirs.user_config_path("wumpus", appauthor=False)
    if purpose == "cache":
        return platformdirs.user_cache_path("wumpus", appauthor=False)
    root = platformdirs.user_state_path if purpose == "logs" else platformdirs.user_data_path
    return root("wumpus", appauthor=False) / purpose
