"""Gathering an RTF file's text into paragraphs and tables."""

from bisect import bisect
from itertools import chain, repeat

from ..blocks import styled
from ..grids import GridCell, table_paragraphs
from ..notes import Notes

_RUNNING_ON = 0.15
_Edges = list[tuple[int, bool]]
"""For each cell of a row, where it ends and whether it goes on from the cell above."""


class RichTextFlow:
    """The body, or one footnote or text box. Those follow the paragraph that holds them."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._lines: list[str] = []
        self._words: list[str] = []
        self._label: str | None = None
        self._asides: list[str] = []
        self._cell: list[str] = []
        self._row: list[list[str]] = []
        self._rows: list[tuple[list[list[str]], _Edges]] = []
        self._edges: _Edges = []
        self._continues = False
        self._inner_row: list[GridCell] = []
        self._inner_rows: list[list[GridCell]] = []

    def write(self, text: str) -> None:
        self._words.append(text)

    def set_label(self, text: str) -> None:
        """A list's number or bullet, which the file spells out for plain readers."""
        label = text.strip()
        self._label = "•" if len(label) == 1 and not label.isalnum() and label not in "☐☒☑" else label

    def set_aside(self, text: str) -> None:
        self._asides.append(text.strip())

    def end_paragraph(self, settings: dict[str, int]) -> None:
        if settings.get("intbl") and settings.get("itap", 1) > 1:
            self.write(" ")
        elif settings.get("intbl"):
            self._end_cell_paragraph(settings)
        else:
            self._end_table()
            own, *asides = self._paragraph(settings)
            self._lines += ["", own, ""] if own.startswith("#") else [own]
            self._lines += [f"\n{aside}\n" for aside in asides]

    def shape_table(self, word: str, value: int | None, settings: dict[str, int]) -> bool:
        """Acts on the word if it is one of those that make a table."""
        match word:
            case "trowd":
                self._edges = []
            case "clvmrg":
                self._continues = True
            case "cellx":
                self._edges.append((value or 0, self._continues))
                self._continues = False
            case "nestcell":
                self._inner_row.append(GridCell(self._paragraph(settings)))
            case "nestrow":
                self._inner_rows.append(self._inner_row)
                self._inner_row = []
            case "cell":
                self._end_cell_paragraph(settings)
                self._row.append(self._cell)
                self._cell = []
            case "row":
                self._rows.append((self._row, self._edges))
                self._row = []
            case _:
                return False
        return True

    def text(self) -> str:
        """A file that was once plain text ends each line as if it were a paragraph. Those stay lines."""
        self.end_paragraph({})
        lines = [line.strip() for line in self._lines if line.strip()]
        is_wrapped = sum(line[0].islower() for line in lines) > _RUNNING_ON * len(lines)
        return ("\n" if is_wrapped else "\n\n").join(self._lines)

    def _paragraph(self, settings: dict[str, int]) -> list[str]:
        words = "".join(self._words)
        if words.strip() and self._label:
            words = f"{self._label}{'.' * self._label.isdecimal()} {words.strip()}"
        elif words.strip() and self._label is None and settings.get("ls"):
            self._notes.unread("automatic list numbers", remedy="Save it as DOCX.")
        if words.strip() and 0 <= (level := settings.get("outlinelevel", 9)) < 9:
            words = styled(words, level + 1)
        found = [words, *self._asides]
        self._words, self._label, self._asides = [], None, []
        return found

    def _end_cell_paragraph(self, settings: dict[str, int]) -> None:
        if self._inner_rows or self._inner_row:
            self._cell += table_paragraphs([*self._inner_rows, self._inner_row])
            self._inner_rows, self._inner_row = [], []
        self._cell += self._paragraph(settings)

    def _end_table(self) -> None:
        if self._row or self._cell:
            self._rows.append(([*self._row, self._cell], []))
        if self._rows:
            self._lines += [f"\n{paragraph}\n" for paragraph in table_paragraphs(_on_one_grid(self._rows))]
        self._rows, self._row, self._cell = [], [], []


def _on_one_grid(rows: list[tuple[list[list[str]], _Edges]]) -> list[list[GridCell]]:
    """Each row has edges of its own. The row with the most cells says where the columns are."""
    widest = max((edges for _, edges in rows), key=len)
    middles = [
        (left + right) / 2 for (left, _), (right, _) in zip([(0, False), *widest], widest, strict=False)
    ]
    grid = []
    for cells, edges in rows:
        own, at = [], 0
        for cell, (edge, continues) in zip(cells, chain(edges, repeat((0, False))), strict=False):
            span = max(1, bisect(middles, edge) - at) if len(edges) < len(widest) else 1
            own.append(GridCell(cell, span, continues))
            at += span
        grid.append(own)
    return grid
