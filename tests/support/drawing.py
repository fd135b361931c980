"""Draw worlds as the editor's user does, with no frontend."""

from wumpus.core import Game, list_packs
from wumpus.play.editing import starts
from wumpus.play.editing.drawing_files import DrawingFile, Version
from wumpus.play.editing.editor import Editor
from wumpus.play.editing.ruleset import BaseGame, Ruleset

# The world of the textbook's figure, which thought alone wins.
BOOKS_WORLD = {"wumpus": [(1, 3)], "gold": [(2, 3)], "pit": [(3, 1), (3, 3), (4, 4)]}


def base_game(folder, pack, **settings):
    entries = {entry.name: entry for entry in list_packs()}
    return BaseGame(Ruleset(pack, settings), entries, folder / "scratch")


def editor_of(folder, pack, seed=None, **settings):
    """Return an editor of a blank world, or of the one that a seed deals."""
    base = base_game(folder, pack, **settings)
    drawing = starts.blank(base) if seed is None else starts.of_game(Game(base.pack, seed))
    return reopened(folder, DrawingFile.create(Version(base.ruleset, drawing)).name)


def reopened(folder, name):
    return Editor(DrawingFile(name), lambda rules: base_game(folder, rules.pack, **rules.settings))


def touch(editor, tool, *spots):
    editor.take_tool(tool)
    for spot in spots:
        editor.stroke([spot])


def grid(folder, things=BOOKS_WORLD, pack="textbook"):
    editor = editor_of(folder, pack)
    for tool, squares in things.items():
        touch(editor, tool, *squares)
    return editor
