"""Text stays text, in content and in attributes, however the tree is written."""

import json

import msgspec

from wumpus.play.words.markup import Markup, element, to_html

HOSTILE = '"><script>alert(1)</script>'


def test_only_markup_is_written_unescaped():
    written = to_html(element("p.note", HOSTILE, Markup("<br>"), title=HOSTILE))
    escaped = "&quot;&gt;&lt;script&gt;alert(1)&lt;/script&gt;"
    assert written == f'<p title="{escaped}" class="note">{escaped}<br></p>'


def test_nested_content_is_flattened_and_what_is_empty_is_left_out():
    box = element("input", checked=True, hidden=False, aria_label="On", step=1 / 3)
    tree = element("label", None, "", [["Fog", (box,)]], for_=None)
    assert to_html(tree) == '<label>Fog<input checked="" aria-label="On" step="0.33"></label>'


def test_the_pages_script_gets_the_same_tree():
    sent = json.loads(msgspec.json.encode(element("p.bad", element("b", HOSTILE))))
    assert sent == ["p", {"class": "bad"}, [["b", {}, [HOSTILE]]]]
