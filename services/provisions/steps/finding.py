"""Asking the shipped provisions of some documents."""

from collections.abc import Collection

import polars as pl

from ....engines.provisions.model import CANDIDATE_SCHEMA, ProvisionModel
from ....engines.provisions.passages import PASSAGE, Passages, passages_of
from ....ontology.analysis import NO_TERMS
from ....ontology.clause_types import clauses_about
from ....ontology.model import Ontology
from .weights import shipped_models


class ProvisionFinder:
    """`clauses` has `item_id`, `position`, `parent`, `role` and `wording_id`.

    The provisions that are asked of every clause come first, because they give some clauses their type.
    Documents that are `not_english` are asked nothing.
    """

    def __init__(
        self, ontology: Ontology, clauses: pl.DataFrame, sentences: pl.DataFrame, not_english: Collection[int]
    ) -> None:
        self._ontology, self._clauses = ontology, clauses.filter(~pl.col("item_id").is_in([*not_english]))
        self.passages = passages_of(clauses, sentences)
        asked = self.passages.only(self._clauses) if not_english else self.passages
        self._models = shipped_models() if ontology.provisions else {}
        self._general = self._found(self._models.get(None), asked)

    def typed_clauses(self) -> pl.DataFrame:
        """`item_id`, `position` and the `clause_type` that a provision gives it."""
        types = {name: entry.clause_type for name, entry in self._ontology.provisions.items()}
        named = pl.col("provision").replace_strict(types, default=None, return_dtype=pl.String)
        found = self._general.filter("stands", answer="yes")
        return found.select("item_id", "position", clause_type=named).drop_nulls().unique()

    def candidates(self, types: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
        found = [self._general]
        for asked_of, model in self._models.items():
            if asked_of:
                asked = clauses_about(asked_of, self._clauses, types, cues)
                found.append(self._found(model, self.passages.only(asked)))
        return self._without_idle_exceptions(pl.concat(found))

    def _without_idle_exceptions(self, found: pl.DataFrame) -> pl.DataFrame:
        """Leave to compete is no exception in a contract that has no restriction."""
        provision, is_yes = pl.col("provision"), pl.col("stands") & (pl.col("answer") == "yes")
        for name, entry in self._ontology.provisions.items():
            if entry.excepts:
                has_rule = (is_yes & provision.is_in(entry.excepts)).any().over("item_id")
                found = found.with_columns(stands=pl.col("stands") & ((provision != name) | has_rule))
        return found

    def _found(self, model: ProvisionModel | None, passages: Passages) -> pl.DataFrame:
        found = model.candidates(passages) if model else pl.DataFrame(schema=CANDIDATE_SCHEMA)
        return placed(found.filter(pl.col("provision").is_in(list(self._ontology.provisions))), passages)


def placed(found: pl.DataFrame, passages: Passages) -> pl.DataFrame:
    """Candidates with the place of their passage, and of its text, instead of its `row`."""
    rows = passages.rows[found["row"]]
    lead_in, own = (
        passages.sentences.select(pl.col("wording_id", "start_char", "end_char").gather(part))
        for part in passages.contexts[rows["context"]].select("lead_in", "own")
    )
    lead_in = lead_in.select(lead_in_id="wording_id", lead_in_start="start_char")
    return pl.concat([rows.select(PASSAGE), own, lead_in, found.drop("row")], how="horizontal")


def provision_terms(ontology: Ontology, answers: pl.DataFrame) -> pl.DataFrame:
    """The descriptor's terms for rows of `item_id`, `provision` and `answer`."""
    rows = {
        (item_id, "provision", ontology.provision_term(provision, answer), 1)
        for item_id, provision, answer in answers.select("item_id", "provision", "answer").rows()
    }
    return pl.DataFrame(sorted(rows), NO_TERMS.schema, orient="row")
