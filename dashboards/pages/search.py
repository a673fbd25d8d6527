"""Searching a dataset's passages."""

from fastapi import APIRouter, Response

from ...core.errors import InputError
from ...services.search import Filters, Hit, SearchResult
from ...services.search.actions import Searcher, marks
from ...services.search.encoder import encoder_of
from ...services.search.queries import entries, searchable_datasets
from ...storage.query import sealed_results
from ..marks import Mark, Stretch, marked
from ..page import CurrentPage, redirect

router = APIRouter()

_AT_FIRST, _MOST = 20, 100
_LONGEST, _BEFORE = 900, 200
"""Of a longer passage, so many characters are shown, from a little before its first match."""


@router.get("/search")
def anywhere(page: CurrentPage, q: str = "") -> Response:
    """The box of a page that belongs to no dataset leads to the first one that has text."""
    with sealed_results(page.workspace) as results:
        with_text = searchable_datasets(results)
    page.dataset = next((name for name in page.workspace.datasets() if name in with_text), "")
    if not page.dataset:
        raise InputError("No dataset has documents or free text yet, so there is nothing to search.")
    return redirect(page.at("search", q=q))


@router.get("/d/{dataset}/search")
def search(
    page: CurrentPage,
    q: str = "",
    document: str = "",
    party: str = "",
    cluster: str = "",
    clause_type: str = "",
    provision: str = "",
    repeats: bool = False,
    more: bool = False,
) -> Response:
    known = entries(page.store) if page.contents["documents"] else []
    filters, found, error = Filters(document, party, cluster, clause_type, provision), None, None
    try:
        if q.strip():
            with (kept := page.site.searched).turn():
                searcher = Searcher(kept.of(page.dataset), filters, encoder_of(page.workspace))
                found = searcher.find(q, _MOST if more else _AT_FIRST, repeats=repeats)
    except InputError as refusal:
        error = str(refusal)
    choices = {
        kind: sorted({each.name: each.label for each in known if each.kind == kind}.items(), key=_by_label)
        for kind in ("clause_type", "provision")
    }
    choices["cluster"] = [(str(row["cluster_id"]), row["name"]) for row in page.records("searched_clusters")]
    return page.render(
        "search",
        "Search",
        q=q,
        filters=filters._asdict(),
        choices=choices,
        repeats=repeats,
        error=error,
        found=found,
        hits=[(hit, _excerpt(hit, found)) for hit in found.hits] if found else [],
        has_more=found and not more and len(found.hits) == _AT_FIRST,
        others=[name for name in searchable_datasets(page.store) if name != page.dataset],
    )


def _by_label(choice: tuple[str, str]) -> str:
    return choice[1].casefold()


def _excerpt(hit: Hit, found: SearchResult) -> list[Stretch]:
    text = hit.text
    if len(text) > _LONGEST:
        starts = sorted(start for start, _ in marks(text, found.terms)) or [0]
        densest = max(
            starts, key=lambda start: sum(0 <= other - start < _LONGEST - _BEFORE for other in starts)
        )
        start = text.rfind(" ", 0, max(min(densest - _BEFORE, len(text) - _LONGEST), 0)) + 1
        end = text.find(" ", start + _LONGEST) % (len(text) + 1)
        text = f"{'… ' * (start > 0)}{text[start:end]}{' …' * (end < len(text))}"
    return marked(text, [Mark(*span, "key", "") for span in marks(text, found.terms)])
