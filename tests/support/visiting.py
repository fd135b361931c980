"""Visit the page's Python, with no browser."""

import json

from toy import write

from wumpus.frontends.web.builder.packs import gather
from wumpus.frontends.web.host.page import Page
from wumpus.frontends.web.host.serving import CATALOGUE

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
        for name, data in packs.files.items():
            write(folder / "site", data.decode(), name)
        write(folder / "site", json.dumps(packs.catalogue), CATALOGUE)
        self.server = server(str(folder / "site"))

    def ask(self, *request):
        self.update = json.loads(self.server.handle(json.dumps(request)))
        return self.update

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
