"""The presenter's menu, as screens of the page: the cards, and a pack's settings."""

from itertools import groupby

from wumpus.frontends.web.update import Update, button, pairs, paragraphs
from wumpus.play.presenter.menu import Card, Menu
from wumpus.play.presenter.settings_form import SettingField
from wumpus.play.runs import records
from wumpus.play.words.markup import Element, Node, element


def cards_screen(menu: Menu) -> Update:
    """Return the first screen."""
    sections: list[Node] = [
        element(
            "section",
            element("h3", group) if group else None,
            element("div.cards", map(_card, cards)),
        )
        for group, cards in groupby(menu.cards(), key=lambda card: card.group)
    ]
    return Update(screen="menu", parts={"menu": sections}, link="")


def _card(card: Card) -> Element:
    buttons = [
        button(
            way.label,
            "way_in",
            card.name,
            way.word,
            style="" if index else "primary",
            aria_label=f"{way.label}: {card.title}",
        )
        for index, way in enumerate(card.ways_in())
    ]
    if card.has_settings:
        buttons.append(button("Options", "options", card.name, aria_label=f"Options: {card.title}"))
    return element(
        "article.first" if card.badge == "start here" else "article",
        element("h2", card.title, element("small", f" {card.badge}") if card.badge else None),
        paragraphs(card.description),
        paragraphs(" · ".join(f"{name}: {value}" for name, value in card.facts), "muted"),
        element("div.row", buttons),
    )


def options_screen(menu: Menu, name: str) -> Update:
    """Return the screen of a pack's settings, mods and records."""
    card, form, record = menu.pack_card(name), menu.form(name), menu.records.get(name)
    fields = [_labelled(field.label, _control(field), field.help) for field in form.fields()]
    for mod in form.mod_fields():
        box = element("input", type="checkbox", name="mod", value=mod.name)
        fields.append(_labelled(mod.label, box, mod.help))
    seed = element("input", name="seed", inputmode="numeric", placeholder="any")
    screen = element(
        "form.options",
        element("h2", card.title),
        paragraphs(card.description),
        paragraphs(form.problem, "bad"),
        element("input", type="hidden", name="pack", value=name),
        fields,
        _labelled("Seed", seed, "The same seed deals the same games, here or anywhere."),
        pairs(records.described(record), "pairs.card") if record else None,
        element("div.row", element("button.primary", "Play"), button("Back", "menu")),
        data_request='["open"]',
    )
    return Update(screen="menu", parts={"menu": [screen]})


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
