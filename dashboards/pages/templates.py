"""Templates, with their slots, alternatives and shares."""

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response

from ...core.edits import party_mark
from ...services.datasets.status import stage_summary
from ..marks import Stretch, marked, occurrences
from ..page import CurrentPage
from ..tables import TableColumn, attachment
from .edits import Fields

router = APIRouter()


@router.get("/d/{dataset}/templates")
def templates(page: CurrentPage) -> Response:
    to_template = page.to("templates", "template_id")
    columns = [
        TableColumn("name", "Template", link=to_template),
        TableColumn("source", "Learned from", "badge", choose=True),
        TableColumn("documents", link=page.to("clusters", "group_id")),
        TableColumn("clauses", link=to_template),
        TableColumn(
            "high",
            "High deviations",
            link=lambda row: page.at(
                "deviations",
                **{"deviations.is.template_id": row["template_id"], "deviations.is.severity": "high"},
            ),
        ),
    ]
    about = "A form's template is its shared wording. A cluster's is its usual clause types."
    table = page.table("templates", "templates", columns)
    return page.render(
        "rows", "Templates", about=about, table=table, empty=" ".join(stage_summary(page.store, "templates"))
    )


@router.get("/d/{dataset}/templates/{template_id}")
def template(page: CurrentPage, template_id: int, rare: bool = False) -> Response:
    """`rare` also shows the clauses that few documents have."""
    found = page.record("template", template=template_id)
    slots, alternatives = page.records("template_slots", template=template_id), defaultdict(list)
    for alternative in page.records("template_alternatives", template=template_id):
        alternatives[alternative["clause_key"]].append(alternative)
    clauses = [
        clause
        | {
            "place": place,
            "pieces": _with_slots(clause["text"], slots),
            "alternatives": alternatives[clause["clause_key"]],
        }
        for place, clause in enumerate(page.records("template_clauses", template=template_id))
    ]
    columns = [TableColumn("slot"), TableColumn("type"), TableColumn("example"), TableColumn("usual")]
    table = page.table("slots", "template_slots", columns, template=template_id)
    return page.render(
        "template", found["name"], template_=found, clauses=clauses, slots=table, rare=rare, mark=party_mark
    )


@router.get("/d/{dataset}/templates/{template_id}/file")
def template_file(page: CurrentPage, template_id: int, ending: Literal[".docx", ".md"]) -> Response:
    from ...services.templates.exports.templates import export_template

    with tempfile.TemporaryDirectory() as folder:
        export_template(
            page.store, str(template_id), path := Path(folder) / f"template-{template_id}{ending}"
        )
        return attachment(path.read_bytes(), path.name)


@router.get("/d/{dataset}/templates/{template_id}/draft")
def draft_form(page: CurrentPage, template_id: int, optional: bool = False) -> Response:
    from ...services.templates.exports.templates import draft_document

    layout = draft_document(page.store, str(template_id), {}, optional)
    return page.render(
        "draft", f"Draft: {layout.title}", layout=layout, template_id=template_id, optional=optional
    )


@router.post("/d/{dataset}/templates/{template_id}/draft")
def draft_file(page: CurrentPage, template_id: int, form: Fields, optional: bool = False) -> Response:
    """The values come in the form, and so stay out of addresses and logs. Nothing is kept."""
    from ...services.templates.exports.templates import draft_document, layout_docx

    values = {name.removeprefix("slot:"): value for name, value in form.items() if name.startswith("slot:")}
    return attachment(
        layout_docx(draft_document(page.store, str(template_id), values, optional)), "draft.docx"
    )


def _with_slots(text: str, slots: list[dict[str, str]]) -> list[Stretch]:
    used = (slot for slot in slots if f"[{slot['slot']}]" in text)
    return marked(
        text, (mark for slot in used for mark in occurrences(text, f"[{slot['slot']}]", "slot", slot["type"]))
    )
