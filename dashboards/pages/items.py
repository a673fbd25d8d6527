"""The documents or records of a dataset, and the page of each."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Response

from ...core.errors import InputError
from ...services.datasets.queries.lookups import Lookup
from ...services.datasets.queries.pages import own_values
from ..marks import Mark, Stretch, marked, occurrences
from ..page import CurrentPage, Page, redirect
from ..tables import Row, TableColumn
from .graph import explained
from .loads import order_card

router = APIRouter()

_CLAUSES_A_PAGE = 250
_FACTS_DRAWN = 9


@router.get("/d/{dataset}/items")
def items(page: CurrentPage) -> Response:
    if not page.contents["documents"]:
        table = page.items_table("items", "all_items")
        return page.render("rows", "Records", about="As they were read.", table=table)
    columns = [
        TableColumn("name", "Document", link=page.to("items", "item_id")),
        TableColumn("title", style="prose"),
        TableColumn("cluster", link=page.to("clusters", "cluster_id"), choose=True),
        TableColumn("form", link=page.to("clusters", "form_id")),
        TableColumn(
            "high", "High deviations", link=lambda row: page.at("items", row["item_id"]) + "#deviations"
        ),
    ]
    return page.render("rows", "Documents", about="", table=page.table("items", "documents", columns))


@router.get("/d/{dataset}/items/{item_id}")
def item(page: CurrentPage, item_id: int, at: int = 0) -> Response:
    """`at` is the position of a clause, and chooses the part of a long document that is shown."""
    found = page.record("item", item=item_id)
    predicts = any(score["measure"] != "fidelity" for score in page.records("graph_score"))
    shared = {
        "item": found,
        "clusters": page.records("own_clusters"),
        "prediction": next(map(explained, page.records("prediction", item=item_id)), None)
        if predicts
        else None,
        "descriptor": page.records("item_descriptor", item=item_id),
    }
    if page.contents["documents"]:
        return page.render("document", found["name"], **shared, **_document(page, item_id, at))
    return page.render(
        "record",
        f"Record {found['name']}",
        **shared,
        values=own_values(page.store, item_id),
        typical={
            row["field"]: row["value"] for row in page.records("typical_record", cluster=found["cluster_id"])
        },
        outlying={row["field"]: row["reason"] for row in page.records("item_outlying", item=item_id)},
        **order_card(page, item_id),
    )


@router.get("/d/{dataset}/items/{item_id}/terms/{term}")
def key_term_passage(page: CurrentPage, item_id: int, term: str) -> Response:
    stated = (row["clause_id"] for row in page.records("item_key_terms", item=item_id) if row["term"] == term)
    return redirect(page.passage(item_id, next(filter(None, stated), None)))


@router.get("/d/{dataset}/named")
def named(page: CurrentPage, name: str) -> Response:
    """The item of this name, or else the cluster."""
    try:
        return redirect(page.at("items", Lookup(page.store).item(name).id))
    except InputError:
        return redirect(page.at("clusters", Lookup(page.store).cluster(name).id))


def _document(page: Page, item_id: int, at: int) -> dict[str, Any]:
    first = max(0, at) // _CLAUSES_A_PAGE * _CLAUSES_A_PAGE
    part = {"item": item_id, "first": first, "last": first + _CLAUSES_A_PAGE}
    key_terms, deviations = (
        page.records("item_key_terms", item=item_id),
        page.records("item_deviations", item=item_id),
    )
    mentions = _by("wording_id", page.records("item_mentions", **part))
    terms_of, deviations_at = _by("clause_id", key_terms), _by("position", deviations)
    clauses = [
        clause
        | {
            "pieces": _highlighted(
                clause["text"], mentions[clause["wording_id"]], terms_of[clause["clause_id"]]
            ),
            "terms": list(dict.fromkeys(term["term"] for term in terms_of[clause["clause_id"]])),
            "deviations": deviations_at[clause["position"]],
        }
        for clause in page.records("item_clauses", **part)
    ]
    return {
        "clauses": clauses[:_CLAUSES_A_PAGE],
        "earlier": first - _CLAUSES_A_PAGE if first else None,
        "later": part["last"] if len(clauses) > _CLAUSES_A_PAGE else None,
        "key_terms": _by("term", key_terms),
        "amendments": page.records("item_amendments", item=item_id),
        "policy_terms": _by("kind", page.records("item_policy_terms", item=item_id)),
        "deviations": deviations,
        "notes": page.records("item_notes", item=item_id),
        "facts": sorted(
            page.records("item_facts", item=item_id, most=_FACTS_DRAWN),
            key=lambda fact: (fact["subject"], fact["object"]),
        ),
    }


def _highlighted(text: str, mentions: Sequence[Row], key_terms: Sequence[Row]) -> list[Stretch]:
    marks = []
    for term in key_terms:
        about = term["term"].replace("_", " ")
        marks += (
            occurrences(text, term["value"], "key", about)
            if term["value"] and term["term"] != "title"
            else []
        )
        marks += [
            Mark(each["start_char"], each["end_char"], "key", about)
            for each in mentions
            if _states(each, term)
        ]
    for each in mentions:
        about = each["concept"].replace("_", " ")
        marks.append(
            Mark(each["start_char"], each["end_char"], "value" if each["value"] else "concept", about)
        )
    return marked(text, marks)


def _states(mention: Row, term: Row) -> bool:
    if mention["unit"] and mention["value"] and term["number"] is not None:
        return mention["unit"] in (term["unit"], "$") and float(mention["value"]) == term["number"]
    return mention["value"] is not None and mention["value"] == term["value"]


def _by(key: str, rows: Sequence[Row]) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups
