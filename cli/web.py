"""``wumpus web``: build the site that plays in a browser, and serve it or write it out."""

import threading
import webbrowser
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from wumpus.cli.common import force_option, verbose_option, warn
from wumpus.core import printable
from wumpus.frontends.web.builder import building, downloads, packs, serving


@click.command("web")
@click.argument("named", metavar="[PACK]...", nargs=-1)
@click.option(
    "-o", "--output", type=Path, metavar="DIR", help="Write the site here, and serve nothing."
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Serve on this port.")
@click.option("--pyodide", type=Path, metavar="DIR", help="Use this copy of Pyodide, and not npm.")
@force_option
@verbose_option
def command(
    named: tuple[str, ...], output: Path | None, port: int | None, pyodide: Path | None, force: bool
) -> None:
    """Play in a browser, or make a site that any static host can serve.

    It holds the built-in packs, and each PACK that is named.
    """
    if output and port is not None:
        raise click.UsageError("-o only writes the site, so it takes no --port. Give one.")
    if output:
        building.check_folder(output, named, force=force)
    chosen = packs.gather(named)
    for name, why in chosen.left_out.items():
        click.echo(printable(f"{name} is left out: {why}."), err=True)
    files = building.site_files(chosen, *_fetched(pyodide))
    size = f"{sum(map(len, files.values())) / 1e6:.1f} MB"
    if output:
        building.write_site(output, files)
        click.echo(printable(f"Wrote {output} ({size}). Any static host can serve it."))
        return
    with serving.server(files, port) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        if port is None and server.server_port != serving.USUAL_PORT:
            warn(f"port {serving.USUAL_PORT} is in use, so the games saved there will not show.")
        click.echo(f"Serving {address} ({size}). Press Ctrl-C to stop.")
        # A browser in the terminal would not return until it is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()


def _fetched(given: Path | None) -> tuple[Path, list[Path]]:
    columns = TextColumn("{task.description:40}"), BarColumn()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(
            f"Fetching Pyodide {downloads.PYODIDE}", total=len(downloads.WHEELS) + 3
        )
        runtime, wheels = downloads.pyodide(given), []
        bar.advance(task, 3)
        for requirement in downloads.WHEELS:
            bar.update(task, description=f"Fetching {requirement}")
            wheels.append(downloads.wheel(requirement))
            bar.advance(task)
    return runtime, wheels
