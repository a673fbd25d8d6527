"""Each sentence's words, concepts and cues as numbers, from which provisions are found and taught."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from ..core.sentences import DENIAL, FUNCTION_WORD, HEADING_SENTENCE, NEGATED, cue_mark, mark
from .language import english
from .matching import Search
from .model import Ontology
from .patterns import parse_pattern
from .tokens import Tokens

_FINISHED = r"""[.!?]["”')]*$"""
_MOST_IN_DENIAL = 50
"""Words. A longer sentence is likely to say something besides."""


def provision_patterns(ontology: Ontology) -> Iterator[tuple[str, str, str]]:
    """The provision, the kind of cue and the pattern."""
    for name, entry in ontology.provisions.items():
        kinds = {**entry.cues, DENIAL: entry.all_denials(), "heading": entry.headings}
        yield from ((name, str(kind), text) for kind, texts in kinds.items() for text in texts)


def encoded_sentences(
    ontology: Ontology, search: Search, tokens: Tokens, mentions: pl.DataFrame
) -> pl.DataFrame:
    """Rows of SENTENCE_SCHEMA, with `wording` in place of `wording_id`."""
    opens = tokens.opens_sentence | np.r_[False, tokens.in_heading[:-1] & ~tokens.in_heading[1:]]
    row, first = np.cumsum(opens) - 1, np.flatnonzero(opens)
    wording, is_heading = tokens.wording[first], tokens.in_heading[first]
    last = np.r_[first[1:], len(row)][: len(first)] - 1
    last -= np.diff(wording, append=-1) != 0  # Each wording ends with a separator.
    start, end = tokens.first_char[first], tokens.last_char[last]
    endings = pl.Series([tokens.text[max(at - 4, 0) : at] for at in end.tolist()], dtype=pl.String)
    sentences = pl.DataFrame(
        {
            "row": np.arange(len(first)),
            "wording": wording,
            "is_heading": is_heading,
            "start_char": (start - tokens.text_starts[wording]).clip(0).astype(np.int32),
            "end_char": (end - tokens.text_starts[wording]).clip(0).astype(np.int32),
            "is_open": ~endings.str.contains(_FINISHED),
        }
    )
    words = pl.DataFrame({"row": row[tokens.words], "words": _words(tokens, opens)})
    at, marks = _marks(ontology, search, tokens, mentions)
    marked = pl.Series(row[at] << 32 | marks).unique().sort().to_numpy()
    marked = pl.DataFrame({"row": marked >> 32, "marks": marked.astype(np.uint32)})
    number = pl.when("is_heading").then(HEADING_SENTENCE).otherwise((~pl.col("is_heading")).cum_sum())
    return (
        sentences.join(_listed(words), on="row", maintain_order="left")
        .join(_listed(marked), on="row", how="left", maintain_order="left")
        .with_columns(pl.col("marks").fill_null([]), sentence=number.over("wording").cast(pl.Int32))
        .drop("row", "is_heading")
    )


def _listed(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.set_sorted("row").group_by("row", maintain_order=True).agg(pl.all())


def _words(tokens: Tokens, opens: np.ndarray) -> np.ndarray:
    """All numbers are one word. A negation governs up to an exception, and "non" the next word alone."""
    at = np.arange(len(opens))
    negation = np.maximum.accumulate(np.where(tokens.among(english().negations), at, -1))
    ended = np.maximum.accumulate(np.where(opens | tokens.among(english().negation_ends), at, -1))
    negated = (negation >= ended) | np.r_[False, tokens.among(["non"])[:-1]][: len(at)]
    stems = np.where(tokens.is_number[tokens.words], mark("number"), tokens.stems % FUNCTION_WORD)
    telling = {*english().negations, *english().negation_ends, "may", "non", "only", "without"}
    is_function = (
        tokens.among(english().stop_words) | (tokens.last_char - tokens.first_char < 3)
    ) & ~tokens.is_number
    flags = NEGATED * negated + FUNCTION_WORD * (is_function & ~tokens.among(telling))
    return stems.astype(np.uint32) + flags[tokens.words].astype(np.uint32)


def _negations(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """How many each sentence has, and whether it is short and unqualified.

    Only such a sentence denies a provision, and only if it has no negation besides the denial's own.
    """

    sentences = tokens.opens_sentence.sum()

    def counted(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(tokens.sentence[chosen & ~tokens.in_heading], minlength=sentences)

    is_plain = (counted(tokens.among(english().qualifiers)) == 0) & (
        counted(tokens.is_word) <= _MOST_IN_DENIAL
    )
    return counted(tokens.among(set(english().negations) - {"nor"})), is_plain


def _marks(
    ontology: Ontology, search: Search, tokens: Tokens, mentions: pl.DataFrame
) -> tuple[np.ndarray, np.ndarray]:
    """The token at which each mark is, and the mark."""
    found = [
        (own["start"].to_numpy(), mark("concept", concept))
        for (concept,), own in mentions.select("concept", "start").group_by("concept")
    ]
    negations, is_plain = _negations(tokens)
    for name, kind, text in provision_patterns(ontology):
        last = search.matches(parse_pattern(text)).end - 1
        last = last[tokens.in_heading[last] == (kind == "heading")]
        if kind == DENIAL:
            own = not set(english().negations).isdisjoint(re.findall(r"\w+", text))
            last = last[is_plain[tokens.sentence[last]] & (negations[tokens.sentence[last]] <= own)]
        else:
            found.append((last, mark("pattern", text)))
        found.append((last, cue_mark(name, kind)))
    for name, entry in ontology.clause_types.items():
        for text in (text for weight, texts in entry.cues.items() if weight > 0 for text in texts):
            found.append((search.matches(parse_pattern(text)).end - 1, mark("clause type", name)))
    places = np.concatenate([np.zeros(0, np.int64), *(at for at, _ in found)])
    return places, np.repeat(np.array([each for _, each in found], np.int64), [len(at) for at, _ in found])
