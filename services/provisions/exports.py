"""The report: each document's key terms and provisions, with citations and passages, for Excel or Word."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from ...core.errors import InputError
from ...core.phrases import plural
from ...storage import Store
from ..playbook.queries import stored_outcomes
from ..writers.files import write_file
from ..writers.tables import CELL_CHARACTERS, SHEET_ROWS, write_text
from .queries import answers
from .queries.answers import NOT_FOUND, DocumentAnswer, ProvisionEntry

MOST_IN_WORD = 1_000
"""Documents. Each takes some pages, and Word is slow beyond a few thousand."""
HOW_TO_READ = (
    "A model found these answers, and no lawyer has checked them. “(check)” marks an answer that it doubts. "
    "“Possibly” points to a passage that fell short. “Not found” does not prove that a document is silent."
)


class ProvisionReport:
    def __init__(self, store: Store) -> None:
        if not answers.has_documents(store):
            raise InputError(
                f"The report is of documents, and the dataset {store.dataset} is not documents. "
                "To write its results to a file: kinfold export"
            )
        self.store, self.names = store, answers.document_names(store)
        self.provisions = answers.provisions_of(store)
        self.answers, self.terms = answers.document_answers(store), answers.stated_terms(store)
        self.term_labels = {term: term.replace("_", " ").capitalize() for _, term in self.terms}
        self.playbook = stored_outcomes(store)

    def of_document(self, item_id: int) -> Iterator[tuple[ProvisionEntry, DocumentAnswer | None]]:
        return ((entry, self.answers.get((item_id, entry.provision))) for entry in self.provisions)


def write_report(store: Store, path: Path) -> str:
    """Returns a sentence on what was written."""
    report = ProvisionReport(store)
    write_file(report, path, REPORT_WRITERS)
    found = [answer for answer in report.answers.values() if answer.stands]
    return (
        f"Wrote {plural(len(found), 'answer')} about {plural(len(report.names), 'document')} to {path}; "
        f"{sum(answer.doubtful for answer in found):,} of them to check."
    )


def _write_workbook(report: ProvisionReport, file: BinaryIO) -> None:
    from xlsxwriter import Workbook

    passages = answers.passages_found(report.store)
    if len(passages) > SHEET_ROWS:
        raise InputError("The passages pass the rows of a sheet. Use: kinfold export provisions -o FILE.csv")
    labels = {entry.provision: entry.title for entry in report.provisions}
    with Workbook(file, {"constant_memory": True}) as book:
        terms = (label + ": value" * (label in labels.values()) for label in report.term_labels.values())
        columns = [("Document", 36), *((label, 22) for label in terms)]
        columns += [each for label in labels.values() for each in ((label, 17), (f"{label}: passage", 60))]
        grid = _Sheet(book, "Documents", columns, row_height=76)
        for item_id, name in report.names.items():
            cells = [
                (name, False),
                *((report.terms.get((item_id, term), ""), False) for term in report.term_labels),
            ]
            for _, found in report.of_document(item_id):
                cited = f"{found.citation}: {found.text}" if found else ""
                is_doubted = bool(found and (found.doubtful or not found.stands))
                cells += [(found.verdict if found else NOT_FOUND, is_doubted), (cited, is_doubted)]
            grid.add(cells)

        if report.playbook:
            _add_playbook(book, report)
        heads = (
            "Document",
            "Provision",
            "Answer",
            "Probability",
            "Citation",
            "Passage",
            "Words that decided",
        )
        sheet = _Sheet(book, "Passages", list(zip(heads, (36, 30, 13, 13, 24, 110, 36), strict=True)))
        for each in passages:
            row = each["name"], labels[each["provision"]], each["verdict"], round(each["probability"], 2)
            row += each["citation"], each["text"], ", ".join(each["words"])
            sheet.add([(cell, each["doubtful"]) for cell in row])

        sheet = _Sheet(
            book, "Provisions", [("Provision", 44), ("What it means", 100), ("Documents that say yes", 24)]
        )
        for entry in report.provisions:
            sheet.add([(cell, False) for cell in (labels[entry.provision], entry.about, entry.documents)])
        sheet.add([("How to read this report", True), (HOW_TO_READ, True)])


def _add_playbook(book: Any, report: ProvisionReport) -> None:
    if sum(map(len, report.playbook.values())) > SHEET_ROWS:
        raise InputError("The playbook's results pass the rows of a sheet. Export playbook_results as CSV.")
    heads = ("Document", "Rule", "Outcome", "Severity", "Reason", "Citation", "Passage", "Preferred wording")
    sheet = _Sheet(book, "Playbook", list(zip(heads, (36, 36, 11, 11, 50, 24, 80, 60), strict=True)))
    for item_id, name in report.names.items():
        for one in report.playbook.get(item_id, ()):
            cells = name, one.rule, one.outcome, one.severity, one.reason, one.citation, one.text, one.wording
            sheet.add([(cell or "", one.outcome != "pass") for cell in cells])


class _Sheet:
    """Rows of cells, each with whether it is marked as doubtful."""

    def __init__(
        self, book: Any, name: str, columns: Sequence[tuple[str, int]], row_height: int | None = None
    ) -> None:
        plain = {"text_wrap": True, "valign": "top"}
        self._styles = book.add_format(plain), book.add_format(plain | {"bg_color": "#FFF2CC"})
        self._sheet, self._rows, self._height = book.add_worksheet(name), 0, row_height
        head = book.add_format(plain | {"bold": True, "bottom": 1})
        for index, (title, width) in enumerate(columns):
            self._sheet.set_column(index, index, width)
            write_text(self._sheet, 0, index, title, head)
        self._sheet.freeze_panes(1, 1)
        self._last_column = len(columns) - 1

    def add(self, cells: Sequence[tuple[str | float, bool]]) -> None:
        self._rows += 1
        self._sheet.set_row(self._rows, self._height)
        for index, (value, is_marked) in enumerate(cells):
            if not isinstance(value, str):
                self._sheet.write_number(self._rows, index, value, self._styles[is_marked])
            elif value:
                text = value if len(value) <= CELL_CHARACTERS else value[: CELL_CHARACTERS - 1] + "…"
                write_text(self._sheet, self._rows, index, text, self._styles[is_marked])
        self._sheet.autofilter(0, 0, self._rows, self._last_column)


def _write_document(report: ProvisionReport, file: BinaryIO) -> None:
    from docx.enum.text import WD_COLOR_INDEX

    from ..writers.word import new_document, xml_text

    if len(report.names) > MOST_IN_WORD:
        raise InputError(f"A Word report takes at most {MOST_IN_WORD:,} documents. Write it as .xlsx.")
    document = new_document(title := f"Provisions in {report.store.dataset}")
    # Asking python-docx for a style by name searches them all, for every paragraph.
    ids = {name: document.styles[name].style_id for name in ("Title", "Heading 1", "Note", "Alternative")}
    end = document.add_paragraph()

    def paragraph(text: str = "", style: str | None = None) -> Any:
        added = end.insert_paragraph_before(xml_text(text))
        added._p.style = style and ids[style]
        return added

    paragraph(title, "Title")
    paragraph(HOW_TO_READ, "Note")
    for item_id, name in report.names.items():
        paragraph(name, "Heading 1")
        terms = ((label, report.terms.get((item_id, term))) for term, label in report.term_labels.items())
        paragraph("\n".join(f"{label}: {value}" for label, value in terms if value))
        for rule in report.playbook.get(item_id, ()):
            paragraph().add_run(xml_text(f"Playbook. {rule}")).bold = rule.outcome == "fail"
        for entry, found in report.of_document(item_id):
            if found:
                line = paragraph()
                line.paragraph_format.keep_with_next, line.paragraph_format.space_after = True, 0
                line.add_run(xml_text(f"{entry.title}: ")).bold = True
                verdict = line.add_run(found.verdict)
                if found.doubtful or not found.stands:
                    verdict.font.highlight_color = WD_COLOR_INDEX.YELLOW
                line.add_run(xml_text(f". {found.citation}"))
                paragraph(found.text, "Alternative")
        if missing := [entry.label for entry, found in report.of_document(item_id) if not found]:
            paragraph(f"{NOT_FOUND}: {'; '.join(missing)}.", "Note").paragraph_format.keep_with_next = False
    document.save(file)


REPORT_WRITERS = {".xlsx": _write_workbook, ".docx": _write_document}
