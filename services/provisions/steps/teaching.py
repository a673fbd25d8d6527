"""Applying people's examples to the stored sentences. No file is read again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial

import numpy as np
import polars as pl

from ....core.hashing import fingerprint
from ....core.parallel import Mapper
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

    def update(self, described: pl.DataFrame, spread: Mapper) -> pl.DataFrame:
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
            items = self._items if name in changed else self._items.join(described, "item_id", "semi")
            if items.height:
                parts = (self._part(name, part) for part in in_parts(items, items["size"], CLAUSES_AT_ONCE))
                for found in spread(partial(_apply, self._learned(name)), parts):
                    store.append("provision_candidates", found.with_columns(taught=True))
        return self._items if changed else described

    def taught(self) -> dict[str, TaughtProvision]:
        """The provisions that the last run was taught."""
        names = candidates.taught_fingerprints(self._store)
        return {name: self._learned(name) for name in names if name in self._examples}

    def _part(self, name: str, items: pl.DataFrame) -> tuple[pl.DataFrame, ...]:
        return *self._read(items), candidates.shipped_candidates(self._store, items, name)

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
        return passages_of(*self._read(candidates.sample_of(self._items)))

    def _read(self, items: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        outline = clauses_of(self._store, items)
        return outline, of_wordings(self._store, "sentences", outline)


def with_lessons(
    lessons: Mapping[str, TaughtProvision], passages: Passages, shipped: pl.DataFrame
) -> pl.DataFrame:
    """The candidates of a document that is not in the dataset, as some lessons leave them."""
    taught = (_taught(each, passages, shipped.filter(provision=name)) for name, each in lessons.items())
    return pl.concat([shipped.filter(~pl.col("provision").is_in([*lessons])), *taught])


def example_passages(ontology: Ontology, texts: Sequence[str]) -> Passages:
    """Each text as a document of one clause."""
    from ....ontology.extractor import analyse_wordings

    number = pl.int_range(pl.len())
    clauses = pl.DataFrame({"text": texts}).with_columns(
        item_id=number, wording_id=number, position=0, parent=pl.lit(None, pl.Int32), heading=pl.lit("")
    )
    return passages_of(clauses, analyse_wordings(ontology, None, clauses).sentences)


def _apply(learned: TaughtProvision, part: tuple[pl.DataFrame, ...]) -> pl.DataFrame:
    outline, sentences, shipped = part
    return with_citations(_taught(learned, passages_of(outline, sentences), shipped), outline)


def _taught(learned: TaughtProvision, passages: Passages, shipped: pl.DataFrame) -> pl.DataFrame:
    shipped = shipped.join(passages.rows.with_row_index("row"), on=PASSAGE).select(*CANDIDATE_SCHEMA)
    return placed(learned.candidates(passages, shipped.cast(pl.Schema(CANDIDATE_SCHEMA))), passages)
