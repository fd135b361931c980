"""Read a Python agent's code as it is really handed in."""

import codecs
import json
from pathlib import Path

NOTEBOOK = ".ipynb"


def read_source(path: str) -> str:
    """Return a file's code, or a notebook's code cells. Raises `OSError` or `ValueError`."""
    from chardet import EncodingEra, detect  # Slow to import.

    # Before a stray byte, the mark would be taken for three letters.
    data = Path(path).read_bytes().removeprefix(codecs.BOM_UTF8)
    if path.lower().endswith(NOTEBOOK):
        return _code_cells(data)
    # More encodings than `read_text` knows, since `# coding:` may name any.
    found = detect(data, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    text = data.decode(found["encoding"] or "utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _code_cells(data: bytes) -> str:
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("this is a notebook that cannot be read. Export it as .py.") from None
    # A line for Jupyter itself, such as `!pip install`, is kept as a comment so that lines count.
    lines = (line for cell in code for line in cell.splitlines())
    return "".join(f"#{line}\n" if line.startswith(("%", "!")) else f"{line}\n" for line in lines)
