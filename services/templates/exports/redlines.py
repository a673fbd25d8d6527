"""A redline as a web page, or as a Word document with real tracked changes."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from ....core.templates import Redline, RedlineClause, Span, change_of, spans_of
from ...writers.files import from_bytes, write_file
from ...writers.word import clause_paragraph, element, new_document, saved, xml_text

if TYPE_CHECKING:
    from docx.text.paragraph import Paragraph

_TAGS = {"added": "w:ins", "removed": "w:del"}


def write_redline(redline: Redline, path: Path) -> None:
    write_file(redline, path, {".html": from_bytes(redline_html), ".docx": from_bytes(redline_docx)})


def redline_html(redline: Redline) -> bytes:
    """One page that needs no other file."""
    from jinja2 import Environment

    source = Path(__file__).with_name("redline.html").read_text(encoding="utf-8")
    page = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
    return page.render(redline=redline, spans_of=spans_of).encode()


def redline_docx(redline: Redline) -> bytes:
    """Accepting every change gives the document, and rejecting them its template. Reasons are comments."""
    document, revisions = new_document(redline.name), count(1)
    against = f" against {redline.against}" if redline.against else ""
    summary = " ".join([f"{redline.name}{against}.", redline.verdict, *redline.scope, *redline.notes])
    document.sections[0].header.paragraphs[0].text = xml_text(summary)
    document.sections[0].header.paragraphs[0].style = "Note"
    changed = "\n".join([f"Not as in {redline.particulars_from}", *map(str, redline.particulars)])
    for clause in redline.clauses:
        paragraph = clause_paragraph(
            document, clause.part, clause.depth, bool(clause.number), bool(clause.text)
        )
        _write_clause(paragraph, clause, revisions)
        if redline.particulars and clause is redline.clauses[0]:
            document.add_comment(paragraph.add_run(), xml_text(changed), "Kinfold", "K")
        if redline.playbook and clause is redline.clauses[0]:
            rules = "\n".join(["Playbook", *map(str, redline.playbook)])
            document.add_comment(paragraph.add_run(), xml_text(rules), "Kinfold", "K")
        if (deviation := clause.deviation) and not deviation.accepted:
            text = xml_text(f"{deviation.severity.capitalize()}: {deviation.reason}")
            anchor = paragraph.add_run()
            document.add_comment(anchor, text, "Kinfold", "K")
            start = paragraph._p.xpath("w:commentRangeStart")[-1]
            paragraph._p.insert(paragraph._p.pPr is not None, start)
    return saved(document)


def redlines_zip(redlines: Sequence[Redline], unread: Sequence[str]) -> bytes:
    """A Word redline for each document of an archive, and a note of the parts that were not read."""
    with ZipFile(file := BytesIO(), "w") as archive:
        for number, redline in enumerate(redlines, 1):
            stem = re.sub(r"\W+", "-", PurePosixPath(redline.name).stem)[:80]
            archive.writestr(f"{number}-{stem}.docx", redline_docx(redline))
        if unread:
            archive.writestr("not-checked.txt", "\n".join(unread))
    return file.getvalue()


def _write_clause(paragraph: "Paragraph", clause: RedlineClause, revisions: Iterator[int]) -> None:
    whole = change_of(clause.heading + clause.text)
    number = [(Span(whole, f"{clause.number}\t"), not clause.text)] if clause.number else []
    for span, is_heading in [*number, *spans_of(clause)]:
        run = paragraph.add_run(xml_text(span.text))
        run.bold = (is_heading and clause.part != "title") or None
        if span.change != "same":
            paragraph._p.append(revision := _revision(span.change, revisions))
            revision.append(run._r)
            for text in run._r.xpath("w:t") if span.change == "removed" else ():
                text.tag = text.tag.removesuffix("t") + "delText"
    if whole != "same":
        paragraph._p.get_or_add_pPr().append(mark := element("w:rPr"))
        mark.append(_revision(whole, revisions))


def _revision(change: str, revisions: Iterator[int]) -> Any:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return element(_TAGS[change], id=str(1_000_000 + next(revisions)), author="Kinfold", date=now)
