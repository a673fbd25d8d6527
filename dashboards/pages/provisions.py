"""What each document says: the grid, each provision's passages, and teaching by example."""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Query, Response

from ...core.errors import InputError
from ...services.provisions import actions
from ...services.provisions.exports import HOW_TO_READ, REPORT_WRITERS, ProvisionReport
from ...services.provisions.queries import answers
from ...services.provisions.queries.examples import examples_of
from ..marks import marked, occurrences
from ..page import CurrentPage, Page, redirect
from ..tables import Row, TableColumn, attachment

router = APIRouter()

_SHOWN_AT_FIRST, _DOUBTFUL_SHOWN = 3, 5
_FIRST = ("termination_for_convenience", "change_of_control", "exclusivity", "non_compete")
Text = Annotated[str, Form()]


@router.get("/d/{dataset}/provisions")
def grid(page: CurrentPage, show: Annotated[list[str] | None, Query()] = None) -> Response:
    entries = answers.provisions_of(page.store)
    ranked = sorted(
        entries, key=lambda each: (each.is_shipped, not each.documents, each.provision not in _FIRST)
    )
    shown = [each for each in entries if each.provision in (show or ())] or ranked[:_SHOWN_AT_FIRST]
    columns = [
        TableColumn("name", "Document", link=lambda row: page.at("items", row["item_id"], "provisions"))
    ]
    for index, entry in enumerate(shown):
        columns += [
            TableColumn(
                f"answer_{index}",
                entry.title,
                "badge",
                _to_passage(page, f"clause_{index}"),
                answers.VERDICTS,
            ),
            TableColumn(f"passage_{index}", "Passage", "prose"),
        ]
    table = page.table("grid", answers.answer_grid([each.provision for each in shown]), columns)
    return page.render(
        "provisions", "Provisions", entries=entries, shown=shown, grid=table, about=HOW_TO_READ
    )


@router.get("/d/{dataset}/report{ending}")
def report(page: CurrentPage, ending: str) -> Response:
    if ending not in REPORT_WRITERS:
        raise HTTPException(404, "The report is written as .xlsx or .docx.")
    REPORT_WRITERS[ending](ProvisionReport(page.store), file := io.BytesIO())
    return attachment(file.getvalue(), f"report{ending}")


@router.get("/d/{dataset}/provisions/{name}")
def provision(page: CurrentPage, name: str) -> Response:
    """One that has just been given its first example has a page before any run has learned it."""
    examples = [each for each in examples_of(page.workspace, page.dataset) if each.provision == name]
    entry = next((each for each in answers.provisions_of(page.store) if each.provision == name), None)
    if not entry and not examples:
        raise HTTPException(404, f"{page.dataset} has no provision {name}.")
    decided = {each.text: each.answer for each in examples}
    columns = [
        TableColumn("name", "Document", link=_to_passage(page, "clause_id")),
        TableColumn("citation"),
        TableColumn("answer", style="badge", choose=["yes", "no"]),
        TableColumn("text", "Passage", "prose"),
        TableColumn("words", "Words that decided"),
        TableColumn("probability", style="percent"),
    ]
    return page.render(
        "provision",
        entry.title if entry else name.replace("_", " ").capitalize(),
        name=name,
        entry=entry,
        examples=examples,
        decided=decided,
        doubtful=_highlighted(answers.most_doubtful(page.store, name, decided, _DOUBTFUL_SHOWN)),
        passages=page.table("passages", "provision_passages", columns, provision=name),
    )


@router.get("/d/{dataset}/items/{item_id}/provisions")
def of_document(page: CurrentPage, item_id: int) -> Response:
    item, found = page.record("item", item=item_id), _highlighted(answers.passages_found(page.store, item_id))
    entries = [
        (entry, [row for row in found if row["provision"] == entry.provision])
        for entry in answers.provisions_of(page.store)
    ]
    decided = {(each.provision, each.text): each.answer for each in examples_of(page.workspace, page.dataset)}
    return page.render("item_provisions", item["name"], item=item, entries=entries, decided=decided)


@router.get("/d/{dataset}/items/{item_id}/teach")
def mark_passage(page: CurrentPage, item_id: int, at: int) -> Response:
    """`at` is the position of a clause."""
    item, sentences = page.record("item", item=item_id), answers.sentences_of(page.store, item_id, at)
    passages = [*sentences, " ".join(sentences)] if len(sentences) > 1 else sentences
    entries = answers.provisions_of(page.store)
    return page.render("mark_passage", "Mark an example", item=item, passages=passages, entries=entries)


@router.post("/d/{dataset}/examples")
def add_example(
    page: CurrentPage, provision: Text, text: Text, answer: Text = "yes", back: Text = ""
) -> Response:
    actions.teach(page.workspace, page.dataset, provision, [(text, answer)])
    page.site.launcher.start(page.dataset)
    return redirect(back or page.at("provisions", actions.provision_name(provision)))


@router.post("/d/{dataset}/provisions/{name}/examples/{example_id}/undo")
def undo_example(page: CurrentPage, name: str, example_id: int) -> Response:
    with suppress(InputError):  # It is undone already.
        actions.take_back(page.workspace, page.dataset, name, [example_id])
    page.site.launcher.start(page.dataset)
    is_left = any(each.provision == name for each in examples_of(page.workspace, page.dataset))
    return redirect(page.at("provisions", name) + "#examples" if is_left else page.at("provisions"))


def _to_passage(page: Page, column: str) -> Callable[[Row], str | None]:
    return lambda row: None if row[column] is None else page.passage(row["item_id"], row[column])


def _highlighted(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """With the `pieces` of each text, in which the words that decided are marked."""

    def pieces(text: str, words: list[str]) -> Any:
        return marked(text, (mark for word in words for mark in occurrences(text, word, "key", "It decided")))

    return [row | {"pieces": pieces(row["text"], row["words"])} for row in rows]
