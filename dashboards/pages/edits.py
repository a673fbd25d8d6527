"""Recording, listing and undoing corrections. Each starts a run, which carries it into the later stages."""

from typing import Annotated

import polars as pl
from fastapi import APIRouter, Depends, Request, Response

from ...services.corrections.actions import record_edit
from ..page import CurrentPage, redirect
from ..tables import TableColumn

router = APIRouter()


async def _form_fields(request: Request) -> dict[str, str]:
    return {name: value.strip() for name, value in (await request.form()).items() if isinstance(value, str)}


@router.get("/d/{dataset}/edits")
def edits(page: CurrentPage) -> Response:
    in_force = [
        (each.edit_id, each.made_at, each.sentence) for each in page.workspace.edits.in_force(page.dataset)
    ]
    frame = pl.DataFrame(in_force, {"edit": pl.Int64, "made_at": pl.String, "what": pl.String}, orient="row")
    columns = [TableColumn("edit"), TableColumn("made_at", "Made (UTC)"), TableColumn("what", style="prose")]
    return page.render("edits", "Corrections", table=page.table("edits", "edits", columns, given_rows=frame))


@router.post("/d/{dataset}/edits")
def add_edit(page: CurrentPage, fields: Annotated[dict[str, str], Depends(_form_fields)]) -> Response:
    back = fields.pop("back", page.at("edits"))
    del fields["csrf"]
    record_edit(page.workspace, page.store, fields)
    page.site.launcher.start(page.dataset)
    return redirect(back)


@router.post("/d/{dataset}/edits/{edit_id}/undo")
def undo_edit(page: CurrentPage, edit_id: int) -> Response:
    page.workspace.edits.undo(page.dataset, edit_id)
    page.site.launcher.start(page.dataset)
    return redirect(page.at("edits"))
