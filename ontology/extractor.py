"""Analysing wordings: one pass of the tokenizer and the matchers over a batch of them."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import polars as pl

from .analysis import SEPARATOR, Analysis
from .clause_types import ENOUGH, MOST_FROM_CUES, SAID_FIRST
from .facts import Fact, Grammar, Sentences
from .language import content_word, english
from .matching import PatternIndex, Search
from .mentions import Lexicon
from .model import KeyTerm, Ontology
from .patterns import END, START, Pattern, any_of, parse_pattern
from .tokens import Spans, Tokens, blank_tokenizer
from .trained import named_entities

_MOST_STRINGS = 500_000
"""An extractor remembers each word that it has seen, so it is replaced when it has seen this many."""
_LONGEST_QUOTE = 240
_FACT_SCHEMA = dict.fromkeys(Fact._fields, pl.String) | {"wording": pl.Int64, "negated": pl.Boolean}
_FINDING_SCHEMA = {
    "wording": pl.Int64, "term": pl.String, "weight": pl.Int32, "value": pl.String, "unit": pl.String,
    "month_first": pl.String, "redacted": pl.Boolean,
}  # fmt: skip

_extractors: dict[str, "Extractor"] = {}


def analyse_wordings(ontology: Ontology, pipeline: str | None, wordings: pl.DataFrame) -> Analysis:
    """Analyses one or more rows of `wording_id`, `heading` and `text`. A row's result does not depend on the others."""
    extractor = _extractors.get(ontology.digest)
    if not extractor or len(extractor.tokenizer.vocab.strings) > _MOST_STRINGS:
        _extractors.clear()
        extractor = _extractors[ontology.digest] = Extractor(ontology)
    analysis = extractor.analyse(wordings)
    if pipeline:
        entities = named_entities(pipeline, wordings)
        return analysis._replace(mentions=pl.concat([analysis.mentions, entities], how="diagonal_relaxed"))
    return analysis


class Extractor:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.tokenizer = blank_tokenizer()
        self._lexicon = Lexicon(self.tokenizer.vocab, ontology)
        self._grammar = Grammar(self.tokenizer.vocab, ontology)
        self._verbs = [
            any_of([name.removeprefix("be "), *entry.phrases]) for name, entry in ontology.relations.items()
        ]
        texts = chain(
            *(chain(entry.headings, *entry.cues.values()) for entry in ontology.clause_types.values()),
            *(chain(*entry.patterns.values()) for entry in ontology.key_terms.values()),
        )
        patterns = [*map(parse_pattern, texts), *self._verbs]
        self._index = PatternIndex(self.tokenizer.vocab, patterns)
        self._slots = {step.slot for pattern in patterns for step in pattern if step.slot} - {START, END}

    def analyse(self, wordings: pl.DataFrame) -> Analysis:
        tokens = Tokens(self.tokenizer, wordings["heading"].to_list(), wordings["text"].to_list())
        mentions, concepts = self._lexicon.find(tokens)
        mentions = mentions.with_columns(wording=pl.Series(tokens.wording[mentions["start"].to_numpy()]))
        search = Search(
            self._index, tokens, {slot: self._lexicon.slot(slot, mentions) for slot in self._slots}
        )
        verbs = _joined(
            [_numbered(search.matches(verb), index) for index, verb in enumerate(self._verbs)]
        ).longest()
        facts = Sentences(self._grammar, tokens, concepts, verbs).facts()
        facts = pl.DataFrame(list(facts), _FACT_SCHEMA, orient="row").unique(maintain_order=True)
        findings = [
            finding
            for name, term in self.ontology.key_terms.items()
            for finding in _findings(name, term, search, tokens, mentions)
        ]
        frames = (
            _placed(mentions, tokens),
            facts.drop("term"),
            self._cues(search, tokens),
            pl.DataFrame(findings, _FINDING_SCHEMA, orient="row"),
            self._bags(tokens, mentions, facts),
        )
        ids = wordings["wording_id"]
        return Analysis(
            *(frame.with_columns(ids.gather(frame["wording"])).drop("wording") for frame in frames)
        )

    def _cues(self, search: Search, tokens: Tokens) -> pl.DataFrame:
        """A cue counts once in a wording, however often it occurs. What a clause says first weighs more."""
        shape = len(self.ontology.clause_types), len(tokens.text_starts)
        weights, headed = np.zeros(shape, np.int32), np.zeros(shape, bool)
        firsts = np.full(shape, never := len(tokens.wording), np.int32)
        for index, entry in enumerate(self.ontology.clause_types.values()):
            for heading in entry.headings:
                last = search.matches(parse_pattern(heading)).end - 1
                headed[index, tokens.wording[last[tokens.in_heading[last]]]] = True
            for weight, cue in ((weight, cue) for weight, cues in entry.cues.items() for cue in cues):
                if len(last := search.matches(parse_pattern(cue)).end - 1):
                    last = last[~tokens.in_heading[last]]
                    weights[index, tokens.wording[last]] += weight
                    if weight >= ENOUGH:
                        np.minimum.at(firsts[index], tokens.wording[last], tokens.sentence[last])
        firsts[weights < ENOUGH] = never
        leads = (firsts < never) & (firsts == firsts.min(axis=0, initial=never))
        weights = weights.clip(-MOST_FROM_CUES, MOST_FROM_CUES) + SAID_FIRST * leads
        found = np.nonzero(headed | (weights != 0))
        names = pl.Series(list(self.ontology.clause_types), dtype=pl.String).gather(found[0])
        return pl.DataFrame(
            {"wording": found[1], "clause_type": names, "cues": weights[found], "heading": headed[found]}
        )

    def _bags(self, tokens: Tokens, mentions: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
        words = pl.DataFrame({"wording": tokens.wording[tokens.words], "hash": tokens.lower[tokens.words]})
        distinct = words["hash"].unique()
        strings = self.tokenizer.vocab.strings
        singulars = pl.Series("term", [content_word(strings[key]) for key in distinct], pl.String)
        kinds = {
            "concept": mentions.filter(pl.col("concept").is_in(self._lexicon.concepts)).select(
                "wording", term="concept"
            ),
            "fact": facts,
            "word": words.join(
                pl.DataFrame([distinct, singulars]).drop_nulls(), on="hash", maintain_order="left"
            ),
        }
        count = len(tokens.text_starts)
        spelling = tokens.among(english().day_first_words).astype(int) - tokens.among(
            english().month_first_words
        )
        signs = np.bincount(tokens.wording, spelling, count)
        signs += np.bincount(
            mentions["wording"].to_numpy(), mentions["day_first"].fill_null(0).to_numpy(), count
        )
        bags = pl.DataFrame({"wording": np.arange(count), "day_first": signs.astype(np.int32)})
        for kind, terms in kinds.items():
            joined = terms.group_by("wording").agg(pl.col("term").str.join(SEPARATOR).alias(kind))
            bags = bags.join(joined, on="wording", how="left", maintain_order="left")
        return bags


def _numbered(spans: Spans, index: int) -> Spans:
    return spans._replace(index=np.full(len(spans.index), index))


def _joined(parts: list[Spans]) -> Spans:
    return Spans(*(np.concatenate([np.zeros(0, np.int64), *(part[n] for part in parts)]) for n in range(3)))


def _placed(mentions: pl.DataFrame, tokens: Tokens) -> pl.DataFrame:
    """The mentions outside headings, with their text and their offsets in the wording."""
    mentions = mentions.filter(~tokens.in_heading[mentions["start"].to_numpy()])
    spans = zip(mentions["start_char"].to_list(), mentions["end_char"].to_list(), strict=True)
    return mentions.select(
        "wording", "concept", "value", "unit", "month_first", "attribute",
        pl.col("start_char", "end_char") - pl.Series(tokens.text_starts[mentions["wording"].to_numpy()]),
        text=pl.Series([tokens.text[start:end] for start, end in spans], dtype=pl.String),
    )  # fmt: skip


def _findings(
    name: str, term: KeyTerm, search: Search, tokens: Tokens, mentions: pl.DataFrame
) -> Iterator[tuple]:
    """Each wording's best candidate: the strongest pattern for it counts, less the strongest against it."""
    support: dict[tuple[int, int], int] = {}
    against: dict[int, int] = {}
    for weight, patterns in sorted(term.patterns.items(), key=lambda pair: abs(pair[0])):
        for start, row in chain(*(_candidates(parse_pattern(text), term, search) for text in patterns)):
            if weight > 0:
                support[start, row] = weight
            else:
                against[row if row >= 0 else -1 - tokens.sentence[start]] = weight
    best: dict[int, tuple[int, int, int]] = {}
    for (start, row), weight in support.items():
        candidate = weight + against.get(row if row >= 0 else -1 - tokens.sentence[start], 0), -start, row
        wording = int(tokens.wording[start])
        best[wording] = max(candidate, best.get(wording, candidate))
    for wording, (weight, start, row) in best.items():
        if weight <= 0:
            continue
        if row < 0:
            yield wording, name, weight, term.value or _quote(tokens, -start), None, None, False
        else:
            found = mentions.row(row, named=True)
            value = found["value"] if found["concept"] in (term.type, "redacted") else found["concept"]
            yield wording, name, weight, value, found["unit"], found["month_first"], bool(found["redacted"])


def _candidates(pattern: Pattern, term: KeyTerm, search: Search) -> Iterator[tuple[int, int]]:
    """The first token and the mention's row, for the last slot of the term's type; without one, the row is -1."""
    slots = [index for index, step in enumerate(pattern) if step.slot and step.slot == term.type]
    worded = [index for index, step in enumerate(pattern) if step.slot not in (START, END)]
    spans = search.matches(pattern, slots[-1] if slots else worded[0])
    return zip(spans.start.tolist(), (spans if slots else _numbered(spans, -1)).index.tolist(), strict=True)


def _quote(tokens: Tokens, start: int) -> str:
    """The words from a token to the end of its sentence."""
    end = int(np.searchsorted(tokens.sentence, tokens.sentence[start], "right"))
    text = tokens.written(start, end).rstrip("\x1b .")
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + " …"
