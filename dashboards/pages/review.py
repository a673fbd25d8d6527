"""The legal analyst's lists: deviations to review, key terms, and coming renewals."""

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

from fastapi import APIRouter, Response

from ...core.templates import DeviationKind
from ...services.datasets.queries.pages import key_term_grid
from ..page import CurrentPage, Page
from ..tables import Row, TableColumn

router = APIRouter()

_SEVERITIES = ["high", "medium", "low"]
_FIRST_TERMS = ("party", "governing_law", "effective_date", "expiry_date", "liability_cap")
_CHOSEN_TERMS = ("governing_law", "renews_automatically", "cover")


@router.get("/d/{dataset}/deviations")
def deviations(page: CurrentPage, by: Literal["finding", "document", "issue"] = "finding") -> Response:
    counts, here = page.record("severities"), partial(page.at, "deviations")
    figures = [(counts[name], name, here(**{"deviations.is.severity": name})) for name in _SEVERITIES]
    figures.append((counts["accepted"], "accepted", page.rows_at("all_deviations", accepted=True)))
    counted = [TableColumn("high"), TableColumn("medium"), TableColumn("reason", "The gravest", "prose")]
    if by == "document":
        document = TableColumn(
            "name", "Document", link=lambda row: here(**{"deviations.is.item_id": row["item_id"]})
        )
        table = page.table("documents", "review_documents", [document, TableColumn("issue"), *counted])
    elif by == "issue":
        issue = TableColumn("issue", link=lambda row: here(**{"deviations.is.issue": row["issue"]}))
        table = page.table("issues", "review_issues", [issue, TableColumn("documents"), *counted])
    else:
        columns = [
            TableColumn("name", "Document", link=lambda row: page.passage(row["item_id"], row["clause_id"])),
            TableColumn("severity", style="badge", choose=_SEVERITIES),
            TableColumn("issue", choose=True),
            TableColumn("kind", choose=[*get_args(DeviationKind), "playbook"]),
            TableColumn("heading", "Clause"),
            TableColumn("reason", "What differs", "prose"),
        ]
        table = page.table("deviations", "deviations", columns)
    return page.render("deviations", "Deviations", figures=figures, table=table, by=by)


@router.get("/d/{dataset}/key-terms")
def key_terms(page: CurrentPage) -> Response:
    found = [row["term"] for row in page.records("key_term_names")]
    terms = [term for term in dict.fromkeys([*_FIRST_TERMS, *found]) if term in found]
    document = TableColumn("name", "Document", link=page.to("items", "item_id"))
    grid = [TableColumn(term, link=_to_term(page, term), choose=term in _CHOSEN_TERMS) for term in terms]
    renewals = [
        document,
        *(TableColumn(term, link=_to_term(page, term)) for term in ("notice_deadline", "next_renewal")),
        TableColumn("party"),
    ]
    links = [
        document,
        TableColumn("kind", choose=True),
        TableColumn("amends", "Of", link=page.to("items", "amends_id")),
        TableColumn("status", style="badge", choose=True),
        TableColumn("reason", "Why", "prose"),
    ]
    return page.render(
        "key_terms",
        "Key terms",
        amendments=page.table("amendments", "amendments", links),
        renewals=page.table("renewals", "renewals", renewals),
        grid=page.table("terms", key_term_grid(terms), [document, *grid]),
    )


def _to_term(page: Page, term: str) -> Callable[[Row], str]:
    return lambda row: page.at("items", row["item_id"], "terms", term)
