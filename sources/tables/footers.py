"""What stands under a table: notes, totals, or another table."""

import re

import polars as pl

from .rows import MARGIN, Row, filled_count, first_cell, has_values, is_figure, rows_of_grid
from .totals import AVERAGE, TOTAL

_DIGITS = re.compile(r"[0-9]+")
_TOTAL = re.compile(rf"{TOTAL}\W*", re.I)
_STATISTIC = re.compile(
    rf"(?:{TOTAL}|{AVERAGE}|median|count|min|max|m..imum|st(?:an)?d\w*\.? ?(?:dev\w*)?)\W*", re.I
)
_NOTE = re.compile(r"[#*†©(]|[-=_`]{3}|[^\W\d][^:]{0,40}:(?:\s|$)|\d+ (?:rows?|records?)\b")


def rows_after_table(body: pl.DataFrame, numbers: pl.Series, header: list[Row]) -> int:
    """Notes and totals, and any second table below them."""
    end = _second_table(body, numbers, header) or body.height
    return body.height - end + _footer_rows(body.head(end), numbers.head(end))


def _second_table(body: pl.DataFrame, numbers: pl.Series, header: list[Row]) -> int | None:
    """After an empty row and perhaps a title: other column names, where records have only figures."""
    for gap in (numbers.diff() > 1).arg_true().head(20):
        records, (row, *below) = rows_of_grid(body[max(0, gap - 50) : gap]), rows_of_grid(body[gap : gap + 3])
        if filled_count(row) == 1 and below:
            row, *below = below
        columns = [[record[n] for record in records if record[n]] for n, cell in enumerate(row) if cell]
        over_figures = any(len(cells) > 2 and all(map(is_figure, cells)) for cells in columns)
        is_header = len(columns) > 1 and not has_values(row) and row not in header
        is_new = not any(cell in cells for cell, cells in zip(filter(None, row), columns, strict=True))
        if is_header and is_new and over_figures and below and has_values(below[0]):
            return gap
    return None


def _footer_rows(body: pl.DataFrame, numbers: pl.Series) -> int:
    rows, numbered = rows_of_grid(body.tail(MARGIN)), numbers.tail(MARGIN).to_list()
    if len(rows) < 2:
        return 0
    counts = sorted(map(filled_count, rows_of_grid(body.head(MARGIN))))
    usual = counts[len(counts) * 3 // 4]
    sparse = len(rows)
    while sparse > 1 and filled_count(rows[sparse - 1]) <= max(1, usual // 3, 2 * (usual > 3)):
        sparse -= 1
    end = len(rows)
    if usual > 1:
        gapless = numbered[sparse - 1] - numbered[0] < sparse * 1.2
        for index in range(sparse, len(rows)):
            set_apart = gapless and numbered[index] > numbered[index - 1] + 1
            if _is_note(rows[index], rows[:sparse], set_apart):
                fewest = min(map(filled_count, rows[:sparse]))
                end = (
                    index
                    if set_apart or _NOTE.match(first_cell(rows[index])) or fewest <= usual / 2
                    else sparse
                )
                break
    else:
        while (
            end > 1 and numbered[end - 1] > numbered[end - 2] + 1 and _NOTE.match(first_cell(rows[end - 1]))
        ):
            end -= 1
    return len(rows) - end + _summary_rows(rows[:end])


def _is_note(row: Row, records: list[Row], set_apart: bool) -> bool:
    """Whether a sparse row is marked as a note, is wordier than records, or has words for figures."""
    key = _DIGITS.sub("0", row[0])
    if "0" in key and key == _DIGITS.sub("0", records[-1][0]):
        return False
    for n, cell in enumerate(row):
        above = [record[n] for record in records if record[n]]
        if not cell or is_figure(cell) or cell in above:
            continue
        if not above or sum(map(is_figure, above)) > 0.8 * len(above):
            return True
        if _NOTE.match(cell) and not any(map(_NOTE.match, above)):
            return True
        longest = max(len(other.split()) for other in above)
        if len(cell.split()) > (longest if set_apart or cell[-1] == "." else max(4, longest + 1)):
            return True
    return (
        set_apart and not is_figure(first_cell(row)) and min(map(filled_count, records)) > filled_count(row)
    )


def _summary_rows(rows: list[Row]) -> int:
    """The last rows, if each has figures and a label such as `Mean` of its own. `Max` may be a name."""
    labels: list[str] = []
    for end in range(len(rows) - 1, 1, -1):
        row = rows[end]
        n, label = next(((n, cell) for n, cell in enumerate(row) if cell and not is_figure(cell)), (0, ""))
        if not (_STATISTIC.fullmatch(label) and has_values(row)):
            break
        if any(record[n] == label for record in rows[:end]):
            break
        labels.append(label)
    if len(labels) > 2:
        return len(labels)
    return max((count for count, label in enumerate(labels, 1) if _TOTAL.fullmatch(label)), default=0)
