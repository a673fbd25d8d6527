"""Questions in plain English, with feedback and rewording."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Response

from ...core.errors import InputError
from ...services.datasets.queries.listings import FirstRows
from ..page import CurrentPage, Page, redirect
from ..tables import Row, Table, TableColumn
from .sql import query_table

if TYPE_CHECKING:
    from ...services.ask import Answer

router = APIRouter()

Field = Annotated[str, Form()]


@router.get("/ask")
@router.get("/d/{dataset}/ask")
def ask(page: CurrentPage, q: str = "", first: str = "", noted: str = "") -> Response:
    """`first` is a wording that was not understood, and that `q` tries to put better."""
    facilitator, dataset = page.site.facilitator, page.dataset or None
    if not dataset and page.workspace.datasets():
        return _to_question(page, q, dataset=page.workspace.datasets()[0])
    answer = error = None
    try:
        specialists, feedback = facilitator.specialists(dataset), facilitator.feedback_given(dataset)
        chosen = facilitator.choices_made(dataset)
        answer = facilitator.ask(q, dataset) if q.strip() else None
    except InputError as refusal:
        specialists, feedback, chosen, error = [], [], {}, str(refusal)
    return page.render(
        "ask",
        "Ask",
        q=q,
        first=first,
        noted=noted,
        answer=answer,
        error=error,
        table=_rows(page, answer) if answer and answer.has_table else None,
        specialists=specialists,
        feedback=feedback[::-1],
        chosen=chosen,
        pairings=[pairing for pairing in facilitator.pairings() if pairing.dataset in (None, "", dataset)],
    )


@router.post("/ask")
@router.post("/d/{dataset}/ask")
def teach(
    page: CurrentPage,
    lesson: Field,
    q: Field = "",
    first: Field = "",
    specialist: Field = "",
    reading: Field = "",
    pairing_id: Annotated[int, Form()] = 0,
) -> Response:
    facilitator, dataset = page.site.facilitator, page.dataset or None
    match lesson:
        case "same":
            facilitator.reword(first, q, dataset)
            return _to_question(page, first)
        case "chosen":
            facilitator.choose(q, reading, dataset)
        case "reject":
            facilitator.reject(pairing_id)
        case "undo":
            with suppress(InputError):  # It is undone already.
                facilitator.undo_feedback(first or q, dataset)
        case _:
            facilitator.feedback(q, specialist, lesson == "helpful", dataset)
    return _to_question(page, q, noted=lesson)


def _rows(page: Page, answer: "Answer") -> Table | None:
    def to_named(row: Row) -> str:
        return page.at("named", name=row["name"])

    columns = [
        TableColumn(
            name, name, "exact" if "name" in answer.columns else "plain", to_named if name == "name" else None
        )
        for name in answer.columns
    ]
    known = FirstRows([dict(zip(answer.columns, row, strict=True)) for row in answer.rows], answer.total)
    return query_table(page, "answer", answer.sql, columns, known) if answer.sql else None


def _to_question(page: Page, question: str, *, dataset: str = "", noted: str = "") -> Response:
    page.dataset = dataset or page.dataset
    return redirect(
        f"{page.at('ask') if page.dataset else '/ask'}?{urlencode({'q': question, 'noted': noted})}"
    )
