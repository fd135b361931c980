"""A stranger's zip is unpacked whole and inside its folder, or refused with nothing written."""

import io
import stat
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wumpus.core import InputError
from wumpus.core.support import archives
from wumpus.core.support.archives import unpack_zip

pytestmark = pytest.mark.filterwarnings("ignore:Duplicate name")


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members:
            if isinstance(name, str):
                name = zipfile.ZipInfo(name)
            archive.writestr(name, content, method)
    return packed.getvalue()


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def unpacked(root, data, **how):
    """Return the files that came out, or else the refusal."""
    archive, folder = root / "a.zip", root / "in" / "out"
    archive.write_bytes(data)
    try:
        unpack_zip(archive, folder, **how)
    except InputError as error:
        assert list(root.rglob("*")) == [archive]
        return str(error)
    files = [path for path in root.rglob("*") if path.is_file() and path != archive]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_archives_as_windows_and_macos_make_them(tmp_path):
    data = zipped(
        ("cave/", ""), ("cave\\art\\me.png", "1"), ("__MACOSX/cave/._a", "2"), (".DS_Store", "3"),
        ("./why?.txt", "4"), ("aux.py", "5"), ("ZoeXX.py", "6"),
    ).replace(b"XX", "\u0308".encode())  # fmt: skip
    wanted = {"cave/art/me.png": b"1", "why_.txt": b"4", "_aux.py": b"5", "Zo\xeb.py": b"6"}
    assert unpacked(tmp_path, data) == wanted


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(("a", ""), ("../b", "")), "outside itself"),
        (zipped(("a\\..\\..\\b", "")), "outside itself"),
        (zipped(("/b", "")), "outside itself"),
        (zipped(("C:b", "")), "outside itself"),
        (zipped((link("a"), "..")), "is a link"),
        (zipped(("a", ""), ("A", "")), "twice"),
        (zipped(("a", ""), ("a/b", "")), "twice"),
        (zipped(("a/b", ""), ("a", "")), "twice"),
        (zipped(("a/" * 40 + "b", "")), "32 deep"),
        (zipped(("a" * 300, "")), "too long"),
        (zipped(("a", bytes(600_000)), ("b", bytes(600_000))), "limit of 1 MB"),
        (zipped(*((str(n), "") for n in range(101))), "limit of 100 files"),
        (zipped(("a", "b"), method=zipfile.ZIP_BZIP2), "Deflate"),
        (zipped(("a", "b"))[:-9], "damaged"),
        (zipped(("a", "whole"), method=zipfile.ZIP_STORED).replace(b"whole", b"holes"), "damaged"),
        (b"", "no zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unfit_archive_is_refused(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(archives, "MOST_FILES", 100)
    assert cause in unpacked(tmp_path, data, megabytes=1)


def test_a_folder_that_holds_something_is_kept(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(("a", "b")))
    with pytest.raises(InputError, match="cannot write"):
        unpack_zip(tmp_path / "a.zip", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


PIECES = ["..", ".", "/", "\\", "a", "A", "C:", " ", "nul", "\xe9", ".zip", "*", "\n"]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
SOUND = zipped(("a/pack.toml", "name = 'a'" * 9), ("b", "d"))


@given(st.lists(NAMES, max_size=3))
def test_no_name_leads_outside(tmp_path_factory, names):
    data = zipped(*((name, "x") for name in names))
    found = unpacked(tmp_path_factory.mktemp("names"), data)
    assert isinstance(found, str) or set(found.values()) <= {b"x"}


@given(st.lists(st.tuples(st.integers(0, len(SOUND) - 1), st.integers(0, 255)), max_size=5))
def test_damage_is_refused_or_harmless(tmp_path_factory, changes):
    data = bytearray(SOUND)
    for at, byte in changes:
        data[at] = byte
    found = unpacked(tmp_path_factory.mktemp("damage"), data)
    assert isinstance(found, str) or set(found.values()) <= {b"name = 'a'" * 9, b"d"}
