"""Facts: who must, may or may not do what.

Each token or phrase becomes one letter for its class, and a small grammar is matched over the letters.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.vocab import Vocab

from .language import english, plural_of, tokens_of
from .model import Ontology
from .tokens import Phrases, Spans, Tokens

_CLASSES = {
    "not": "N", "neither": "n", "nor": "o", "in_no_event": "F", "be": "B", "adverb": "A", "hereby": "H",
    "pronoun": "P", "determiner": "d", "and": "&", "by": "b", "if": "w", "that": "t", "other": "x",
}  # fmt: skip
# Besides: M a modal, V a relation's verb, c a concept, C another capitalised word, x any other word, `.` a
# sentence's end. Commas, brackets, colons and semicolons stand for themselves; other marks are left out.
_ASIDE = r"(?:,[^,;.M]{1,25},|\([^();.]{0,25}\))"
_FILLER = rf"(?:[NnFAH:]|{_ASIDE})*"
_VERBS = r"(?P<verbs>(?:[Vxc](?:,[&o]?|[&o])A*){0,12}[Vxc])"
_PREDICATE = re.compile(
    rf"(?:(?<=[oF])M(?P<inverted>[^VB;.M]{{1,12}}?)(?=[BV])|M|(?=[HB])|(?<=P)(?=[AN]*V)|(?<=[cC])(?=V[dn]))"
    rf"(?P<filler>{_FILLER}(?:(?P<be>B){_FILLER})?){_VERBS}"
)
_NEXT_ITEM = re.compile(rf"[,;&]\([xd]\)A*{_VERBS}")
_ASIDES = re.compile(_ASIDE)
_NEGATIVE_SUBJECT = re.compile(r"(?:^|[,&)])[no]|F")
_SEGMENT = re.compile(r"[^.;:Mwt]*")
_REACH = 40


class Fact(NamedTuple):
    wording: int
    subject: str | None
    relation: str
    object: str | None
    modality: str | None
    negated: bool
    term: str | None
    """The fact as a descriptor term, in which every actor that has only a name is a party."""


class Grammar:
    def __init__(self, vocab: Vocab, ontology: Ontology) -> None:
        words = english()
        entries = {
            tokens_of(phrase): (_CLASSES[name], None, False)
            for name, phrases in words.word_classes.items()
            for phrase in phrases
        } | {
            tokens_of(phrase): ("M", modality, negated)
            for negated, modals in enumerate((words.modals, words.negated_modals))
            for modality, phrases in modals.items()
            for phrase in phrases
        }
        self.function_words = Phrases(vocab, "LOWER", list(entries))
        self.letters = np.array([ord(letter) for letter, _, _ in entries.values()], np.uint8)
        self.moods = [(modality, bool(negated)) for _, modality, negated in entries.values()]
        self.concepts = list(ontology.concepts)
        self.relations = [
            (
                name,
                ontology.kinds_of(*entry.domain or self.concepts),
                ontology.kinds_of(*entry.range or self.concepts),
            )
            for name, entry in ontology.relations.items()
        ]


class Sentences:
    """Some tokens as class letters. The lists beside `letters` say what stands at each of them."""

    def __init__(self, grammar: Grammar, tokens: Tokens, concepts: Spans, verbs: Spans) -> None:
        self._grammar, self._tokens = grammar, tokens
        letters = np.where(tokens.capitalised, ord("C"), np.where(tokens.is_word, ord("x"), 0)).astype(
            np.uint8
        )
        for mark in ",():;":
            letters[tokens.among(mark)] = ord(mark)
        functions = grammar.function_words.find(tokens.doc).longest()
        concept_ends = np.zeros(len(letters), np.int64)
        concept_ends[concepts.start] = concepts.end
        verbs = verbs.where(verbs.end >= concept_ends[verbs.start])
        for spans, letter in (
            (concepts, ord("c")),
            (verbs, ord("V")),
            (functions, grammar.letters[functions.label]),
        ):
            fresh = letters[spans.start] > 0
            letters[spans.start[fresh]] = np.broadcast_to(letter, fresh.shape)[fresh]
            letters[_inner_tokens(spans.where(fresh))] = 0
        letters[np.r_[tokens.opens_sentence[1:], True] & ~tokens.is_word] = ord(".")
        kept = np.flatnonzero(letters)
        self.letters = letters[kept].tobytes().decode()
        self._token = kept
        self._concept, self._verb, self._mood = (
            _by_token(spans, len(letters))[kept].tolist() for spans in (concepts, verbs, functions)
        )

    def facts(self) -> Iterator[Fact]:
        for predicate in _PREDICATE.finditer(self.letters):
            yield from self._facts_of(predicate, predicate)
            if predicate["filler"].endswith(("(x)", "(d)")):
                end = self.letters.find(".", predicate.end())
                for item in _NEXT_ITEM.finditer(
                    self.letters, predicate.end(), min(end, predicate.end() + 400)
                ):
                    yield from self._facts_of(predicate, item)

    def _facts_of(self, predicate: re.Match[str], verbs: re.Match[str]) -> Iterator[Fact]:
        if "V" not in verbs["verbs"]:
            return
        head = predicate.start()
        lead = self._lead(head)
        modality, negated = (
            self._grammar.moods[self._mood[head]] if self.letters[head] == "M" else (None, False)
        )
        if not self._asserts(predicate, lead):
            return
        filler = _ASIDES.sub("", predicate["filler"])
        negated |= not {*filler}.isdisjoint("NnF") or self.letters.startswith("n", verbs.end())
        negated |= bool(_NEGATIVE_SUBJECT.search(self.letters[lead:head]))
        before = (
            range(*predicate.span("inverted")) if predicate["inverted"] else self._without_asides(lead, head)
        )
        after = range(verbs.end(), self._segment_end(verbs.end()))
        relations = {self._verb[at]: at for at in range(*verbs.span("verbs")) if self.letters[at] == "V"}
        for relation, at in relations.items():
            name, domain, range_ = self._grammar.relations[relation]
            if predicate["be"] and not name.startswith("be ") and not self._written(at).endswith("ing"):
                by = self.letters.find("b", after.start, after.start + 8)
                agent = range(by + 1, min(by + 6, after.stop) if by >= 0 else 0)
                subject, known = self._actor(agent, domain)
                object_ = self._first(before, range_)
            else:
                subject, known = self._actor(before[::-1][:8], domain)
                object_ = self._first(after, range_)
            if subject or object_:
                term = _term(
                    subject if known else "party" if "party" in domain else None,
                    name,
                    object_,
                    modality,
                    negated,
                )
                wording = int(self._tokens.wording[self._token[at]])
                yield Fact(wording, subject, name, object_, modality, negated, term)

    def _asserts(self, predicate: re.Match[str], lead: int) -> bool:
        """A condition, a relative clause, an infinitive and a noun that looks like a verb assert nothing."""
        head = predicate.start()
        opener, words = self.letters[lead - 1 : lead], self.letters[lead:head]
        if (opener == "w" and "," not in words) or (opener == "t" and not words):
            return False
        if self.letters[head] == "V" and words[-1:] != "P":
            return self._written(head).lower().endswith("s")
        return self.letters[head] == "M" or words[-1:] != "d"

    def _lead(self, head: int) -> int:
        """Where the words that lead up to a predicate start."""
        backwards = self.letters[max(0, head - _REACH) : head][::-1]
        return head - len(_SEGMENT.findall(backwards)[0])

    def _segment_end(self, start: int) -> int:
        segment = _SEGMENT.match(self.letters, start, start + _REACH // 2)
        return segment.end() if segment else start

    def _without_asides(self, start: int, end: int) -> range:
        asides = [aside for aside in _ASIDES.finditer(self.letters, start, end) if aside.end() == end]
        return range(start, asides[0].start() if asides else end)

    def _first(self, places: range, allowed: set[str]) -> str | None:
        names = (self._grammar.concepts[self._concept[at]] for at in places if self._concept[at] >= 0)
        return next((name for name in names if name in allowed), None)

    def _actor(self, places: range, domain: set[str]) -> tuple[str | None, bool]:
        """The first concept of the domain, pronoun or name among `places`, and whether it is no name."""
        for at in places:
            letter = self.letters[at]
            if concept := self._first(range(at, at + 1), domain):
                return concept, True
            if letter == "P":
                return (pronoun := self._written(at).lower()), pronoun in ("we", "you")
            if letter == "C":
                run = [at]
                while run[-1] + places.step in places and self.letters[run[-1] + places.step] == "C":
                    run.append(run[-1] + places.step)
                return self._tokens.written(self._token[min(run)], self._token[max(run)] + 1), False
            if letter in ",(" or (letter == "c" and places.step < 0 and self.letters[at - 1] != "C"):
                break
        return None, False

    def _written(self, at: int) -> str:
        return self._tokens.written(self._token[at], self._token[at] + 1)


def _term(
    subject: str | None, relation: str, object_: str | None, modality: str | None, negated: bool
) -> str | None:
    """`buyer must not assign agreement`. "May not" and "shall not" forbid alike."""
    if not subject or not object_:
        return None
    if modality:
        mood = f"{'must' if modality == 'may' else modality} not" if negated else modality
        return f"{subject} {mood} {relation} {object_}"
    verb, _, rest = relation.partition(" ")
    personal = subject in ("we", "you")
    if verb == "be":
        verb = ("are" if personal else "is") + " not" * negated
    elif negated:
        verb = f"{'do' if personal else 'does'} not {verb}"
    elif not personal:
        verb = plural_of(verb)
    return " ".join(filter(None, [subject, verb, rest, object_]))


def _by_token(spans: Spans, count: int) -> np.ndarray:
    indexes = np.full(count, -1)
    indexes[spans.start] = spans.label
    return indexes


def _inner_tokens(spans: Spans) -> np.ndarray:
    """Every token of each span but its first."""
    extra = spans.end - spans.start - 1
    return np.repeat(spans.end - np.cumsum(extra), extra) + np.arange(extra.sum())
