"""The presenter's menu, as screens of the page: the cards, and a pack's settings."""

import datetime as dt
from collections.abc import Callable, Collection, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from wumpus.core import PackEntry
from wumpus.frontends.web.medals import award, medal_counts
from wumpus.frontends.web.update import Address, Update, button, pairs, paragraphs
from wumpus.play.presenter.menu import DAILY, OTHER_PACKS, Card, Menu
from wumpus.play.presenter.settings_form import SettingField
from wumpus.play.runs import GameHost, records
from wumpus.play.words.markup import Element, element


class _NewPlayer(GameHost):
    """Has played nothing, so that no game of whoever builds a site is published with it."""

    def records(self) -> Mapping[str, Mapping[str, Any]]:
        return {}

    def unfinished(self, pack: str | None = None) -> Path | None:
        return None

    def unfinished_daily(self, date: dt.date) -> Path | None:
        return None


def banner_name(pack: str) -> str:
    """Return the name, among a site's assets, of the picture on a pack's card."""
    return f"banner of {pack}"


def cards_screen(menu: Menu, assets: Mapping[str, str], campaigns: Collection[str]) -> Update:
    """Return the first screen. ``campaigns`` are the packs that have more than one level."""

    def draw(card: Card) -> Element:
        record = menu.records.get(card.name, {})
        buttons = [_button(card, way.label, way.word, n) for n, way in enumerate(card.ways_in())]
        if card.result:
            buttons.append(button("See result", "result"))
        if card.name == DAILY:
            buttons.append(button("Calendar", "medals", DAILY))
        elif card.name in campaigns or "ladder" in record:
            buttons.append(
                button("Levels", "medals", card.name, aria_label=f"Levels: {card.title}")
            )
        return _card(card, buttons, assets, medal_counts(record))

    cards = _grouped(menu.cards(), draw)
    return Update(screen="menu", parts={"menu": [cards]}, address=Address("", ["menu"]))


def menu_before_python(entries: Mapping[str, PackEntry], assets: Mapping[str, str]) -> Element:
    """Return the menu that is built into the page. It knows nothing of the player or the date.

    Its Play goes on with a game, if there is one to go on with.
    """
    undated = entries[DAILY].description
    cards = [
        card._replace(description=undated, facts=()) if card.name == DAILY else card
        for card in Menu(_NewPlayer(), entries).cards()
    ]
    return _grouped(cards, lambda card: _card(card, [_button(card, "Play", "", 0)], assets))


def result_screen(menu: Menu) -> Update | None:
    """Return the screen of how today's puzzle went, once it has been played."""
    card = menu.daily_card()
    if card.result is None:
        return None
    after = card.result()
    screen = element(
        "div.sheet",
        element("h2", card.title),
        paragraphs(f"{after.share}\n{after.squares}", "notice"),
        award(after),
        paragraphs(after.verdict, "bold"),
        paragraphs(after.why),
        pairs(card.facts, "pairs.card"),
        element(
            "div.row",
            button("Share result", "copy", after.to_copy, style="primary"),
            button("Back", "menu"),
        ),
        tabindex=-1,
    )
    address = Address("", ["result"])
    return Update(screen="result", title=card.title, parts={"menu": [screen]}, address=address)


def _grouped(cards: list[Card], draw: Callable[[Card], Element]) -> Element:
    """Visitors come for what a site's maker has added, so that goes before our own groups."""
    cards = sorted(cards, key=lambda card: (card.group != "", card.group != OTHER_PACKS))
    sections = []
    for group, members in groupby(cards, key=lambda card: card.group):
        title = "On this site" if group == OTHER_PACKS else group
        heading = element("h2.group", title) if title else None
        sections.append(element("section", heading, element("div.cards", map(draw, members))))
    return element("div.groups", sections, tabindex=-1)


def _button(card: Card, label: str, word: str, index: int) -> Element:
    name = label if label == card.title else f"{label}: {card.title}"
    style = "" if index else "primary"
    return button(label, "way_in", card.name, word, style=style, aria_label=name)


def _card(
    card: Card, buttons: list[Element], assets: Mapping[str, str], medals: Element | None = None
) -> Element:
    banner = assets.get(banner_name(card.name))
    if card.has_settings:
        buttons.append(button("Options", "options", card.name, aria_label=f"Options: {card.title}"))
    return element(
        "article.first" if card.badge == "start here" or not card.name else "article",
        element("img", src=banner, alt="", loading="lazy") if banner else None,
        element(
            "h3" if card.group else "h2",
            card.title,
            element("small", f" {card.badge}") if card.badge else None,
        ),
        paragraphs(card.description),
        paragraphs(" · ".join(f"{name}: {value}" for name, value in card.facts), "muted"),
        medals,
        element("div.row", buttons),
    )


def options_screen(menu: Menu, name: str) -> Update:
    """Return the screen of a pack's settings, mods and records."""
    card = menu.pack_card(name)
    form = menu.form(name)
    record = menu.records.get(name)
    fields = [_labelled(field.label, _control(field), field.help) for field in form.fields()]
    for mod in form.mod_fields():
        box = element("input", type="checkbox", name="mod", value=mod.name)
        fields.append(_labelled(mod.label, box, mod.help))
    seed = element("input", name="seed", inputmode="numeric", placeholder="any")
    screen = element(
        "form.sheet",
        element("h2", card.title),
        paragraphs(card.description),
        paragraphs(form.problem, "bad"),
        element("input", type="hidden", name="pack", value=name),
        fields,
        _labelled("Seed", seed, "The same seed deals the same games, here or anywhere."),
        pairs(records.described(record), "pairs.card") if record else None,
        element("div.row", element("button.primary", "Play"), button("Back", "menu")),
        data_request='["start"]',
        tabindex=-1,
    )
    address = Address(f"?{urlencode({'options': name})}", ["options", name])
    return Update(screen="options", title=card.title, parts={"menu": [screen]}, address=address)


def _control(field: SettingField) -> Element:
    """An empty value stands for the default, so that a link holds only what was changed."""
    if not field.choices:
        return element("input", name=field.name, placeholder=field.text)
    options = [element("option", field.text, value="")] if field.value is None else []
    for value, text in field.choices.items():
        if value == field.value:
            options.append(element("option", text, value="", selected=True))
        else:
            written = str(value).lower() if isinstance(value, bool) else str(value)
            options.append(element("option", text, value=written))
    return element("select", options, name=field.name)


def _labelled(label: str, control: Element, help: str) -> Element:
    return element(
        "div.field", element("label", element("span", label), control), element("small", help)
    )
