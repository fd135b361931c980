"""The editor's screen: strokes and keys in, the map and its verdict out."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import ClassVar

from wumpus.core import Game, Refused, WumpusError, place_name
from wumpus.frontends.web import editor_panels as panels
from wumpus.frontends.web.host.drawn_worlds import DrawnWorlds
from wumpus.frontends.web.update import Address, Map, Update, button
from wumpus.play.editing import codes, picture, world_files
from wumpus.play.editing.drawing import LONGEST_SIDE, Spot
from wumpus.play.editing.drawing_files import kept_drawings
from wumpus.play.editing.editor import ERASE, Editor, Tool
from wumpus.play.editing.ruleset import MOST_PLACES_JUDGED_UNASKED, UNTITLED, Ruleset
from wumpus.play.words.markup import Element, Node, element
from wumpus.play.words.wording import ended, sentence

# Python answers one request at a time, so a verdict waits for a lull in the drawing.
_MILLISECONDS_OF_A_LULL = 350
_TOOL_KEYS = "1234567890"
_KEYS: dict[str, list[object]] = {
    "ArrowUp": ["cursor", 0, 1],
    "ArrowDown": ["cursor", 0, -1],
    "ArrowLeft": ["cursor", -1, 0],
    "ArrowRight": ["cursor", 1, 0],
    " ": ["stroke"],
    "Delete": ["rub"],
    "Backspace": ["rub"],
    "Escape": ["let_go"],
    "[": ["next_tool", -1],
    "]": ["next_tool", 1],
    "z": ["undo"],
    "y": ["redo"],
}


class PageEditor:
    """Shows an `Editor`, and answers the ``REQUESTS``."""

    REQUESTS: ClassVar[tuple[str, ...]] = (
        "stroke", "rub", "cursor", "tool", "next_tool", "let_go", "undo", "redo", "judge", "panel",
        "title", "side", "grow", "game", "rules_of_level", "blank", "dealt", "drawing", "discard",
        "save", "try",
    )  # fmt: skip

    def __init__(self, editor: Editor, worlds: DrawnWorlds, assets: Mapping[str, str]) -> None:
        self._worlds = worlds
        self._assets = assets
        self._take(editor)

    def _take(self, editor: Editor) -> None:
        self.editor = editor
        self._is_fresh = True
        self._open = ""
        self._complaint = ""
        self._news = ""
        self._is_verdict_wanted = False
        self._title_in_field = editor.drawing.title
        self._share: tuple[object, list[Node]] | None = None

    def answer(self, request: str, *args: object) -> Update:
        """Do what was asked, and return the screen as it then stands."""
        handler: Callable[..., Update | None] = getattr(self, f"_{request}")
        if request != "judge":
            self._complaint = ""
        try:
            if update := handler(*args):
                return update
            if request not in ("title", "judge"):
                # A field that is made anew while it is typed in loses its caret.
                self._title_in_field = self.editor.drawing.title
        except Refused as refusal:
            self._news = self._complaint = ended(sentence(str(refusal)))
        except WumpusError as error:
            # The whole screen, so that a field shows again what still holds.
            update = self.update()
            if request == "judge":
                update.then = []  # It would only fail again.
                update.pause = 0
            update.notices = [f"error: {line}" for line in str(error).splitlines()]
            return update
        return self.update()

    def catch_up(self, changed: list[Path]) -> Update | None:
        """Show the drawing anew, if another tab has changed it. One that it deleted stays here."""
        path = self.editor.file.path
        if path not in changed or not path.is_file():
            return None
        self.editor.reread()
        self._title_in_field = self.editor.drawing.title
        return self.update()

    # Drawing

    def _stroke(self, *names: str, tool: str = "") -> None:
        self.editor.stroke([*map(_spot_named, names)] or [self.editor.cursor], tool)
        self._tell_of_cursor()

    def _rub(self, *names: str) -> None:
        self._stroke(*names, tool=ERASE)

    def _cursor(self, east: int, north: int) -> None:
        self.editor.move_cursor(east, north)
        self._tell_of_cursor()

    def _tell_of_cursor(self) -> None:
        self._news = self.editor.describe(self.editor.cursor)

    def _tool(self, name: str) -> None:
        self.editor.take_tool(name)
        self._news = f"{self.editor.tool.label}. {self.editor.tool.help}"

    def _next_tool(self, step: int) -> None:
        tools = self.editor.tools
        self._tool(tools[(tools.index(self.editor.tool) + step) % len(tools)].name)

    def _let_go(self) -> None:
        if self.editor.held is None:
            self._open = ""
        self.editor.held = None

    def _undo(self) -> None:
        self.editor.undo()

    def _redo(self) -> None:
        self.editor.redo()

    def _judge(self) -> None:
        self._is_verdict_wanted = False
        self._news = self.editor.judge().headline

    # The panels

    def _panel(self, name: str) -> None:
        self._open = name
        self._is_verdict_wanted = name == panels.VERDICT and not self.editor.appraisal

    def _title(self, text: str) -> None:
        self.editor.entitle(text)

    def _side(self, axis: int, length: int | str) -> None:
        if not str(length).isdecimal() or len(str(length)) > 9:
            raise Refused(f"a side is a number from 1 to {LONGEST_SIDE}")
        if self.editor.drawing.size:
            size = list(self.editor.drawing.size)
            size[axis] = int(length)
            self.editor.resize(*size)
            self._is_fresh = True

    def _grow(self, axis: int, step: int) -> None:
        if size := self.editor.drawing.size:
            self._side(axis, size[axis] + step)

    def _game(self, name: str) -> Update | None:
        base = self._worlds.game_of(Ruleset(name))
        if base.form == self.editor.base.form:
            self.editor.use_rules(base)
            return None
        self._take(self._worlds.blank(base))
        self._open = panels.WORLD
        update = self.update()
        update.notices = [f"That game needs a {base.form}. Your last drawing is kept under Open."]
        return update

    def _rules_of_level(self, number: str) -> None:
        old = self.editor.base.ruleset
        ruleset = Ruleset(old.pack, old.settings | {"level": number})
        self.editor.use_rules(self._worlds.game_of(ruleset))

    def _blank(self, name: str) -> None:
        self._take(self._worlds.blank(self._worlds.game_of(Ruleset(name))))

    def _dealt(self) -> None:
        base = self.editor.base
        self._take(self._worlds.dealt(base, Game(base.pack)))

    def _drawing(self, name: str) -> None:
        self._take(self._worlds.kept(name))

    def _discard(self, name: str) -> None:
        for file in kept_drawings():
            if file.name == name != self.editor.file.name:
                file.path.unlink()

    def _save(self, format: str) -> Update:
        base, drawing = self.editor.base, self.editor.drawing
        for download in world_files.downloads(base, drawing):
            if download.format == format:
                file = Path(tempfile.gettempdir(), "drawn-world")
                file.write_bytes(download.text.encode())
                return Update(download=(download.name, str(file)))
        raise Refused("that kind of file can no longer hold this world")

    def _try(self) -> Update:
        return Update(then=["open", codes.query_of(self.editor.base.ruleset, self.editor.drawing)])

    # What the page shows

    def update(self) -> Update:
        """Return the whole screen."""
        editor = self.editor
        title = editor.drawing.title or UNTITLED
        tools = editor.tools
        keys = dict(zip((tool.name for tool in tools), _TOOL_KEYS, strict=False))
        is_small = len(editor.drawing.places) <= MOST_PLACES_JUDGED_UNASKED
        will_judge = is_small or self._is_verdict_wanted
        update = Update(
            screen="edit",
            title=title,
            address=Address("?edit", ["edit", editor.file.name]),
            keys=_KEYS | {key: ["tool", name] for name, key in keys.items()},
            panel=self._open,
            fresh=self._is_fresh,
            map=Map(picture.map_of(editor, self._assets), whole=True),
            worth_keeping=editor.file.can_undo,
        )
        update.parts = {
            "heading": [element("h2", title), element("p.muted", editor.base.entry.title)],
            "status": [panels.headline(editor, self._open, is_coming=will_judge)],
            "lesson": [self._instruction()],
            "bar": [self._tool_button(tool, keys.get(tool.name, "")) for tool in tools],
            "tools": self._commands(),
            "panel": [],
            "extra": self._side_panel(),
            "complaint": [],
            "edit-news": [self._news],
        }
        if will_judge and not editor.appraisal:
            update.then = ["judge"]
            update.pause = _MILLISECONDS_OF_A_LULL
        self._is_fresh = False
        return update

    def _instruction(self) -> Element:
        editor = self.editor
        if self._complaint:
            return element("p.bad", self._complaint)
        if editor.held:
            held = f"{editor.base.level.presentation.display.place} {place_name(editor.held)}"
            return element("p", f"From {held}, choose where to. Or choose it to let go.")
        return element("p", editor.tool.help)

    def _tool_button(self, tool: Tool, key: str) -> Element:
        pressed = str(tool == self.editor.tool).lower()
        made = button(
            tool.label, "tool", tool.name, key=key, aria_pressed=pressed, data_repeats=True
        )
        icon = picture.icon_of(tool, self.editor.base.level.presentation, self._assets)
        made.children.insert(0, element("span.tool-icon", data_svg=icon, aria_hidden="true"))
        return made

    def _commands(self) -> list[Node]:
        file = self.editor.file
        commands: list[Node] = [
            button("Undo", "undo", aria_disabled=None if file.can_undo else "true"),
            button("Redo", "redo", aria_disabled=None if file.can_redo else "true"),
        ]
        for name in (panels.WORLD, panels.OPEN, panels.SHARE):
            is_open = name == self._open
            request = "" if is_open else name
            commands.append(
                button(name.title(), "panel", request, aria_pressed=str(is_open).lower())
            )
        return [*commands, button("Play", "try", style="play")]

    def _side_panel(self) -> list[Node]:
        editor = self.editor
        if self._open == panels.WORLD:
            return panels.world(editor, self._worlds.entries, self._title_in_field)
        if self._open == panels.OPEN:
            return panels.drawings(editor, self._worlds.entries)
        if self._open == panels.SHARE:
            # Each format is tried, which is too slow to repeat at every key.
            if self._share is None or self._share[0] != editor.file.now:
                self._share = editor.file.now, panels.share(editor)
            return self._share[1]
        return panels.verdict(editor)


def _spot_named(name: str) -> Spot:
    x, y = name.split(",")
    return int(x), int(y)
