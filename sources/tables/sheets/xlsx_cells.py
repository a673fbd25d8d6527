"""The cells and texts in the XML of an XLSX file, taken many at a time with Polars."""

import html
import io
import re
from collections.abc import Iterator
from functools import reduce
from typing import IO

import polars as pl

from ....core import limits
from ....core.errors import InputError

_PIECE = 4 * limits.MB
_LONGEST = 4 * limits.MB
_ROOT = re.compile(r"<(\w+:)?(?:worksheet|sst|comments|wsDr)\b")
_BARE_CELL = r"<c([\t\r\n/>])"
_ASIDE = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*["']([^"']*)""")
_ESCAPE = re.compile(r"_x([0-9A-CEFa-cef][0-9A-Fa-f]{3}|[Dd][0-7][0-9A-Fa-f]{2})_")
_ELEMENT = re.compile(r"<(/?\w+)([^<>]*)>([^<]*)")
_RAISED = str.maketrans("0123456789+-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾")


def pieces(packed: IO[bytes], unit: str) -> Iterator[str]:
    """The XML in pieces that end with a whole `unit` element, without prefixes, comments or CDATA."""
    buffered = io.BufferedReader(packed)  # pyright: ignore[reportArgumentType]
    is_wide = buffered.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = io.TextIOWrapper(buffered, "utf-16" if is_wide else "utf-8", errors="replace", newline="")
    waiting = text.read(_PIECE)
    prefix = (root[1] or "") if (root := _ROOT.search(waiting)) else ""
    end = f"</{prefix}{unit}>"
    while more := text.read(_PIECE):
        whole, found, rest = waiting.rpartition(end)
        if len(rest) > _LONGEST:
            if re.search(rf"</{prefix}[ct]>", rest) or ">" not in rest:
                raise InputError(f"It is damaged: one {unit} takes over {limits.megabytes(_LONGEST)}.")
            whole, found, rest = waiting.rpartition(">")
        yield _plain(whole + found, prefix)
        waiting = rest + more
    yield _plain(waiting, prefix)


def _plain(xml: str, prefix: str) -> str:
    if "!" in xml and "<!" in xml:
        xml = _ASIDE.sub(lambda found: html.escape(found[1] or ""), xml)
    return xml.replace(f"<{prefix}", "<").replace(f"</{prefix}", "</") if prefix else xml


def attributes(tag: str) -> dict[str, str]:
    return dict(_ATTRIBUTE.findall(tag[:1000]))


def column_number(letters: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("A") + 1, letters, 0) - 1


def _elements(xml: str, pattern: str) -> pl.Series:
    return pl.Series([xml]).str.extract_all(pattern).explode().drop_nulls()


def texts_in(xml: str) -> pl.Series:
    return _texts(_elements(xml, r"(?s)<si\s*/>|<si[\s>].*?</si>"))


def _texts(elements: pl.Series) -> pl.Series:
    """Few texts have escapes or several runs; those are read one by one."""
    texts = elements.str.extract(r"<[tv](?:\s[^>]*)?>([^<]*)").fill_null("")
    if (places := elements.str.contains(r"&|_x|<r[\s>P]").arg_true()).is_empty():
        return texts
    return texts.scatter(places, pl.Series([*map(_rich_text, elements.gather(places))], dtype=pl.String))


def _rich_text(xml: str) -> str:
    """Without phonetic guides, and without struck-out runs if others stand. Raised digits stay raised."""
    standing, struck, marks = [], [], set()
    for name, rest, text in _ELEMENT.findall(xml):
        if name in ("t", "v") and "rPh" not in marks:
            text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), html.unescape(text))
            run = text.translate(_RAISED) if "superscript" in marks else text
            (struck if "strike" in marks else standing).append(run)
        elif name in ("r", "/r", "/rPh"):
            marks.clear()
        elif (value := attributes(rest).get("val")) not in ("0", "false"):
            marks.add(value if name == "vertAlign" else name)
    return "".join(standing or struck)


def _attribute(name: str, value: str) -> pl.Expr:
    return pl.col("xml").str.extract(rf"""(?:^|\s){name}\s*=\s*["']{value}""")


def _counted_on(stated: pl.Expr, before: int) -> pl.Expr:
    """A row or a cell that states no place follows the one before it."""
    place = pl.int_range(pl.len(), dtype=pl.Int32)
    return place + (stated - place).forward_fill().fill_null(before + 1)


def cells_in(xml: str, last_row: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The cells (`row`, `column`, `style`, `type`, `value`, `is_formula`) and rows (`row`, `hidden`)."""
    # Each part is a cell, and whatever follows it up to the next: the tags of any rows that begin there.
    whole = pl.Series([xml.partition("</sheetData>")[0]])
    if whole.str.contains(_BARE_CELL).any():
        whole = whole.str.replace_all(_BARE_CELL, "<c $1")
    parts = whole.str.split("<c ").explode()
    places = parts.str.contains("<row", literal=True).arg_true()
    tags = pl.DataFrame(
        {"part": places, "xml": parts.gather(places).str.extract_all(r"<row(?:[\s/][^>]*)?>")}
    )
    rows = (
        tags.explode("xml")
        .drop_nulls()
        .select(
            "part",
            row=_counted_on(_attribute("r", "([0-9]+)").cast(pl.Int32) - 1, last_row),
            hidden=_attribute("hidden", "(1|true)").is_not_null(),
        )
    )
    starts = rows.unique("part", keep="last", maintain_order=True)
    numbers = pl.Series(dtype=pl.Int32).clear(len(parts)).scatter(starts["part"], starts["row"])
    cells = pl.DataFrame({"xml": parts[1:], "row": numbers.forward_fill()[:-1]}).drop_nulls()
    cells = cells.hstack(_tags(cells["xml"]))
    if cells["column"].has_nulls():
        cells = cells.with_columns(column=_counted_on(pl.col("column"), -1).over("row"))
    cells = cells.filter(pl.col("xml").str.contains("</c>", literal=True))
    values = _values(cells["xml"], cells["type"].is_in(["inlineStr", "str"]))
    is_formula = pl.col("xml").str.contains("<f", literal=True)
    return cells.with_columns(value=values, is_formula=is_formula).drop("xml"), rows


def _tags(cells: pl.Series) -> pl.DataFrame:
    """But for their row numbers, a sheet has few different tags, so each of those is parsed once."""
    tags = cells.str.splitn(">", 2).struct[0]
    if tags.str.starts_with('r="').all():
        address, rest = tags.str.slice(3).str.splitn('"', 2).struct.unnest()
        tags = 'r="' + address.str.strip_chars_end("0123456789") + rest
    distinct = tags.unique()
    parsed = distinct.to_frame("xml").select(
        column=_attribute("r", "([A-Z]{1,3})"),
        style=_attribute("s", "([0-9]+)").cast(pl.UInt32).fill_null(0),
        type=_attribute("t", "([a-zA-Z]+)").fill_null("n"),
    )
    numbers = {letters: column_number(letters) for letters in parsed["column"].drop_nulls().unique()}
    column = pl.col("column").replace_strict(numbers, default=None, return_dtype=pl.Int32)
    return parsed.with_columns(column)[tags.cast(pl.Enum(distinct)).to_physical()]


def _values(cells: pl.Series, is_text: pl.Series) -> pl.Series:
    values = cells.str.extract(r"<v(?:\s[^>]*)?>\s*([^<\s]+)")
    if not is_text.any():
        return values
    return values.scatter(is_text.arg_true(), _texts(cells.filter(is_text)))
