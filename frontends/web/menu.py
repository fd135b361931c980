"""The page's menu: the games on offer, the daily puzzle, each game's settings, and the records."""

from collections.abc import Mapping
from typing import Any

from wumpus.core import Host, PackEntry, Setting
from wumpus.frontends.web.update import Update, button, pairs, paragraphs
from wumpus.play.presenter.aftermath import DAILY
from wumpus.play.runs import daily, records
from wumpus.play.words.markup import Element, Node, element


class Menu:
    """``entries`` are the site's packs and mods, by the names that links use."""

    def __init__(self, host: Host, entries: Mapping[str, PackEntry]) -> None:
        self._host, self._entries = host, entries

    def games(self) -> Update:
        """Return the first screen."""
        kept = self._host.records()
        names = [name for name, entry in self._entries.items() if not entry.mod and name != DAILY]
        cards = [self._card(name, kept.get(name), not kept and name == names[0]) for name in names]
        cards.insert(1, _daily_card(kept.get(DAILY, {})))
        return Update(screen="menu", parts={"menu": [element("div.cards", *cards)]}, link="")

    def _card(self, name: str, record: Mapping[str, Any] | None, is_first: bool) -> Element:
        entry, goes_on = self._entries[name], self._host.unfinished(name) is not None
        title = entry.title or name
        return element(
            "article.first" if is_first else "article",
            element("h2", title, element("small", " start here") if is_first else None),
            *paragraphs(entry.description),
            element("p.muted", records.in_brief(record).capitalize()) if record else None,
            element(
                "div.row",
                button("Continue", "go_on", name, style="primary", aria_label=f"Continue {title}")
                if goes_on
                else None,
                button(
                    "New game" if goes_on else "Play",
                    "start",
                    name,
                    style="" if goes_on else "primary",
                    aria_label=f"{'New game of' if goes_on else 'Play'} {title}",
                ),
                button("Options", "options", name, aria_label=f"Options of {title}"),
            ),
        )

    def options(self, name: str) -> Update:
        """Return the screen of a pack's settings, mods and records."""
        entry = self._entries[name]
        levels, record = self._host.levels(entry.name), self._host.records().get(name)
        fields: list[Node] = [
            _field(key, setting, levels) for key, setting in self._host.settings(entry.name).items()
        ]
        for key, mod in self._entries.items():
            if mod.mod:
                box = element("input", type="checkbox", name="mod", value=key)
                fields.append(_labelled(f"Mod: {mod.title}", box, mod.description))
        seed = element("input", name="seed", inputmode="numeric", placeholder="any")
        form = element(
            "form.options",
            element("h2", entry.title or name),
            *paragraphs(entry.description),
            element("input", type="hidden", name="pack", value=name),
            *fields,
            _labelled("Seed", seed, "The same seed deals the same games, here or anywhere."),
            pairs(records.described(record), "pairs.card") if record else None,
            element("div.row", element("button.primary", "Play"), button("Back", "menu")),
            data_request='["open"]',
        )
        return Update(screen="menu", parts={"menu": [form]})


def _daily_card(record: Mapping[str, Any]) -> Element:
    puzzle, today = daily.puzzle_of(daily.today()), record.get("today")
    label = {None: "Play", "playing": "Continue"}.get(today, "Practise")
    return element(
        "article",
        element("h2", "Daily puzzle", element("small", f" {puzzle.difficulty}")),
        element("p", "One cave, the same for everyone, that can be won without a guess."),
        element(
            "p.muted",
            f"{puzzle.date:%A}, {puzzle.date.day} {puzzle.date:%B}.",
            f" Streak: {record['streak']}." if record else None,
        ),
        element(
            "div.row",
            button(label, "daily", style="primary", aria_label=f"{label} the daily puzzle"),
        ),
    )


def _field(name: str, setting: Setting, levels: Mapping[int, str]) -> Element:
    """An empty value stands for the default, so that a link holds only what was changed."""
    default = setting.default
    choices: dict[object, str] = {choice: str(choice) for choice in setting.choices}
    if name == "level":
        choices = {n: f"{n} · {title}" if title else str(n) for n, title in levels.items()}
    elif setting.value_type == "bool":
        choices = {False: "Off", True: "On"}
    unset = setting.unset or "Not set" if default is None else str(default)
    control = element("input", name=name, placeholder=unset)
    if choices:
        options = [element("option", unset, value="")] if default is None else []
        options += [
            element("option", text, value="", selected=True)
            if value == default
            else element(
                "option",
                text,
                value=str(value).lower() if value is True or value is False else value,
            )
            for value, text in choices.items()
        ]
        control = element("select", *options, name=name)
    return _labelled(setting.label or name.replace("_", " ").capitalize(), control, setting.help)


def _labelled(label: str, control: Element, help: str) -> Element:
    return element(
        "div.field", element("label", element("span", label), control), element("small", help)
    )
