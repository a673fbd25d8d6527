"""Frequent terms that an ontology lacks."""

import polars as pl

from .language import content_word, english, stems_of
from .model import Ontology

_DETERMINERS = "the|an?|any|each|such|your|our|its|their|my|all|this"
_WORD = r"[A-Za-z]{3,}(?:-[A-Za-z]{2,})*"
_NOT_NOUNS = ("ly", "ed", "ous", "able", "ible", "ive")
_MOST_WORDS = 3


def missing_terms(ontology: Ontology, texts: pl.DataFrame, most: int) -> pl.DataFrame:
    """`term`, `items`, `count` and a likely `is_a`, the likeliest first, from rows of `item_id` and `text`.

    A term ranks higher when many items use it, when they use it often, when it has several words, and when it
    is written with capitals, as defined terms are.
    """
    items, count = pl.col("items"), pl.col("count")
    counts = (
        _noun_phrases(texts)
        .group_by("term")
        .agg(items=pl.col("item_id").n_unique(), count=pl.len(), capitals=pl.col("capitals").mean())
        .filter(items >= min(2, texts["item_id"].n_unique()), count >= 2)
    )
    known = _known(ontology)
    stems = [stems_of(term) for term in counts["term"]]
    parents = pl.Series([known.get(words[-1:]) for words in stems], dtype=pl.String)
    lacking = pl.Series([words not in known for words in stems], dtype=pl.Boolean)
    rank = (
        items
        * (1 + count / items).log()
        * (1 + 2 * pl.col("term").str.contains(" "))
        * (1 + 8 * pl.col("capitals"))
    )
    ranked = counts.with_columns(is_a=parents).filter(lacking).sort(rank, "term", descending=[True, False])
    return ranked.head(most).drop("capitals")


def _noun_phrases(texts: pl.DataFrame) -> pl.DataFrame:
    """A few content words that follow a determiner and run to a mark or a function word, as nouns do."""
    function_words = "|".join(sorted(english().stop_words | {"a", "an"}))
    marked = pl.col("text").str.replace_all(rf"(?i)(?-u:\b)({function_words}|my)(?-u:\b)", "|${1}:")
    runs = marked.str.extract_all(rf"\|(?i:{_DETERMINERS}): {_WORD}(?: {_WORD})*")
    run = pl.col("run").str.replace(r"^\S+ ", "")
    found = (
        texts.select("item_id", run=runs)
        .explode("run")
        .drop_nulls()
        .select(
            "item_id",
            capitals=run.str.contains(r"(^| )[A-Z][a-z]\S*$"),
            words=run.str.to_lowercase().str.split(" "),
        )
        .filter(pl.col("words").list.len() <= _MOST_WORDS)
        .with_columns(head=pl.col("words").list.last())
    )
    nouns = [(head, content_word(head)) for head in found["head"].unique() if not head.endswith(_NOT_NOUNS)]
    singulars = pl.DataFrame(nouns, {"head": pl.String, "singular": pl.String}, orient="row").drop_nulls()
    before = pl.col("words").list.head(pl.col("words").list.len() - 1)
    return found.join(singulars, on="head").select(
        "item_id", "capitals", term=pl.concat_list(before, "singular").list.join(" ")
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
