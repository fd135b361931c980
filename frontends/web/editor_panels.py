"""The panels beside the editor's map: the verdict, the world's form, other drawings, sharing."""

from collections.abc import Iterable, Mapping, Sequence

from wumpus.core import Deductions, PackEntry, WumpusError
from wumpus.frontends.web.update import button, close_button, request_of, section
from wumpus.play.editing import codes, world_files
from wumpus.play.editing.drawing import LONGEST_SIDE, LONGEST_TITLE
from wumpus.play.editing.drawing_files import DrawingFile, kept_drawings
from wumpus.play.editing.editor import Editor
from wumpus.play.editing.ruleset import UNTITLED
from wumpus.play.words.markup import Content, Element, Node, element
from wumpus.play.words.wording import counted, ended, sentence

VERDICT = "verdict"
WORLD = "world"
OPEN = "open"
SHARE = "share"
_BLANKS = {"yob": "Empty cave", "textbook": "Empty grid"}
_MOST_PROBLEMS = 8
_MOST_DECISIONS = 40
_KEYS = (
    "Arrows move the cursor, and Space draws. Digits, [ and ] choose a tool. "
    "Delete or a right click erases. Z undoes, and Y redoes. Shift and a drag moves the map."
)


def _panel(title: str, *content: Content) -> list[Node]:
    heading = element("div.panel-title", element("h3", title), close_button(title, "panel", ""))
    return [heading, element("div.document", content)]


# The verdict


def headline(editor: Editor, open_panel: str, *, is_coming: bool) -> Element:
    """Make the verdict's one line, which opens the rest of it."""
    appraisal = editor.appraisal
    words = "Judging…" if is_coming else "Judge this world"
    style = "headline"
    if appraisal:
        words = appraisal.headline
        style = f"headline.{appraisal.fairness}"
    is_open = open_panel == VERDICT and appraisal is not None
    request = "" if is_open else VERDICT
    made = button("", "panel", request, style=style, aria_expanded=str(is_open).lower())
    made.children.append(element("span", words))
    if appraisal and appraisal.problems:
        made.children.append(element("span.count", counted(len(appraisal.problems), "problem")))
    return made


def verdict(editor: Editor) -> list[Node]:
    keys = section("Keys", element("p.muted", _KEYS), style="roomy")
    if (appraisal := editor.appraisal) is None:
        return _panel("Verdict", keys)
    problems = [
        element("li.bad" if problem.is_fault else "li", problem.text)
        for problem in appraisal.problems[:_MOST_PROBLEMS]
    ]
    if more := appraisal.problems[_MOST_PROBLEMS:]:
        problems.append(element("li.muted", f"And {len(more)} more."))
    shading = "The lit floor is where safe commands lead." if appraisal.play else ""
    return _panel(
        "Verdict",
        element("p", appraisal.words, " ", element("span.muted", shading)),
        section("Problems", element("ul.problems", problems)) if problems else None,
        _deductions(appraisal.deductions) if appraisal.deductions else None,
        keys,
    )


def _deductions(deductions: Deductions) -> list[Element | None]:
    ideas = [
        element("li", element("b", sentence(idea.name), " "), element("span.muted", idea.lesson))
        for idea in deductions.ideas
    ]
    worked_out = [each for each in deductions.each if each.explanation.deductions]
    steps = [
        element(
            "details",
            element("summary", f"Turn {each.turn + 1}: {each.advice.why}"),
            (element("p.muted", line) for line in each.explanation.lines),
        )
        for each in worked_out[:_MOST_DECISIONS]
    ]
    if more := worked_out[_MOST_DECISIONS:]:
        steps.append(element("p.muted", f"And {len(more)} more."))
    return [
        section("Ideas that the win uses", element("ul", ideas)) if ideas else None,
        section("Deductions", *steps),
    ]


# The world


def world(editor: Editor, entries: Mapping[str, PackEntry], typed_title: str) -> list[Node]:
    drawing = editor.drawing
    base = editor.base
    title = element(
        "input",
        id="drawing-title",
        value=typed_title,
        placeholder=UNTITLED,
        maxlength=LONGEST_TITLE,
        autocomplete="off",
    )
    games = [(name, entry.title) for name, entry in entries.items() if not entry.mod]
    fields = [_field("Title", title), _field("Game", _select("game", games, base.ruleset.pack))]
    if len(base.pack.levels) > 1:
        levels = [
            (str(number), f"{number}. {level.presentation.level_title}")
            for number, level in base.pack.levels.items()
        ]
        chosen = str(base.pack.first_level)
        fields.append(_field("Rules of", _select("rules_of_level", levels, chosen)))
    for axis, length in enumerate(drawing.size or ()):
        fields.append(_side(axis, length))
    given = [f"{key}={value}" for key, value in base.ruleset.settings.items() if key != "level"]
    settings = f" Settings: {', '.join(given)}." if given else ""
    return _panel("World", fields, element("p.muted", base.goal() + settings))


def _field(label: str, control: Element) -> Element:
    return element("label.editor-field", element("span", label), control)


def _select(word: str, choices: Iterable[tuple[str, str]], chosen: str) -> Element:
    options = (
        element("option", label, value=value, selected=value == chosen) for value, label in choices
    )
    return element("select", options, data_request=request_of(word))


def _side(axis: int, length: int) -> Element:
    name, less, more = (("Width", "Narrower", "Wider"), ("Height", "Shorter", "Taller"))[axis]
    box = element(
        "input",
        type="number",
        value=length,
        min=1,
        max=LONGEST_SIDE,
        aria_label=name,
        data_request=request_of("side", axis),
    )
    return element(
        "div.editor-field",
        element("span", name),
        button("\N{MINUS SIGN}", "grow", axis, -1, aria_label=less),
        box,
        button("+", "grow", axis, 1, aria_label=more),
    )


# Other drawings


def drawings(editor: Editor, entries: Mapping[str, PackEntry]) -> list[Node]:
    starts = [button(label, "blank", name) for name, label in _BLANKS.items() if name in entries]
    starts.append(button("Deal one", "dealt", title=f"A world of {editor.base.entry.title}"))
    starts.append(element("button", "Open a file", type="button", data_pick="dropped"))
    others = [_kept(file, entries) for file in kept_drawings() if file.name != editor.file.name]
    return _panel(
        "Open",
        element("div.choices", starts),
        element("p.muted", "Each starts a new drawing. This one is kept."),
        section("Your other drawings", *others),
    )


def _kept(file: DrawingFile, entries: Mapping[str, PackEntry]) -> Element:
    drawing = file.now.drawing
    pack = file.now.ruleset.pack
    title = drawing.title or UNTITLED
    size = "{} by {}".format(*drawing.size) if drawing.size else counted(len(drawing.spots), "room")
    opener = button(title, "drawing", file.name)
    opener.children.append(
        element("small", f"{entries[pack].title if pack in entries else pack}, {size}")
    )
    question = f"Delete {title}? That cannot be undone."
    delete = button(
        "Delete", "discard", file.name,
        style="plain", aria_label=f"Delete {title}", data_confirm=question,
    )  # fmt: skip
    return element("div.kept", opener, delete)


# Sharing


def share(editor: Editor) -> list[Node]:
    base = editor.base
    drawing = editor.drawing
    link: list[Element]
    try:
        query = codes.query_of(base.ruleset, drawing)
        link = [
            element("button.primary", "Copy link", type="button", data_link=query),
            element("p.muted", "It plays with hints, reviews and medals, and hides the answer."),
        ]
    except WumpusError as error:
        link = [element("p.bad", ended(sentence(str(error))))]
    downloads = list(world_files.downloads(base, drawing))
    files = [
        element(
            "div.download",
            button(f"Download {_label(each, downloads)}", "save", each.format),
            element("code", each.command),
        )
        for each in downloads
    ]
    return _panel("Share", link, section("For the terminal and the window", *files))


def _label(download: world_files.Download, downloads: Sequence[world_files.Download]) -> str:
    """A format is named only to tell two world files apart."""
    if download.format == world_files.PACK:
        return "pack"
    has_others = any(each.format not in (world_files.PACK, download.format) for each in downloads)
    return f"world file ({download.format})" if has_others else "world file"
