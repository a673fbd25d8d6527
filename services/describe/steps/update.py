"""Bringing a dataset's descriptors up to date: new wordings are analysed, then new items described."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import polars as pl

from ....core.edits import SetDescriptorTerm, SetKeyTerm
from ....core.hashing import content_id, fingerprint
from ....core.phrases import listed, plural
from ....core.settings import DatasetSettings
from ....ontology.analysis import NO_TERMS, DescriptorEvidence
from ....ontology.choosing import choose_ontology
from ....ontology.entries import entries_of
from ....ontology.files import BASE, shipped
from ....ontology.model import Ontology
from ....ontology.term_edits import with_term_edits
from ....storage import Store
from ...amendments.queries import link_counts, with_gaps
from ...amendments.steps.update import update_amendments
from ...intake.queries.documents import other_languages
from ...job import Job
from ...provisions.queries.candidates import answers_of, replace_terms
from ...provisions.steps.finding import provision_terms
from ...provisions.steps.teaching import ProvisionLessons
from ..queries import descriptors
from ..queries.features import dataset_kind
from .batches import analyse, in_parts
from .ontologies import named_ontology, ontology_in_use, ontology_inputs, trained_pipeline

if TYPE_CHECKING:
    from .documents import DocumentBatch

BATCH_CHARACTERS = 2_000_000
WAVE_CHARACTERS = 32 * BATCH_CHARACTERS
"""Batches are loaded a wave at a time, which bounds both memory and the number of queries."""
CLAUSES_AT_ONCE = 30_000
RECORDS_AT_ONCE = 250_000
_HEADLINES = {
    "party": "parties",
    "agreement_date": "an agreement date",
    "expiry_date": "an expiry date",
    "governing_law": "a governing law",
}


def worded(cells: pl.DataFrame) -> pl.DataFrame:
    """The cells that have `text`, each as a wording with no heading."""
    cells = cells.filter(pl.col("text").str.strip_chars() != "")
    return cells.with_columns(
        wording_id=pl.Series(map(content_id, cells["text"]), dtype=pl.Int64), heading=pl.lit("")
    )


class DescriptorUpdate:
    def __init__(self, job: Job, ontology: Ontology | None = None) -> None:
        workspace, store, settings = job.workspace, job.store, job.settings
        self._workspace, self._store, self._settings = workspace, store, settings
        self._edits, self._map, self._progress = (
            job.edits.match(SetKeyTerm, SetDescriptorTerm),
            job.map,
            job.progress,
        )
        self._job, self._kind = job, dataset_kind(store)
        self._columns = descriptors.text_columns(store) if self._kind == "table" else []
        self.ontology = ontology or named_ontology(workspace, settings) or self._fitting_ontology()

    def run(self, fresh: bool) -> int:
        """Describes the items that are new, changed or corrected, and says how many there were."""
        store, ontology = self._store, self.ontology
        inputs = fingerprint(
            ontology.digest, self._kind, self._columns, ontology_inputs(self._workspace, self._settings)
        )
        if fresh or inputs != descriptors.described_with(store):
            if descriptors.stored_ontology(store) not in (None, ontology.model_dump_json()):
                detail = f"Every item was described anew, with the {ontology.name} ontology as it now is."
                store.record_changes("ontology_changed", [detail])
            descriptors.start_afresh(
                store, ontology.name, inputs, ontology.model_dump_json(), entries_of(ontology)
            )
        return self.describe_changed()

    def describe_changed(self) -> int:
        store = self._store
        items = descriptors.forget_changed(store, self._edit_digests())
        for terms, part in self._documents(items) if self._kind == "documents" else self._records(items):
            kind = "item" if self._kind == "baskets" else "concept"
            terms = with_term_edits(terms, part["item_id"], self._edits, kind)
            # In the order in which they are wanted, which makes every later sort quick.
            store.append("descriptors", terms.sort("item_id", "kind", "term"))
            store.append("described", part)
        descriptors.forget_unused_wordings(store)
        if self._kind == "documents":
            lessons = ProvisionLessons(self._workspace, store, self.ontology)
            self._add_provision_terms(lessons.update(items, self._map))
            update_amendments(self._job, self.ontology, self._edits, lessons)
        return items.height

    def _fitting_ontology(self) -> Ontology:
        if self._kind == "documents":
            return choose_ontology(descriptors.sample_of_documents(self._store))
        return (
            choose_ontology(descriptors.sample_of_cells(self._store, self._columns))
            if self._columns
            else shipped(BASE)
        )

    def _edit_digests(self) -> pl.DataFrame:
        by_item = defaultdict(list)
        for edit in self._edits:
            if isinstance(edit, SetKeyTerm | SetDescriptorTerm):
                by_item[edit.item_id].append(edit.model_dump())
        rows = [(item_id, fingerprint(edits)) for item_id, edits in by_item.items()]
        return pl.DataFrame(rows, {"item_id": pl.Int64, "edits": pl.String}, orient="row")

    def _records(self, items: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        describe = self._texts if self._columns else self._plain
        for start in range(0, items.height, RECORDS_AT_ONCE):
            yield describe(part := items.slice(start, RECORDS_AT_ONCE))
            self._progress("items described", start + part.height, items.height)

    def _documents(self, items: pl.DataFrame) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        from .documents import describe_batch

        store = self._store
        work = partial(describe_batch, self.ontology, self._settings.ingest.date_order, self._edits)
        for part, found, candidates in self._map(work, self._analysed_batches(items)):
            store.append("provision_candidates", candidates.with_columns(taught=False))
            descriptors.add_clause_types(store, part, found.clause_types)
            for table in ("inherited_facts", "policy_terms", "figures", "key_terms"):
                store.append(table, getattr(found, table))
            yield found.terms, part.join(found.orders, on="item_id", how="left")

    def _analysed_batches(self, items: pl.DataFrame) -> Iterator["DocumentBatch"]:
        """Each as soon as its wordings are stored, so that it is described while others are analysed."""
        from .documents import DocumentBatch

        store, done = self._store, 0
        wordings, languages = descriptors.new_wordings(store, items), other_languages(store)
        read = partial(descriptors.of_wordings, store)
        analysing = self._analysing(wordings, partial(read, "wordings"))
        for part in in_parts(items, descriptors.clause_counts(store, items), CLAUSES_AT_ONCE):
            while done < wordings["item_id"].search_sorted(part["item_id"][-1], "right"):
                done = next(analysing)
            clauses = descriptors.clauses_of(store, part)
            evidence = DescriptorEvidence(*(read(table, clauses) for table in DescriptorEvidence._fields))
            texts, sentences = read("wordings", clauses), read("sentences", clauses)
            yield DocumentBatch(part, clauses, texts, evidence, sentences, languages)

    def _analysing(
        self, wordings: pl.DataFrame, with_texts: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> Iterator[int]:
        """Stores analyses in the order of `wordings`, and yields how many have been so far."""
        work, done = partial(analyse, self.ontology, trained_pipeline(self._workspace, self._settings)), 0
        waves = (
            wave.select("wording_id", "size").join(with_texts(wave), on="wording_id", maintain_order="left")
            for wave in in_parts(wordings, wordings["size"], WAVE_CHARACTERS)
        )
        batches = (batch for wave in waves for batch in in_parts(wave, wave["size"], BATCH_CHARACTERS))
        for analysis in self._map(work, batches):
            for table, rows in zip(descriptors.WORDING_TABLES, analysis, strict=True):
                if table != "sentences" or self._kind == "documents":
                    self._store.append(table, rows)
            self._progress("wordings analysed", done := done + analysis.bags.height, wordings.height)
            yield done

    def _add_provision_terms(self, items: pl.DataFrame) -> None:
        """They come last, because teaching changes them for items that are not described again."""
        if items.height:
            terms = provision_terms(self.ontology, answers_of(self._store, items))
            terms = with_term_edits(terms, items["item_id"], self._edits, "concept").filter(kind="provision")
            replace_terms(self._store, items, terms)

    def _texts(self, items: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        from ....ontology.bags import counted_terms
        from ....ontology.descriptors import Describer

        store = self._store
        columns = (
            descriptors.cells_of(store, items, name).with_columns(name=pl.lit(name)) for name in self._columns
        )
        cells = worded(pl.concat(columns))
        wordings = descriptors.not_analysed(
            store, cells.select("wording_id", "heading", "text").unique("wording_id")
        )
        list(self._analysing(wordings.with_columns(size=pl.col("text").str.len_bytes()), lambda wave: wave))
        store.append("text_cells", cells.select("item_id", "name", "wording_id"))
        bags = descriptors.of_wordings(store, "bags", cells)
        orders = Describer(self.ontology, self._settings.ingest.date_order).date_orders(cells, bags)
        return counted_terms(cells, bags), items.join(orders, on="item_id", how="left")

    def _plain(self, items: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """A basket's terms are its items. A record with no free text is described by its columns alone."""
        return descriptors.basket_terms(self._store, items) if self._kind == "baskets" else NO_TERMS, items


def correct_descriptors(job: Job) -> None:
    """Describes anew just the items whose edits have changed, with the ontology of the last run."""
    DescriptorUpdate(job, ontology_in_use(job.store)).describe_changed()


def summarise(store: Store, ontology: Ontology, settings: DatasetSettings) -> tuple[list[str], list[str]]:
    """What was found, and what to try next."""
    kind, terms = dataset_kind(store), descriptors.distinct_terms(store)
    if kind == "baskets":
        return [f"The baskets hold {plural(terms.get('item', 0), 'distinct item')}."], []
    columns = descriptors.text_columns(store)
    if kind == "table" and not columns:
        return ["No column is free text, so records are described by their columns."], []
    totals = descriptors.totals(store)
    what = (
        plural(totals["items"], "document") if kind == "documents" else f"the free text of {listed(columns)}"
    )
    nouns = {"concept": "concept", "clause": "clause type", "provision": "provision", "word": "frequent word"}
    found = listed([plural(terms[name], noun) for name, noun in nouns.items() if name in terms]) or "no terms"
    if ontology.name == BASE and not settings.describe.ontology:
        hint = "To start an ontology from this text's own terms: kinfold ontology suggest"
        return [f"No shipped ontology fits, so {what} got the text's own terms: {found}."], [hint]
    summary = [f"Described {what} with the {ontology.name} ontology: {found}."]
    if stated := [f"{words} in {totals[term]:,}" for term, words in _HEADLINES.items() if term in totals]:
        summary.append(f"Found {listed(stated)}.")
    applied, doubtful = link_counts(store)
    if applied:
        summary.append(
            f"Linked {plural(applied, 'document')} to an earlier one, as an amendment or a version."
        )
    if gaps := with_gaps(store):
        summary.append(
            f"The terms of {listed(gaps[:3])}{' and others' * (len(gaps) > 3)} may be out of date: "
            "one of the numbered amendments is missing. The view amendments says which."
        )
    hint = f"To see {plural(doubtful, 'doubtful link')}: kinfold sql 'FROM amendments WHERE NOT applied'"
    return summary, [hint] if doubtful else []
