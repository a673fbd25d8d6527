"""Applying people's examples to the stored sentences. No file is read again."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
import polars as pl

from ....core.hashing import fingerprint
from ....engines.provisions.lessons import ProvisionExamples, TaughtProvision
from ....engines.provisions.model import CANDIDATE_SCHEMA
from ....engines.provisions.passages import PASSAGE, Passages, passages_of
from ....ontology.model import Ontology
from ....storage import Store, Workspace
from ...citing import with_citations
from ...describe.queries.descriptors import clauses_of, of_wordings
from ...describe.steps.batches import in_parts
from ..queries import candidates
from ..queries.examples import StoredExample, examples_of
from .finding import placed
from .weights import shipped_models

CLAUSES_AT_ONCE = 40_000


class ProvisionLessons:
    """A dataset's examples, by provision."""

    def __init__(self, workspace: Workspace, store: Store, ontology: Ontology) -> None:
        self._store, self._ontology, self._learned = store, ontology, cache(self._learn)
        self._examples: dict[str, list[StoredExample]] = defaultdict(list)
        for example in examples_of(workspace, store.dataset):
            self._examples[example.provision].append(example)

    def update(self, described: pl.DataFrame) -> pl.DataFrame:
        """Brings the taught rows up to date, and lists the items whose answers may have changed.

        A provision whose examples and sample are as they were is applied to the `described` items alone.
        """
        store, stored = self._store, candidates.taught_fingerprints(self._store)
        if not stored and not self._examples:
            return described
        contents = candidates.sample_of(self._items)["content_id"].to_list()
        wanted = {
            name: fingerprint([(each.text, each.answer) for each in examples], contents)
            for name, examples in self._examples.items()
        }
        changed = {name for name in (*stored, *wanted) if stored.get(name) != wanted.get(name)}
        for name in sorted(changed):
            candidates.forget_taught(store, name)
        for name, examples in self._examples.items():
            if name in changed:
                row = {"provision": name, "examples": len(examples), "fingerprint": wanted[name]}
                store.append("taught_provisions", pl.DataFrame([row]))
            self._apply(
                name, self._items if name in changed else self._items.join(described, "item_id", "semi")
            )
        return self._items if changed else described

    def applied_to(self, passages: Passages, shipped: pl.DataFrame) -> pl.DataFrame:
        """The candidates of a document that is not in the dataset, as the last run's lessons leave them."""
        names = [name for name in candidates.taught_fingerprints(self._store) if name in self._examples]
        taught = (_taught(self._learned(name), passages, shipped.filter(provision=name)) for name in names)
        return pl.concat([shipped.filter(~pl.col("provision").is_in(names)), *taught])

    def _apply(self, name: str, items: pl.DataFrame) -> None:
        if not items.height:
            return
        store, learned = self._store, self._learned(name)
        for part in in_parts(items, items["size"], CLAUSES_AT_ONCE):
            outline, passages = self._read(part)
            found = _taught(learned, passages, candidates.shipped_candidates(store, part, name))
            store.append("provision_candidates", with_citations(found, outline).with_columns(taught=True))

    def _learn(self, name: str) -> TaughtProvision:
        examples, entry = self._examples[name], self._ontology.provisions.get(name)
        passages = example_passages(self._ontology, [each.text for each in examples])
        answers = np.array([each.answer for each in examples])[passages.rows["item_id"].unique().sort()]
        is_shipped = bool(entry) and any(name in model.provisions for model in shipped_models().values())
        given = ProvisionExamples(name, passages, answers, is_shipped, bool(entry and entry.asked_of))
        return TaughtProvision(given, self._sample)

    @cached_property
    def _items(self) -> pl.DataFrame:
        return candidates.all_items(self._store)

    @cached_property
    def _sample(self) -> Passages:
        return self._read(candidates.sample_of(self._items))[1]

    def _read(self, items: pl.DataFrame) -> tuple[pl.DataFrame, Passages]:
        outline = clauses_of(self._store, items)
        return outline, passages_of(outline, of_wordings(self._store, "sentences", outline))


def example_passages(ontology: Ontology, texts: Sequence[str]) -> Passages:
    """Each text as a document of one clause."""
    from ....ontology.extractor import analyse_wordings

    number = pl.int_range(pl.len())
    clauses = pl.DataFrame({"text": texts}).with_columns(
        item_id=number, wording_id=number, position=0, parent=pl.lit(None, pl.Int32), heading=pl.lit("")
    )
    return passages_of(clauses, analyse_wordings(ontology, None, clauses).sentences)


def _taught(learned: TaughtProvision, passages: Passages, shipped: pl.DataFrame) -> pl.DataFrame:
    shipped = shipped.join(passages.rows.with_row_index("row"), on=PASSAGE).select(*CANDIDATE_SCHEMA)
    return placed(learned.candidates(passages, shipped.cast(pl.Schema(CANDIDATE_SCHEMA))), passages)
