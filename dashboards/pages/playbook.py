"""The playbook: its rules, which can be edited here, and each document's outcome."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ...core.errors import InputError
from ...core.hashing import fingerprint
from ..page import CurrentPage, Page, redirect
from ..tables import TableColumn

router = APIRouter()

Text = Annotated[str, Form()]
_OUTCOMES = ["fail", "unknown", "pass"]


@router.get("/d/{dataset}/playbook")
def playbook(page: CurrentPage) -> Response:
    from ...services.playbook.actions import current_text

    text = current_text(page.workspace, page.dataset)
    return _shown(page, text, fingerprint(text))


@router.post("/d/{dataset}/playbook")
def save(page: CurrentPage, replaces: Text, text: Text = "", starter: Text = "") -> Response:
    """A starter is only put in the box, for the user to read and save."""
    from ...services.playbook import actions

    try:
        if starter:
            return _shown(page, actions.with_starter(text, starter), replaces, is_draft=True)
        actions.save(page.workspace, page.dataset, text, replaces)
    except InputError as error:
        return _shown(page, text, replaces, error=str(error), is_draft=True, status_code=400)
    page.site.launcher.start(page.dataset)
    return redirect(page.at("playbook"))


def _shown(page: Page, text: str, replaces: str, status_code: int = 200, **more: object) -> Response:
    from ...services.playbook.actions import STARTERS, require_documents

    def counted(outcome: str) -> TableColumn:
        only = {"results.is.outcome": outcome}
        return TableColumn(
            outcome,
            link=lambda row: page.at("playbook", **only, **{"results.is.rule": row["rule"]}) + "#results",
        )

    require_documents(page.store)
    rules = [TableColumn("rule"), TableColumn("severity", style="badge"), TableColumn("covers")]
    rules += [*map(counted, _OUTCOMES), TableColumn("understood", "Passes where", "prose")]
    results = [
        TableColumn("name", "Document", link=lambda row: page.passage(row["item_id"], row["clause_id"])),
        TableColumn("rule", choose=True),
        TableColumn("outcome", style="badge", choose=_OUTCOMES),
        TableColumn("severity", choose=["high", "medium", "low"]),
        TableColumn("reason", "What was found", "prose"),
    ]
    tables = {"rules": page.table("rules", "playbook_rules", rules)}
    tables["results"] = page.table("results", "playbook_results", results)
    shown = {"text": text, "replaces": replaces, "starters": STARTERS}
    return page.render("playbook", "Playbook", status_code=status_code, **shown, **tables, **more)
