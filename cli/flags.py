"""Let a pack's settings be flags of their own, in GNU or in Go spelling."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from wumpus.core import installed, user_folder

_FLAG = re.compile(r"(?:--|-(?=\w\w))([A-Za-z][\w-]*)(?:=(.*))?", re.DOTALL)


class CommandWithSettings(click.Command):
    """Reads ``--level 3``, ``-level=3`` and ``--no-shuffle`` as settings, and ``-seed=1`` too."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        return super().parse_args(ctx, _rewritten(args, options))


def _rewritten(args: Sequence[str], options: list[click.Option]) -> list[str]:
    own = {name: option for option in options for name in option.opts}
    waiting = list(args)
    has_pack = False
    rewritten: list[str] = []
    while waiting:
        word = waiting.pop(0)
        flag = _FLAG.fullmatch(word)
        if word == "--":
            return [*rewritten, word, *waiting]
        if flag is None:
            has_pack = has_pack or not word.startswith("-")
            rewritten.append(word)
            continue
        name, value = flag.groups()
        if (option := own.get(f"--{name}")) is None:
            if value is None and name.startswith("no-"):
                name = name[3:]
                value = "false"
            elif value is None:
                follows = (
                    waiting and _is_value(waiting[0]) and (has_pack or not _is_pack(waiting[0]))
                )
                value = waiting.pop(0) if follows else "true"
            rewritten += ["--set", f"{name}={value}"]
        elif option.is_flag and value in ("true", "false"):
            if value == "true":
                rewritten.append(f"--{name}")
        elif value is not None:
            rewritten.append(f"--{name}={value}")
        else:
            rewritten.append(f"--{name}")
            if not option.is_flag and waiting and _is_value(waiting[0]):
                rewritten.append(waiting.pop(0))
    return rewritten


def _is_value(word: str) -> bool:
    return not re.match(r"--?[A-Za-z]", word)


def _is_pack(word: str) -> bool:
    names = {offer.name for offer in installed().of("pack")}
    folders = (Path(word), user_folder("packs") / word)
    return (
        word in names or word.endswith(".toml") or any((f / "pack.toml").exists() for f in folders)
    )
