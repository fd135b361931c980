"""Read a Python agent's code as it is really handed in."""

# ruff: noqa: PTH123

from importlib.util import decode_source

NOTEBOOK = ".ipynb"


def read_source(path: str) -> str:
    """Return a file's code, or a notebook's code cells. Raises `OSError` or `ValueError`."""
    with open(path, "rb") as file:
        data = file.read()
    if path.lower().endswith(NOTEBOOK):
        return _code_cells(data)
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        # Python would refuse it, but a stray byte in a comment should cost nobody a grade.
        # No library can be imported to guess, since the agent's own modules may hide what it needs.
        wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        return data.removeprefix(b"\xef\xbb\xbf").decode("utf-16" if wide else "cp1252", "replace")


def _code_cells(data: bytes) -> str:
    import json  # Here, since few agents are notebooks.

    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("this is a notebook that cannot be read. Export it as .py.") from None
    # A line for Jupyter itself, such as `!pip install`, is kept as a comment so that lines count.
    lines = (line for cell in code for line in cell.splitlines())
    return "".join(f"#{line}\n" if line.startswith(("%", "!")) else f"{line}\n" for line in lines)
