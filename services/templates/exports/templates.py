"""A template, or a draft from one, as Markdown or a Word document."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from ....core.errors import InputError
from ....core.phrases import plural
from ....core.templates import Slot
from ....engines.drafts.assembly import COPIES_READ, follows_a_copy
from ....storage import Store
from ...datasets.queries.lookups import Lookup
from ...writers.files import from_bytes, from_text, write_file
from ...writers.word import clause_paragraph, element, new_document, saved, xml_text
from ..actions.drafting import Block, DraftLayout, TextRun, draft, lay_out
from ..queries import inputs
from ..queries.templates import load_template

_SLOT_COLUMNS = ("Slot", "Type", "Example", "Usual range")
_HANGING_NUMBER = 6
_MARKUP = re.compile(r"[\\`*_<>|#~]|(?<=\])\(|&(?=\w+;)")


def export_template(store: Store, template: str, path: Path) -> None:
    """`template` is a template's id or name."""
    write_layout(lay_out(load_template(store, Lookup(store).template(template).id)), path)


def draft_document(
    store: Store, template: str, values: Mapping[str, str], optional: bool = False
) -> DraftLayout:
    found = load_template(store, Lookup(store).template(template).id)
    copies = inputs.some_copies(store, found.template_id, COPIES_READ) if follows_a_copy(found) else []
    return draft(found, copies, values, optional)


def draft_verdicts(store: Store) -> Iterator[tuple[int, str, int, str]]:
    """Each form's and standard's id, name and documents, and whether its draft is fit to send."""
    for template_id, name, documents, source in store.rows(
        "SELECT template_id, name, documents, source FROM templates "
        "WHERE dataset = $dataset AND source <> 'cluster' ORDER BY documents DESC, template_id"
    ):
        try:
            faults = draft_document(store, str(template_id), {}).faults
            sound = "your own wording" if source == "standard" else "no fault found"
            verdict = f"not fit to send: {plural(len(faults), 'fault')}" if faults else sound
        except InputError:
            verdict = "none: no contract"
        yield template_id, name, documents, verdict


def slot_keys(store: Store, template_id: int) -> dict[str, int]:
    """The slots of a template and of its draft, each with the key of a clause that an edit of it can name."""
    found, clauses = Lookup(store).slots(template_id), load_template(store, template_id).clauses
    with suppress(InputError):  # A form of reports has no draft.
        drafted = draft_document(store, str(template_id), {}).empty
        found |= {name: clause.clause_key for clause in clauses[:1] for name in drafted if name not in found}
    return found


def write_layout(layout: DraftLayout, path: Path) -> None:
    write_file(layout, path, {".md": from_text(layout_markdown), ".docx": from_bytes(layout_docx)})


def _slot_cells(slot: Slot) -> tuple[str, ...]:
    return slot.name, slot.type, slot.example, slot.usual


def layout_markdown(layout: DraftLayout) -> str:
    parts = [f"# {_escaped(layout.title)}", f"*{layout.about}*"] if layout.about else []
    for width, blocks in groupby(layout.blocks, _columns):
        if width > 1:
            rows = [[_escaped("".join(run.text for run in cell)) for cell in _cells(each)] for each in blocks]
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * width, *rows[1:]]))
        else:
            parts += (
                part for each in blocks for part in _markdown_block(each, "##" if layout.about else "#")
            )
    if layout.slots:
        rows = [_SLOT_COLUMNS, ("---",) * len(_SLOT_COLUMNS), *map(_slot_cells, layout.slots)]
        parts += ["## Slots", "\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in rows)]
    if layout.anomalies:
        parts += [
            "## Anomalous clauses",
            *(part for block in layout.anomalies for part in _markdown_block(block, "##")),
        ]
    return "\n\n".join(parts) + "\n"


def _cells(block: Block) -> list[list[TextRun]]:
    """The readers part the cells of a table's row by bars."""
    cells: list[list[TextRun]] = [[]]
    for run in block.runs:
        first, *rest = run.text.split(" | ")
        cells[-1].append(run._replace(text=first))
        cells += ([run._replace(text=text)] for text in rest)
    return cells


def _columns(block: Block) -> int:
    return 1 if block.number or block.note or block.alternatives else len(_cells(block))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _markdown_block(block: Block, title_mark: str) -> list[str]:
    heading, text = (
        _escaped("".join(r.text for r in block.runs if r.is_heading == part)) for part in (True, False)
    )
    if block.part == "signer":
        line = f"**{text}**"
    elif block.part == "signing":
        line = "".join(run.text for run in block.runs)
    elif block.part == "annex":
        line = f"#{title_mark} {block.number} {heading}".strip()
    elif block.part == "title":
        line = f"{title_mark} {heading}{text}"
    else:
        number = re.sub(r"(?<=\d)[.)]$", r"\\\g<0>", block.number)
        line = " ".join(filter(None, [number, heading and f"**{heading.strip()}**", text]))
    notes = [f"*{block.note}*"] if block.note else []
    return [*notes, line, *(f"> *{note}:* {_escaped(wording)}" for note, wording in block.alternatives)]


def layout_docx(layout: DraftLayout) -> bytes:
    document = new_document(layout.title)
    if layout.about:
        header = document.sections[0].header.paragraphs[0]
        header.text, header.style = xml_text(f"{layout.title}. {layout.about}"), "Note"
    if not any(block.part == "title" for block in layout.blocks[:3]) and layout.about:
        document.add_paragraph(xml_text(layout.title), "Title")
    for width, blocks in groupby(layout.blocks, _columns):
        table = document.add_table(0, width, "Table Grid") if width > 1 else None
        for block in blocks:
            if table:
                for cell, runs in zip(table.add_row().cells, _cells(block), strict=True):
                    _add_runs(cell.paragraphs[0], runs, block.part)
            else:
                _docx_block(document, block)
    if layout.slots:
        document.add_heading("Slots")
        _slot_table(document, layout.slots)
    if layout.anomalies:
        document.add_heading("Anomalous clauses")
        for block in layout.anomalies:
            _docx_block(document, block)
    return saved(document)


def _docx_block(document: Document, block: Block) -> None:
    note = document.add_paragraph(block.note, "Note") if block.note else None
    has_text = not all(run.is_heading for run in block.runs)
    paragraph = clause_paragraph(document, block.part, block.depth, bool(block.number), has_text)
    if block.part in ("signer", "signing"):
        layout = paragraph.paragraph_format
        layout.space_before, layout.space_after = Pt(18 if block.part == "signer" else 6), 0
        layout.keep_with_next = not block.runs[0].text.startswith("Date")
    if note and paragraph.style:
        note.paragraph_format.left_indent = paragraph.style.paragraph_format.left_indent
    if block.part == "acceptance":
        paragraph.paragraph_format.space_before, paragraph.paragraph_format.keep_with_next = Pt(18), True
    if block.part == "annex":
        layout = paragraph.paragraph_format
        layout.page_break_before, layout.left_indent, layout.first_line_indent = True, 0, 0
    gap = "\t" if len(block.number) <= _HANGING_NUMBER else "  "
    _add_runs(
        paragraph, [TextRun(block.number + gap, not has_text)] * bool(block.number) + block.runs, block.part
    )
    for label, wording in block.alternatives:
        alternative = document.add_paragraph(style="Alternative")
        alternative.add_run(f"{label}: ").italic = True
        alternative.add_run(xml_text(wording))


def _add_runs(paragraph: Paragraph, runs: list[TextRun], part: str) -> None:
    for text, is_heading, is_slot in runs:
        run = paragraph.add_run(xml_text(text))
        run.bold = (is_heading and part != "title") or part == "signer" or None
        run.font.highlight_color = WD_COLOR_INDEX.YELLOW if is_slot else None


def _slot_table(document: Document, slots: list[Slot]) -> None:
    table = document.add_table(0, len(_SLOT_COLUMNS), "Light List Accent 1")
    for values in [_SLOT_COLUMNS, *map(_slot_cells, slots)]:
        for cell, value in zip(table.add_row().cells, values, strict=True):
            cell.text = xml_text(value)
            cell.paragraphs[0].paragraph_format.space_after = 0
    table.rows[0]._tr.get_or_add_trPr().append(element("w:tblHeader"))
