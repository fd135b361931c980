"""Visit the page's Python, with no browser."""

import json

from toy import write

from wumpus.core import user_folder
from wumpus.frontends.web.builder.packs import gather
from wumpus.frontends.web.host.page import Page
from wumpus.play.sounds.synth import STOCK

BUILT_IN = gather([])


def text_of(node):
    if isinstance(node, list):
        return "".join(map(text_of, node[2] if node and isinstance(node[0], str) else node))
    return node


def requests_in(nodes):
    for node in nodes:
        if isinstance(node, list):
            if node[0] == "button" and "data-request" in node[1]:
                yield text_of(node), json.loads(node[1]["data-request"])
            yield from requests_in(node[2])


class Visitor:
    def __init__(self, folder, server=Page, packs=BUILT_IN):
        addresses = {name: f"assets/{name}" for name in (*STOCK, *packs.assets)}
        for name, data in packs.with_catalogue(addresses).items():
            write(folder / "site", data.decode(), name)
        self.server = server(str(folder / "site"))

    def ask(self, *request, changed=()):
        """``changed`` are the files that another tab has written."""
        changed = json.dumps(list(map(str, changed)))
        self.update = json.loads(self.server.handle(json.dumps(request), changed))
        if self.update.get("then") == ["sum_up"]:
            self.last_move = self.update
            self.ask("sum_up")
            self.update |= json.loads(self.server.handle(json.dumps(self.update.pop("then"))))
            self.update["say"] = self.last_move.get("say", []) + self.update.get("say", [])
        return self.update

    @property
    def link(self):
        return self.update["address"]["link"]

    @property
    def log(self):
        return user_folder("logs") / self.update["address"]["request"][1]

    def reloaded(self, folder):
        """Return a new visitor, at the screen where this one stands."""
        request = self.update["address"]["request"]
        self.server._host.close()
        visitor = Visitor(folder)
        visitor.ask(*request)
        return visitor

    def places(self, name):
        return self.update["map"].get("classes", {}).get(name, [])

    def part(self, id):
        return " ".join(map(text_of, self.update["parts"][id]))

    @property
    def said(self):
        return "\n".join(map(text_of, self.update.get("say", [])))

    def buttons(self, *parts):
        return dict(pair for id in parts for pair in requests_in(self.update["parts"][id]))

    def press(self, label):
        buttons = self.buttons(*self.update["parts"])
        return self.ask(*next(buttons[text] for text in buttons if text.endswith(label)))
