"""Bringing a dataset's links up to date."""

import polars as pl

from ....core.edits import LinkAmendment
from ...job import Job
from .linking import Link, find_links, instruments_of

_LINKS = {
    "item_id": pl.Int64, "amends_id": pl.Int64, "kind": pl.String, "applied": pl.Boolean, "reason": pl.String,
    "corrected": pl.Boolean,
}  # fmt: skip


def update_amendments(job: Job) -> None:
    """Links are found anew each time, because a new file can be what an old one amends."""
    instruments = instruments_of(job.store)
    links = _corrected(find_links(job.store, list(instruments.values())), job.edits.match(LinkAmendment))
    job.store.replace("amendments", pl.DataFrame(links, _LINKS, orient="row"))


def _corrected(links: list[Link], edits: list[LinkAmendment]) -> list[Link]:
    """A document's last correction takes the place of all its links."""
    last = {edit.item_id: edit for edit in edits}
    made = [
        Link(edit.item_id, edit.amends_id, edit.link, True, "A person linked them.", True)
        for edit in last.values()
        if edit.amends_id is not None
    ]
    return [*(link for link in links if link.item_id not in last), *made]
