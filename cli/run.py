"""``wumpus run``: play a game."""

from pathlib import Path
from typing import Any

import click

from wumpus.cli.common import (
    check_seed,
    mod_option,
    parse_settings,
    set_option,
    verbose_option,
)
from wumpus.cli.continuing import deepest_level, log_to_continue, may_ask, welcome
from wumpus.cli.flags import CommandWithSettings
from wumpus.cli.playing import chosen_frontend, hosting, playing_options
from wumpus.core import (
    Frontend,
    Log,
    Pack,
    Presentation,
    WumpusError,
    load_pack,
    printable,
    read_world,
)
from wumpus.play.runs import GameHost

DEFAULT_PACK = "hunt"
_NEWEST = "\0newest"
_GAME_NUMBER = click.IntRange(1, 10**12)


@click.command("run", cls=CommandWithSettings, add_help_option=False)
@click.argument("name", metavar="[PACK]", required=False)
@mod_option
@click.option("--world", metavar="FILE", help="Play a JSON level, a tile map or a course world.")
@set_option
@click.option("--seed", type=int, metavar="N", help="Deal the games of this seed.")
@click.option("--game", type=_GAME_NUMBER, metavar="N", help="Begin with this game of the seed.")
@click.option("--layout", type=_GAME_NUMBER, metavar="N", help="Keep what `same` keeps of game N.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value=_NEWEST,
    metavar="[LOG]",
    help="Go on with a log, the newest, or PACK's.",
)
@click.option(
    "--to", type=click.IntRange(0), metavar="TURN", help="With --resume: branch from here."
)
@click.option("--watch", is_flag=True, help="Play the game again whenever the pack is saved.")
@playing_options
@verbose_option
@click.option(
    "-h", "--help", "show_help", is_flag=True, help="Show this, with the pack's settings."
)
def command(**given: Any) -> None:
    """Play PACK, an installed name or a path. The default is hunt.

    Each of a pack's settings is a flag too: --level 3 means --set level=3.
    """
    if given["watch"] and not given["resume"]:
        if given["name"]:
            given["name"] = _folder_here_first(given["name"])
        given["mods"] = tuple(map(_folder_here_first, given["mods"]))
    _pass_on_settings(given)
    if given["show_help"]:
        _show_help(_load(given, DEFAULT_PACK))
        return
    _check_combination(given)
    with hosting(given) as host:
        _play(host, given)


def _folder_here_first(name: str) -> str:
    """Prefer a pack's folder here to its installed copy, which nobody is going to save."""
    here = (file.parent.name for file in Path().glob("*/pack.toml"))
    return f"./{name}" if name in here else name


def _pass_on_settings(given: dict[str, Any]) -> None:
    """A pack's own setting may have the name of an agent's option, and then comes first."""
    for name in ("timeout", "percepts"):
        if given[name] is None or (given["agent"] and given["resume"]):
            continue
        if not given["agent"] or name in _load(given | {"pairs": ()}, "textbook").settings:
            given["pairs"] += (f"{name}={given[name]}",)
            given[name] = None


def _play(host: GameHost, given: dict[str, Any]) -> None:
    names_game = any(given[key] for key in ("name", "mods", "world", "pairs", "game", "agent"))
    frontend = chosen_frontend(host, given["frontend"]) if given["frontend"] else None
    log = _log_named(host, given)
    if log is None and not names_game and frontend and frontend.has_menu:
        frontend.menu()
        return
    if log is None and given["seed"] is None and may_ask(given):
        if given["name"] and (deepest := deepest_level(host, given["name"])):
            given["pairs"] = (deepest,)
        else:
            log = log_to_continue(given["name"] or DEFAULT_PACK, or_any_campaign=not given["name"])
        if not given["name"]:
            welcome()
    if log is None:
        pack = _load(given, host.seat.pack if host.seat else DEFAULT_PACK)
        if host.seat:
            host.seat.check_can_play(pack)
        frontend = frontend or _default_frontend(host, pack.levels[pack.first_level].presentation)
        frontend.play(host.begin(pack, given["game"] or 1, given["layout"]))
    else:
        logged = Log(log).presentations
        frontend = frontend or _default_frontend(host, next(iter(logged.values())))
        frontend.play(host.resume(log, game=given["game"], turn=given["to"]))


def _check_combination(given: dict[str, Any]) -> None:
    check_seed(given["seed"])
    if given["resume"] is None:
        if given["to"] is not None:
            raise click.UsageError("--to names a turn of a log. Add --resume.")
    elif (
        given["seed"] is not None
        or (given["name"] and given["resume"] != _NEWEST)
        or any(given[k] for k in ("mods", "world", "pairs", "no_log"))
    ):
        raise click.UsageError(
            "--resume takes the pack, mods, world, settings and seed from the log, "
            "and goes on logging. Leave those out, and --no-log too."
        )


def _load(given: dict[str, Any], default: str) -> Pack:
    name = given["name"]
    world = given["world"]
    if name is None:
        # A course agent's own pack outranks the one that its world file would pick.
        wanted = read_world(world).pack if world else default
        name = default if default.startswith(f"{wanted}-") else wanted
    return load_pack(name, given["mods"], world, parse_settings(given["pairs"]))


def _default_frontend(host: GameHost, shown: Presentation) -> Frontend:
    return chosen_frontend(host, None, likes_window=shown.display.window)


def _log_named(host: GameHost, given: dict[str, Any]) -> Path | None:
    if not given["resume"]:
        return None
    if given["resume"] != _NEWEST:
        return Path(given["resume"])
    if given["name"] is None:
        return host.newest_log()
    if log := host.unfinished(given["name"]):
        return log
    raise WumpusError(f"there is no unfinished game of {given['name']}. Leave out --resume.")


def _show_help(pack: Pack) -> None:
    context = click.get_current_context()
    formatter = context.make_formatter()
    context.command.format_help(context, formatter)
    rows = []
    for name, setting in pack.settings.items():
        values = {"bool": "true|false", "str": "TEXT"}.get(setting.value_type, "N")
        notes = []
        if setting.choices:
            notes.append(f"One of {', '.join(map(str, setting.choices))}.")
        if setting.low is not None and setting.high is not None:
            notes.append(f"From {setting.low} to {setting.high}.")
        if setting.default is not None:
            notes.append(f"[default: {str(setting.default).lower()}]")
        rows.append((printable(f"--{name} {values}"), printable(" ".join([setting.help, *notes]))))
    if rows:
        with formatter.section(printable(f"Settings of {pack.name}")):
            formatter.write_dl(rows)
    click.echo(formatter.getvalue(), nl=False)
