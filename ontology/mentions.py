"""Mentions of concepts, places and values."""

import numpy as np
import polars as pl
from spacy.vocab import Vocab

from .analysis import ANY_DOLLAR
from .language import plural_of, spellings, tokens_of
from .model import VALUE_TYPES, Ontology
from .tokens import Phrases, Spans, Tokens
from .values import REDACTED, Value, find_values

_SCHEMA = {
    "start_char": pl.Int64, "end_char": pl.Int64, "concept": pl.String, "value": pl.String, "unit": pl.String,
    "month_first": pl.String, "redacted": pl.Boolean, "day_first": pl.Int64, "any_dollar": pl.Boolean,
}  # fmt: skip
_NO_MENTION = -1
_TOKENS_TO_OWNER, _TOKENS_AFTER_VALUE = 10, 3


class MentionLexicon:
    """An ontology's phrases. Where two concepts claim one, the later has it."""

    def __init__(self, vocab: Vocab, ontology: Ontology) -> None:
        self.ontology = ontology
        self.concepts = list(ontology.concepts)
        self._names = pl.Series([*self.concepts, *ontology.places], dtype=pl.String)
        listed = [
            *map(ontology.phrases_of, self.concepts),
            *([name, *more] for name, more in ontology.places.items()),
        ]
        singulars = {
            tokens_of(spelt): index
            for index, phrases in enumerate(listed)
            for phrase in phrases
            for spelt in spellings(phrase)
        }
        plurals = {
            (*phrase[:-1], plural_of(phrase[-1])): index
            for phrase, index in singulars.items()
            if index < len(self.concepts)
        }
        never = {
            tokens_of(phrase): _NO_MENTION for entry in ontology.concepts.values() for phrase in entry.never
        }
        meanings = plurals | singulars | never
        self._phrases = Phrases(vocab, "LOWER", list(meanings))
        self._meanings = np.array(list(meanings.values()), np.int64)
        self._attributes = {
            type_: [self._attribute(name, type_) for name in self.concepts] for type_ in VALUE_TYPES
        }

    def find(self, tokens: Tokens) -> tuple[pl.DataFrame, Spans]:
        """Every mention in order, with its `start` and `end` token; and the concepts' spans."""
        values = _values(tokens)
        found = self._phrases.find(tokens.doc, tokens.lower).longest()
        found = found._replace(label=self._meanings[found.label])
        is_place = found.label >= len(self.concepts)
        value_ends = np.r_[0, values["end"].to_numpy()][
            np.searchsorted(values["start"].to_numpy(), found.end)
        ]
        found = found.where(
            (found.label != _NO_MENTION)
            & (~is_place | tokens.capitalised[found.start])
            & (found.start >= value_ends)
        )
        concepts = found.where(found.label < len(self.concepts))
        named = pl.DataFrame(
            {
                "name": self._names.gather(found.label),
                "is_place": found.label >= len(self.concepts),
                "start": found.start,
                "end": found.end,
                "start_char": tokens.first_char[found.start],
                "end_char": tokens.last_char[found.end - 1],
            }
        ).select(
            pl.exclude("name", "is_place"),
            concept=pl.when("is_place").then(pl.lit("place")).otherwise("name"),
            value=pl.when("is_place").then("name"),
        )
        values = values.with_columns(self._owned(values, concepts, tokens))
        return pl.concat([values, named], how="diagonal").sort("start", maintain_order=True), concepts

    def slot(self, name: str, mentions: pl.DataFrame) -> Spans:
        """The mentions that fill `<name>`, with their rows. A bare redaction could hide any value."""
        fitting = [name, REDACTED] if name in VALUE_TYPES else list(self.ontology.kinds_of(name))
        rows = mentions["concept"].is_in(fitting).arg_true().to_numpy().astype(np.int64)
        return Spans(rows, mentions["start"].to_numpy()[rows], mentions["end"].to_numpy()[rows])

    def _attribute(self, concept: str, type_: str) -> str | None:
        fitting = (
            name for name, its_type in self.ontology.attributes_of(concept).items() if its_type == type_
        )
        return next((f"{concept}: {name}" for name in fitting), None)

    def _owned(self, values: pl.DataFrame, concepts: Spans, tokens: Tokens) -> pl.Series:
        """The attribute that each value gives: of the concept right after it, or one shortly before."""
        attributes = np.full(values.height, None, object)
        for type_, labels in self._attributes.items():
            owners = concepts.where(np.array([label is not None for label in labels], bool)[concepts.label])
            rows = (values["concept"] == type_).arg_true().to_numpy()
            if not len(owners.label):
                continue
            start, end = values["start"].to_numpy()[rows], values["end"].to_numpy()[rows]
            after = np.searchsorted(owners.start, end)
            before, after = np.maximum(after - 1, 0), np.minimum(after, len(owners.start) - 1)
            for owner, distance, most in (
                (before, start - owners.end[before], _TOKENS_TO_OWNER),
                (after, owners.start[after] - end, _TOKENS_AFTER_VALUE if type_ == "duration" else 0),
            ):
                near = (distance >= 0) & (distance <= most)
                near &= tokens.sentence[owners.start[owner]] == tokens.sentence[start]
                attributes[rows[near]] = np.array(labels, object)[owners.label[owner[near]]]
        return pl.Series("attribute", attributes.tolist(), pl.String)


def _values(tokens: Tokens) -> pl.DataFrame:
    found: list[tuple[int, int, Value]] = list(find_values(tokens.text))
    values = pl.DataFrame([(start, end, *value) for start, end, value in found], _SCHEMA, orient="row")
    return values.with_columns(
        unit=pl.when("any_dollar").then(pl.lit(ANY_DOLLAR)).otherwise("unit"),
        start=pl.Series(np.searchsorted(tokens.last_char, values["start_char"].to_numpy(), "right")),
        end=pl.Series(np.searchsorted(tokens.first_char, values["end_char"].to_numpy())),
    )
