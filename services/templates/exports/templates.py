"""A template, or a draft from one, as Markdown or a Word document."""

import re
from collections.abc import Mapping
from pathlib import Path

from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.shared import Pt

from ....core.templates import Slot
from ....storage import Store
from ...datasets.queries.lookups import Lookup
from ...writers.files import from_bytes, from_text, write_file
from ...writers.word import clause_paragraph, element, new_document, saved, xml_text
from ..actions.drafting import Block, DraftLayout, TextRun, draft, lay_out
from ..queries.templates import load_template

_SLOT_COLUMNS = ("Slot", "Type", "Example", "Usual range")
_MARKUP = re.compile(r"[\\`*_<>|#~]|(?<=\])\(|&(?=\w+;)")


def export_template(store: Store, template: str, path: Path) -> None:
    """`template` is a template's id or name."""
    write_layout(lay_out(load_template(store, Lookup(store).template(template).id)), path)


def draft_document(
    store: Store, template: str, values: Mapping[str, str], optional: bool = False
) -> DraftLayout:
    return draft(load_template(store, Lookup(store).template(template).id), values, optional)


def write_layout(layout: DraftLayout, path: Path) -> None:
    write_file(layout, path, {".md": from_text(layout_markdown), ".docx": from_bytes(layout_docx)})


def _slot_cells(slot: Slot) -> tuple[str, ...]:
    return slot.name, slot.type, slot.example, slot.usual


def layout_markdown(layout: DraftLayout) -> str:
    parts = [f"# {_escaped(layout.title)}", f"*{layout.about}*"] if layout.about else []
    for block in layout.blocks:
        parts += _markdown_block(block, "##" if layout.about else "#")
    if layout.slots:
        rows = [_SLOT_COLUMNS, ("---",) * len(_SLOT_COLUMNS), *map(_slot_cells, layout.slots)]
        parts += ["## Slots", "\n".join(f"| {' | '.join(map(_escaped, row))} |" for row in rows)]
    if layout.anomalies:
        parts += [
            "## Anomalous clauses",
            *(part for block in layout.anomalies for part in _markdown_block(block, "##")),
        ]
    return "\n\n".join(parts) + "\n"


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
    elif block.part == "title":
        line = f"{title_mark} {heading}{text}"
    else:
        number = re.sub(r"(?<=\d)[.)]$", r"\\\g<0>", block.number)
        number += "\\." * number.isdecimal()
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
    for block in layout.blocks:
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
    for text, is_heading, is_slot in [TextRun(f"{block.number}\t", not has_text)] * bool(
        block.number
    ) + block.runs:
        run = paragraph.add_run(xml_text(text))
        run.bold = (is_heading and block.part != "title") or block.part == "signer" or None
        run.font.highlight_color = WD_COLOR_INDEX.YELLOW if is_slot else None
    for label, wording in block.alternatives:
        alternative = document.add_paragraph(style="Alternative")
        alternative.add_run(f"{label}: ").italic = True
        alternative.add_run(xml_text(wording))


def _slot_table(document: Document, slots: list[Slot]) -> None:
    table = document.add_table(0, len(_SLOT_COLUMNS), "Light List Accent 1")
    for values in [_SLOT_COLUMNS, *map(_slot_cells, slots)]:
        for cell, value in zip(table.add_row().cells, values, strict=True):
            cell.text = xml_text(value)
            cell.paragraphs[0].paragraph_format.space_after = 0
    table.rows[0]._tr.get_or_add_trPr().append(element("w:tblHeader"))
