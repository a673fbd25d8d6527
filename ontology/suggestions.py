"""Frequent terms that an ontology lacks."""

import polars as pl

from .language import content_word, english, stems_of
from .model import Ontology

_LONGEST = 3


def missing_terms(ontology: Ontology, texts: pl.DataFrame, most: int) -> pl.DataFrame:
    """`term`, `items`, `count` and a likely `is_a`, the likeliest first, from rows of `item_id` and `text`.

    A term is up to three content words that follow a determiner and end their phrase, as nouns do.
    """
    function_words = english().stop_words | {
        "of",
        "to",
        "in",
        "on",
        "or",
        "by",
        "at",
        "as",
        "is",
        "be",
        "if",
        "it",
    }
    word = r"[a-z]{3,}(?:-[a-z]{2,})*"
    runs = texts.select(
        "item_id",
        run=pl.col("text").str.to_lowercase().str.replace_all(
            rf"(?-u:\b)({'|'.join(sorted(function_words | {'a', 'an'}))})( |$)", " |${1}: "
        ).str.extract_all(rf"\|(?:the|an?|any|each|such|your|our|its|their|my|all|this): +{word}(?: {word})*"),
    ).explode("run").drop_nulls()  # fmt: skip
    runs = runs.with_columns(pl.col("run").str.replace(r"^\S+ +", "").str.split(" ")).filter(
        pl.col("run").list.len() <= _LONGEST
    )
    heads = runs["run"].list.last().unique()
    singulars = {
        head: content_word(head) or head
        for head in heads
        if not head.endswith(("ly", "ed", "ous", "able", "ive"))
    }
    terms = runs.select(
        "item_id",
        term=pl.concat_list(
            pl.col("run").list.head(pl.col("run").list.len() - 1),
            pl.col("run").list.last().replace_strict(singulars, default=None, return_dtype=pl.String),
        ).list.join(" ", ignore_nulls=False),
    ).drop_nulls()
    counts = terms.group_by("term").agg(items=pl.col("item_id").n_unique(), count=pl.len())
    counts = counts.filter(pl.col("items") >= min(2, texts["item_id"].n_unique()), pl.col("count") >= 2)
    known = _known(ontology)
    counts = counts.filter(
        pl.Series([stems_of(term) not in known for term in counts["term"]], dtype=pl.Boolean)
    )
    # A term of several words is rarer than its last word, and more often worth a concept.
    rank = (
        pl.col("items")
        * (pl.col("count") / pl.col("items") + 1).log()
        * (1 + 3 * pl.col("term").str.contains(" "))
    )
    return (
        counts.sort(rank, "term", descending=[True, False])
        .head(most)
        .with_columns(
            is_a=pl.col("term").map_elements(lambda term: known.get(stems_of(term)[-1:]), pl.String)
        )
    )


def _known(ontology: Ontology) -> dict[tuple[str, ...], str | None]:
    """The stems of every phrase, with its concept if it has one."""
    others = [
        *(phrase for name, more in ontology.places.items() for phrase in (name, *more)),
        *map(ontology.label_of, ontology.clause_types),
        *(name.replace("_", " ") for name in ontology.key_terms),
        *english().vague_nouns,
    ]
    concepts = {
        stems_of(phrase): name for name in ontology.concepts for phrase in (name, *ontology.phrases_of(name))
    }
    return dict.fromkeys(map(stems_of, others)) | concepts
