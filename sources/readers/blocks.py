"""How the readers of structured formats write headings, list numbers and table rows as text."""

import re

from ..layout.headings import is_heading, is_label

_NUMERALS = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_NUMBER_ALONE = re.compile(r"(?:\(?(?:\d[\d.]{0,8}|[a-zA-Z]|[ivx]{1,5})[.)]|\d{1,2}\.\d{1,2}|[•·o-])\s*")
_LEADING_NUMBER = re.compile(r"\(?\w[\w.]{0,8}[.)]\s|\d+\.\d+\s")
_LONG_CELL = 300


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def roman(value: int) -> str:
    if not 0 < value < 4000:
        return str(value)
    letters = ""
    for worth, numeral in _NUMERALS:
        times, value = divmod(value, worth)
        letters += numeral * times
    return letters


def letter(value: int) -> str:
    """`a` to `z`, then `aa`, `bb`."""
    return chr(ord("a") + (value - 1) % 26) * ((value - 1) // 26 + 1) if 0 < value < 1000 else str(value)


def styled(text: str, level: int) -> str:
    """Drafters also use heading styles to number whole sentences, which are no headings."""
    words = text.strip()
    is_sentence = len(words) > 160 or (
        words[-1:] in ".;," and not is_label(_LEADING_NUMBER.sub("", words, count=1).rstrip("."))
    )
    return words if is_sentence or not level else f"{'#' * level} {' '.join(words.split())}"


def table_row(cells: list[list[str]]) -> list[str]:
    """A row of data is one paragraph. A table that only lays out wording keeps its paragraphs."""
    cells = [[paragraph for paragraph in cell if paragraph.strip()] for cell in cells]
    cells = [cell for cell in cells if cell]
    while len(cells) > 1 and len(cells[0]) == 1 and _NUMBER_ALONE.fullmatch(cells[0][0]):
        (number,), (first, *rest), *others = cells
        cells = [[f"{number.strip()} {first.lstrip('# ')}", *rest], *others]
    paragraphs = [paragraph for cell in cells for paragraph in cell]
    if len(cells) < 2 or any(len(cell) > 1 and sum(map(len, cell)) > _LONG_CELL for cell in cells):
        return paragraphs
    texts = [" ".join(" ".join(paragraph.lstrip("# ") for paragraph in cell).split()) for cell in cells]
    label, *explanation = (paragraph.lstrip("# ").strip() for paragraph in cells[0])
    words = _LEADING_NUMBER.sub("", label, count=1)
    if len(cells) == 2 and is_heading(words) and not any(map(str.isdigit, words)):
        return [" ".join([f"{label.rstrip(':.')}:", *explanation, texts[1]])]
    return [" | ".join(texts)]
