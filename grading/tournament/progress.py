"""The progress bar, which is drawn only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[float], object]]:
    """Show a bar on standard error for a while. Give the function that sets it, from 0 to 1."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _done: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn(what),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(what, total=1)
        yield lambda done: bar.update(task, completed=done)
