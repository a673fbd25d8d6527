"""Provisions as the rules stage should see them, so that no rule restates what the ontology already says."""

from collections.abc import Collection
from dataclasses import replace

import polars as pl

from ....core.records import Features
from ....ontology.model import Ontology

_MOSTLY_ASKED = 0.9
"""The share of the documents that must answer some question of a clause type, for rules to use those."""
_USUAL = 0.7
"""An answer that more of the documents give, such as that there is a governing law, surprises nobody."""


def for_rules(features: Features, ontology: Ontology, named: Collection[str]) -> Features:
    """Gives provisions' terms their topics. Unless `named`, it leaves out the usual answers, and those that
    many documents were never asked for, which go together only because their documents have the clause.
    """
    entries = {
        ontology.provision_term(name, answer): entry
        for name, entry in ontology.provisions.items()
        for answer in ("yes", "no")
    }
    if not entries:
        return features
    term, is_answer = pl.col("term").cast(pl.String), pl.col("kind").cast(pl.String) == "provision"
    answers, documents = features.terms.filter(is_answer).select("row", term), features.items.height
    left_out = set(answers.filter(pl.len().over("term") > _USUAL * documents)["term"])
    for asked_of in {entry.asked_of for entry in entries.values()} - {None}:
        own = [text for text, entry in entries.items() if entry.asked_of == asked_of]
        if answers.filter(term.is_in(own))["row"].n_unique() < _MOSTLY_ASKED * documents:
            left_out.update(own)
    terms = features.terms.filter(~(is_answer & term.is_in([*left_out.difference(named)])))
    return replace(features, terms=terms, topics={text: entry.topics for text, entry in entries.items()})
