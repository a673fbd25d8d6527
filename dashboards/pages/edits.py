"""Recording, listing and undoing corrections. Each starts a run, which carries it into the later stages."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from ...core.errors import InputError
from ...services.corrections import actions
from ...services.provisions.queries.examples import example_counts
from ..page import CurrentPage, Page, redirect
from ..tables import TableColumn

router = APIRouter()


async def _form_fields(request: Request) -> dict[str, str]:
    return {name: value.strip() for name, value in (await request.form()).items() if isinstance(value, str)}


Fields = Annotated[dict[str, str], Depends(_form_fields)]


@router.get("/d/{dataset}/edits")
def edits(page: CurrentPage) -> Response:
    columns = [
        TableColumn("sentence", "What", "prose"),
        TableColumn("status", style="badge", choose=True),
        TableColumn("reason", "Why", "prose"),
        TableColumn("made_at", "Made (UTC)"),
    ]
    taught = example_counts(page.workspace, page.dataset)
    return page.render("edits", "Corrections", table=page.table("edits", "edits", columns), taught=taught)


@router.post("/d/{dataset}/edits")
def add_edit(page: CurrentPage, form: Fields) -> Response:
    """Only the `none` button erases a key term, and an edit that reaches further must come `confirmed`."""
    fields = {name: form[name] for name in form if name not in ("csrf", "back", "none", "confirmed")}
    if fields.get("kind") == "set_key_term":
        if "none" in form:
            fields["value"] = ""
        elif not fields.get("value"):
            raise InputError("No value was entered, so nothing has changed.")
    if "confirmed" not in form and (effects := actions.further_effects(page.workspace, page.dataset, fields)):
        return page.render("confirm", "Before you go on", effects=effects, form=form)
    actions.record_edit(page.workspace, page.dataset, fields)
    return _back_after_starting_a_run(page, form)


@router.post("/d/{dataset}/edits/{edit_id}/confirm")
def confirm_edit(page: CurrentPage, edit_id: int, form: Fields) -> Response:
    with suppress(InputError):  # It was sent twice, or a run has settled the doubt. The list shows which.
        actions.confirm_edit(page.workspace, page.dataset, edit_id)
    return _back_after_starting_a_run(page, form)


@router.post("/d/{dataset}/edits/{edit_id}/undo")
def undo_edit(page: CurrentPage, edit_id: int, form: Fields) -> Response:
    with suppress(InputError):  # It is undone already.
        actions.undo_edit(page.workspace, page.dataset, edit_id)
    return _back_after_starting_a_run(page, form)


def _back_after_starting_a_run(page: Page, form: dict[str, str]) -> Response:
    page.site.launcher.start(page.dataset)
    return redirect(form.get("back", page.at("edits")))
