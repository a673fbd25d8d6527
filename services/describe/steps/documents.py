"""Describing a batch of documents whose wordings have been analysed. It runs in a worker."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from ....core.dates import DateOrder
from ....core.edits import Edit
from ....ontology.analysis import DescriptorEvidence
from ....ontology.descriptors import Describer, Descriptors
from ....ontology.model import Ontology
from ...citing import with_citations
from ...provisions.steps.finding import ProvisionFinder


class DocumentBatch(NamedTuple):
    """clauses: without their text. languages: those of the documents that are not in English."""

    items: pl.DataFrame
    clauses: pl.DataFrame
    wordings: pl.DataFrame
    evidence: DescriptorEvidence
    sentences: pl.DataFrame
    languages: Mapping[int, str]


def describe_batch(
    ontology: Ontology, date_order: DateOrder | None, edits: Sequence[Edit], batch: DocumentBatch
) -> tuple[pl.DataFrame, Descriptors, pl.DataFrame]:
    """The batch's items, their descriptors, and their provisions' candidates."""
    clauses, wordings = batch.clauses.drop("page", "heading"), batch.wordings
    finder = ProvisionFinder(ontology, clauses, batch.sentences, batch.languages)
    found = Describer(ontology, date_order, edits).documents(
        clauses,
        batch.evidence,
        finder.typed_clauses(),
        lambda wanted: wordings.join(wanted, on="wording_id", how="semi"),
        batch.languages,
    )
    candidates = finder.candidates(found.clause_types, batch.evidence.cues)
    return batch.items, found, with_citations(candidates, batch.clauses)
