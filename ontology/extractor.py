"""Analysing wordings: one pass of the tokenizer and the matchers over a batch of them."""

from itertools import chain

import numpy as np
import polars as pl

from .analysis import ANY_DOLLAR, SEPARATOR, Analysis
from .candidates import best_candidates
from .clause_types import ENOUGH, MOST_FROM_CUES, SAID_FIRST
from .facts import Grammar
from .fragments import Fragments
from .language import content_word, english
from .lead_ins import FACT, FRAGMENT_SCHEMA
from .matching import PatternIndex, Search
from .mentions import MentionLexicon
from .model import Ontology
from .patterns import END, QUOTES, START, any_of, parse_pattern
from .sentences import encoded_sentences, provision_patterns
from .tokens import Spans, Tokens, blank_tokenizer
from .trained import named_entities

_MOST_STRINGS = 500_000
"""An extractor remembers each word that it has seen, so it is replaced when it has seen this many."""
_FACT_SCHEMA = {"wording": pl.Int64} | {name: FRAGMENT_SCHEMA[name] for name in FACT} | {"term": pl.String}

_extractors: dict[str, "Extractor"] = {}


def analyse_wordings(ontology: Ontology, pipeline: str | None, wordings: pl.DataFrame) -> Analysis:
    """Analyses rows of `wording_id`, `heading` and `text`. No row's result depends on another row."""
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
        self._lexicon = MentionLexicon(self.tokenizer.vocab, ontology)
        self._grammar = Grammar(self.tokenizer.vocab, ontology)
        self._verbs = [
            any_of([name.removeprefix("be "), *entry.phrases]) for name, entry in ontology.relations.items()
        ]
        texts = chain(
            *(chain(entry.headings, *entry.cues.values()) for entry in ontology.clause_types.values()),
            *(entry.all_patterns() for entry in ontology.key_terms.values()),
            (text for _, _, text in provision_patterns(ontology)),
        )
        patterns = [*map(parse_pattern, texts), *self._verbs]
        self._index = PatternIndex(self.tokenizer.vocab, patterns)
        self._slots = {step.slot for pattern in patterns for step in pattern if step.slot} - {
            START,
            END,
            *QUOTES,
        }

    def analyse(self, wordings: pl.DataFrame) -> Analysis:
        tokens = Tokens(self.tokenizer, wordings["heading"].to_list(), wordings["text"].to_list())
        mentions, concepts = self._lexicon.find(tokens)
        mentions = mentions.with_columns(wording=pl.Series(tokens.wording[mentions["start"].to_numpy()]))
        search = Search(
            self._index, tokens, {slot: self._lexicon.slot(slot, mentions) for slot in self._slots}
        )
        verbs = _joined(
            [search.matches(verb).numbered(index) for index, verb in enumerate(self._verbs)]
        ).longest()
        facts, fragments = _facts(Fragments(self._grammar, tokens, concepts, verbs))
        frames = (
            _placed(mentions, tokens),
            facts.drop("term"),
            fragments,
            self._cues(search, tokens),
            best_candidates(self.ontology, search, tokens, mentions),
            self._bags(tokens, mentions, facts),
            encoded_sentences(self.ontology, search, tokens, mentions),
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
        has_text = np.bincount(tokens.wording, tokens.is_word & ~tokens.in_heading, count) > 0
        bags = pl.DataFrame(
            {"wording": np.arange(count), "day_first": signs.astype(np.int32), "has_text": has_text}
        )
        dollars = mentions.filter(unit=ANY_DOLLAR)["wording"].to_numpy()
        bags = bags.with_columns(dollars=np.bincount(dollars, minlength=count).astype(np.int32))
        for kind, terms in kinds.items():
            joined = terms.group_by("wording").agg(pl.col("term").str.join(SEPARATOR).alias(kind))
            bags = bags.join(joined, on="wording", how="left", maintain_order="left")
        return bags


def _facts(sentences: Fragments) -> tuple[pl.DataFrame, pl.DataFrame]:
    facts = list(sentences.facts())
    rows = dict.fromkeys(fact[: len(_FACT_SCHEMA)] for fact in facts)
    fragments = [(wording, *fragment) for wording, fragment in sentences.fragments(facts)]
    return (
        pl.DataFrame(list(rows), _FACT_SCHEMA, orient="row"),
        pl.DataFrame(fragments, {"wording": pl.Int64} | FRAGMENT_SCHEMA, orient="row"),
    )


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
