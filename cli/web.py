"""``wumpus web``: build the site that plays in a browser, and serve it or write it out."""

import shutil
import threading
import webbrowser
from pathlib import Path

import click
from rich.console import Console

from wumpus.cli import site_folder
from wumpus.cli.common import force_option, verbose_option, warn
from wumpus.core import printable
from wumpus.frontends.web.builder import building, downloads, library, packs, serving


@click.command("web")
@click.argument("named", metavar="[PACK]...", nargs=-1)
@click.option(
    "-o", "--output", type=Path, metavar="DIR", help="Write the site here, and serve nothing."
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Serve on this port.")
@click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="NAME",
    help="Publish this installed plugin too, with its packs. It must be pure Python.",
)
@click.option("--pyodide", type=Path, metavar="DIR", help="Use this copy of Pyodide, and not npm.")
@click.option("--wasmoon", type=Path, metavar="DIR", help="Use this copy of wasmoon, and not npm.")
@force_option
@verbose_option
def command(
    named: tuple[str, ...],
    output: Path | None,
    port: int | None,
    plugins: tuple[str, ...],
    pyodide: Path | None,
    wasmoon: Path | None,
    force: bool,
) -> None:
    """Play in a browser, or make a site that any static host can serve.

    It holds the built-in packs, and each PACK that is named.
    """
    if output and port is not None:
        raise click.UsageError("-o only writes the site, so it takes no --port. Give one.")
    if output:
        site_folder.check_folder(output, named, force=force)
    files = _build(named, [library.installed_plugin(name) for name in plugins], pyodide, wasmoon)
    size = f"{sum(map(len, files.values())) / 1e6:.1f} MB"
    if output:
        site_folder.write_site(output, files, force=force)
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


def _build(
    named: tuple[str, ...], plugins: list[str], pyodide: Path | None, wasmoon: Path | None
) -> dict[str, bytes]:
    plugin_files = library.plugin_files(plugins)
    chosen = packs.gather(named, plugins)
    with Console(stderr=True).status("Fetching") as status:
        fetched = downloads.fetch(pyodide, wasmoon, lambda name: status.update(f"Fetching {name}"))
        if fetched.wasmoon is None:
            chosen.leave_out_lua()
        status.update("Compiling")
        files = building.site_files(chosen, fetched, plugin_files)
    for warning in chosen.warnings:
        warn(warning)
    if not shutil.which("node"):
        warn("without Node.js the site's Python is not compiled, so it takes longer to start.")
    return files
