"""Bringing a dataset's links, and the terms that they put in force, up to date."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

import polars as pl

from ....core.edits import Edit, LinkAmendment, SetKeyTerm
from ....core.hashing import fingerprint
from ....ontology.amending import serial_number
from ....ontology.model import Ontology
from ...job import Job
from ...provisions.queries.candidates import taught_fingerprints
from ...provisions.steps.teaching import ProvisionLessons
from .. import queries
from .linking import Instrument, Link, find_links, instruments_of

_LINKS = {
    "item_id": pl.Int64, "amends_id": pl.Int64, "kind": pl.String, "applied": pl.Boolean, "reason": pl.String,
    "corrected": pl.Boolean,
}  # fmt: skip
_CHAINS_A_BATCH = 50


def update_amendments(job: Job, ontology: Ontology, edits: Sequence[Edit], lessons: ProvisionLessons) -> None:
    """Links are found anew each time, because a new file can be what an old one amends."""
    store, instruments = job.store, instruments_of(job.store)
    links = _corrected(find_links(store, list(instruments.values())), job.edits.match(LinkAmendment))
    links = [link for link in links if {link.item_id, link.amends_id} <= instruments.keys()]
    chains, corrections = _chains(links, instruments), defaultdict(list)
    links = [_noted(link, instruments[link.item_id], chains.get(link.amends_id, ())) for link in links]
    store.replace("amendments", pl.DataFrame(links, _LINKS, orient="row"))

    for edit in edits:
        if isinstance(edit, SetKeyTerm) and edit.item_id in chains:
            corrections[edit.item_id].append(edit.model_copy(update={"item_id": 0}))
    taught = sorted(taught_fingerprints(store).items())
    wanted = {
        item_id: fingerprint(
            instruments[item_id].content_id,
            [(each.item_id, each.content_id, each.name, restates) for each, restates in later],
            [edit.model_dump() for edit in corrections[item_id]],
            taught,
        )
        for item_id, later in chains.items()
    }
    if stale := sorted(wanted.keys() - queries.keep_current(store, wanted)):
        from .in_force import AmendmentChain, ChainBatch, in_force

        due = [AmendmentChain(instruments[each], chains[each], corrections[each]) for each in stale]
        batches = (
            ChainBatch.load(store, due[start : start + _CHAINS_A_BATCH])
            for start in range(0, len(due), _CHAINS_A_BATCH)
        )
        work = partial(in_force, ontology, job.settings.ingest.date_order, lessons.taught())
        for item_id, found in (each for batch in job.map(work, batches) for each in batch.items()):
            row = pl.DataFrame({"fingerprint": [wanted[item_id]], "is_changed": [found is not None]})
            for table, rows in zip(queries.IN_FORCE_TABLES, (row, *(found or ())), strict=False):
                store.append(table, rows.with_columns(item_id=pl.lit(item_id)))


def _chains(
    links: Sequence[Link], instruments: Mapping[int, Instrument]
) -> dict[int, list[tuple[Instrument, bool]]]:
    """For each agreement, what makes its text in force: its last restatement, and the amendments of that.

    Each comes with whether it restates. A mere later version leaves the earlier one's terms as they are.
    """
    later: dict[tuple[int, str], list[Instrument]] = defaultdict(list)
    for link in links:
        if link.applied and link.kind != "version" and not instruments[link.item_id].is_pending:
            later[link.amends_id, link.kind].append(instruments[link.item_id])
    chains = {}
    for item_id in {amends_id for amends_id, _ in later}:
        line = [item_id]
        while successors := [
            each for each in later.get((line[-1], "restatement"), ()) if each.item_id not in line
        ]:
            line.append(max(successors, key=lambda each: each.day).item_id)
        restated = [(instruments[last], True) for last in line[1:][-1:]]
        chains[item_id] = restated + [
            (each, False) for each in _in_order(later.get((line[-1], "amendment"), []))
        ]
    return chains


def _noted(link: Link, own: Instrument, chain: Sequence[tuple[Instrument, bool]]) -> Link:
    """Its reason also says if it has yet to take effect, or if the amendment before it is not at hand."""
    if not link.applied or link.kind == "version":
        return link
    if own.is_pending:
        return link._replace(reason=f"{link.reason} It changes nothing until {own.effective}.")
    numbers = [serial_number(each.title) for each, restates in chain if not restates]
    before = serial_number(own.title) - 1
    if (own, False) in chain and before > 0 and before not in numbers and all(numbers):
        return link._replace(reason=f"{link.reason} Amendment {before} {queries.NOT_AT_HAND}.")
    return link


def _in_order(amendments: Sequence[Instrument]) -> list[Instrument]:
    """By their numbers if all have one, and else by their dates. One that is there twice counts once."""
    numbers = {
        each: serial_number(each.title) for each in {each.content_id: each for each in amendments}.values()
    }
    by_number = all(numbers.values())
    return sorted(
        numbers, key=lambda each: (numbers[each] * by_number, each.day or "9", numbers[each], each.name)
    )


def _corrected(links: list[Link], edits: list[LinkAmendment]) -> list[Link]:
    """A document's last correction takes the place of all its links."""
    last = {edit.item_id: edit for edit in edits}
    made = [
        Link(edit.item_id, edit.amends_id, edit.link, True, "A person linked them.", True)
        for edit in last.values()
        if edit.amends_id is not None
    ]
    return [*(link for link in links if link.item_id not in last), *made]
