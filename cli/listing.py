"""``wumpus list``: what is installed."""

import click

from wumpus.cli.common import verbose_option, warn
from wumpus.core import PackEntry, installed, list_packs, printable, user_folder

_SECTIONS = {
    "topologies": "Topologies",
    "verbs": "Verbs",
    "hazards": "Hazards",
    "percepts": "Percepts",
    "scoring": "Scoring rules",
    "rules": "Other rules",
    "formats": "World formats",
    "courses": "Courses",
    "agents": "Agents",
    "coaches": "Coaches",
    "steppers": "Steppers",
    "frontends": "Frontends",
    "observers": "Observers",
    "commands": "Commands",
    "reasoners": "Reasoners",
    "advisors": "Advisors",
    "imaginers": "Imaginers",
}


@click.command("list")
@verbose_option
def command() -> None:
    """List packs, rules, agents and frontends, and where each comes from."""
    formatter = click.get_current_context().make_formatter()
    packs = list_packs()
    warn(*(pack.problem for pack in packs if pack.problem))
    with formatter.section("Packs"):
        formatter.write_dl([(pack.name, _described(pack)) for pack in packs])
    for hook, title in _SECTIONS.items():
        names: dict[str, list[str]] = {}
        for offer in installed().offers:
            if offer.hook == hook:
                names.setdefault(offer.distribution, []).append(offer.name)
        with formatter.section(title):
            for distribution, own in names.items():
                formatter.write(f"  {', '.join(own)} [{distribution}]\n")
            if not names:
                formatter.write("  none\n")
    with formatter.section("Your folders"):
        for purpose in ("packs", "levels", "logs", "config"):
            formatter.write(f"  {purpose:8}{user_folder(purpose)}\n")
    click.echo(printable(formatter.getvalue()), nl=False)


def _described(pack: PackEntry) -> str:
    prefix = "Mod: " if pack.mod else ""
    return f"{prefix}{pack.description} [{pack.distribution or 'yours'}]"
