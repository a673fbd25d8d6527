"""XLSX workbooks: their sheets, styles and shared texts.

The fast libraries give neither formats nor merges, and set aside memory for every empty cell; those that do
are ten times as slow. So the small parts are read with lxml, and the cells by `xlsx_cells`.
"""

import re
from collections.abc import Iterator
from functools import cached_property, partial

import polars as pl

from ....core.errors import InputError
from ..cells import UNCALCULATED
from ..grids import check_cells
from .number_formats import BUILT_IN
from .package import Package
from .sheet import STORED, Merge, Sheet, Tab
from .xlsx_cells import attributes, cells_in, column_number, pieces, texts_in

_MERGE = re.compile(r"<mergeCell\s[^>]*?([A-Z]{1,3})\$?([0-9]{1,7}):\$?([A-Z]{1,3})\$?([0-9]{1,7})")
_COLUMNS = re.compile(r"<col\s[^>]*>")
_ON = ("1", "true")


class Xlsx:
    def __init__(self, package: Package) -> None:
        self.package, self.book = package, package.tree(package.main)

    def tabs(self) -> list[Tab]:
        relations = self.package.relations(self.package.main)
        tabs = []
        for sheet in self.book.iterfind("{*}sheets/{*}sheet"):
            kind, part = relations[next(value for key, value in sheet.items() if key.endswith("}id"))]
            if kind == "worksheet":
                is_visible = sheet.get("state", "visible") == "visible"
                tabs.append(Tab(sheet.get("name", ""), is_visible, partial(self._sheet, part)))
        return tabs

    def _pieces(self, part: str, unit: str) -> Iterator[str]:
        with self.package.archive.open(self.package.member(part)) as packed:
            yield from pieces(packed, unit)

    def _count(self, owner: str, kind: str, element: str) -> int:
        xml = (piece for part in self.package.parts(owner, kind) for piece in self._pieces(part, element))
        return sum(len(re.findall(rf"<{element}[\s/>]", piece)) for piece in xml)

    def _is_set(self, element: str, option: str) -> bool:
        return any(found.get(option) in _ON for found in self.book.iterfind(f"{{*}}{element}"))

    @cached_property
    def _texts(self) -> pl.Series:
        texts = pl.Series(dtype=pl.String)
        for part in self.package.parts(self.package.main, "sharedStrings"):
            for piece in self._pieces(part, "si"):
                check_cells(len(texts.append(texts_in(piece))), self.package.members[part].compress_size)
        return texts.rechunk()

    @cached_property
    def _styles(self) -> pl.DataFrame:
        """For each style, its number format and whether its letters are struck out."""
        styles = []
        for tree in map(self.package.tree, self.package.parts(self.package.main, "styles")):
            codes = {str(number): code for number, code in BUILT_IN.items()}
            codes |= {own.get("numFmtId"): own.get("formatCode") for own in tree.iterfind("{*}numFmts/*")}
            struck = {
                str(number)
                for number, font in enumerate(tree.iterfind("{*}fonts/*"))
                if any(line.get("val", "1") in _ON for line in font.iterfind("{*}strike"))
            }
            for style in tree.iterfind("{*}cellXfs/{*}xf"):
                styles.append((codes.get(style.get("numFmtId", "0")), style.get("fontId") in struck))
        return pl.DataFrame(styles, schema={"format": pl.String, "struck": pl.Boolean}, orient="row")

    def _sheet(self, part: str) -> Sheet:
        sheet = Sheet.of([])
        parts, last_row, count, piece = [], -1, 0, ""
        for piece in self._pieces(part, "row"):
            cells, rows = cells_in(piece, last_row)
            parts.append(self._with_values(cells))
            last_row, count = (
                rows["row"][-1] if rows.height else last_row,
                count + max(cells.height, rows.height),
            )
            check_cells(count, self.package.members[part].compress_size)
            sheet.hidden_rows += [range(row, row + 1) for row in rows.filter("hidden")["row"]]
            _add_layout(sheet, piece)
        if "</worksheet" not in piece:
            raise InputError("It is damaged or incomplete.")
        cells = self._with_uncalculated(pl.concat(parts))
        sheet.cells, sheet.struck_rows = (
            cells.select(*STORED),
            cells.filter("struck")["row"].unique().to_list(),
        )
        sheet.comments = self._count(part, "comments", "comment")
        sheet.drawings = self._count(part, "drawing", "clientData")
        sheet.from_1904 = self._is_set("workbookPr", "date1904")
        return sheet

    def _with_values(self, cells: pl.DataFrame) -> pl.DataFrame:
        kind, value = pl.col("type"), pl.col("value")
        shared = pl.when(kind == "s").then(value).cast(pl.UInt32)
        # A float would lose the end of a longer whole number.
        is_number = (kind == "n") & ~((value.str.len_bytes() > 15) & value.str.contains("^-?[0-9]{16,}$"))
        number = pl.when(is_number).then(value).cast(pl.Float64, strict=False)
        flag = pl.when(value.is_in(_ON)).then(pl.lit("TRUE")).otherwise(pl.lit("FALSE"))
        style = pl.when(pl.col("style") < self._styles.height).then("style")
        return cells.with_columns(number=number).select(
            "row",
            "column",
            "number",
            "is_formula",
            text=pl.when(kind == "s")
            .then(pl.lit(self._texts).gather(shared))
            .when((kind == "b") & value.is_not_null())
            .then(flag)
            .when(pl.col("number").is_null())
            .then(value),
            **{styles.name: pl.lit(styles).gather(style) for styles in self._styles},
        )

    def _with_uncalculated(self, cells: pl.DataFrame) -> pl.DataFrame:
        """Programs that write formulas leave the results out, or write 0 and ask Excel to calculate."""
        is_formula, number = pl.col("is_formula"), pl.col("number")
        lacking = is_formula & number.is_null() & pl.col("text").is_null()
        if self._is_set("calcPr", "fullCalcOnLoad"):
            lacking |= is_formula & (number.eq_missing(0) | ~is_formula | lacking).all()
        return cells.with_columns(
            text=pl.when(lacking).then(pl.lit(UNCALCULATED)).otherwise("text"),
            number=pl.when(~lacking).then(number),
        )


def _add_layout(sheet: Sheet, piece: str) -> None:
    for left, top, right, bottom in _MERGE.findall(piece) if "<mergeCell" in piece else []:
        sheet.merges.append(Merge(int(top) - 1, column_number(left), int(bottom) - 1, column_number(right)))
    for columns in map(attributes, _COLUMNS.findall(piece) if "<cols" in piece else []):
        if columns.get("hidden") in _ON:
            sheet.hidden_columns.append(range(int(columns["min"]) - 1, int(columns["max"])))
