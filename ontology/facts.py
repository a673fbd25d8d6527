"""Facts: who must, may or may not do what.

Each token or phrase becomes one letter for its class, and a small grammar is matched over the letters.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.vocab import Vocab

from .language import english, tokens_of
from .lead_ins import Fragment, fact_term
from .model import Ontology
from .tokens import Phrases, Spans, Tokens

_CLASSES = {
    "not": "N", "neither": "n", "nor": "o", "in_no_event": "F", "be": "B", "adverb": "A", "hereby": "H",
    "pronoun": "P", "determiner": "d", "and": "&", "by": "b", "if": "w", "that": "t", "other": "x",
    "preposition": "p", "following": "f", "agrees": "g",
}  # fmt: skip
# Besides: M a modal, V a relation's verb, c a concept, C another capitalised word, x any other word, `.` a
# sentence's end. Commas, brackets, colons and semicolons stand for themselves; other marks are left out.
ASIDE = r"(?:,[^,;.M]{1,25},|\([^();.]{0,25}\))"
_FILLER = rf"(?:[NnFAH:]|{ASIDE}|(?<=H)f[xc]?(?=:))*"
_UNMARKED_ASIDE = r"(?:(?<!H)p[dxcCp&A]{1,12}?(?<![dp])(?=V))?"
VERBS = r"(?P<verbs>(?:[Vxcg](?:,[&o]?|[&o])A*){0,12}[Vxcg])"
PREDICATE = re.compile(
    rf"(?:(?<=[oF])M(?P<inverted>[^VB;.M]{{1,12}}?)(?=[BV])|M|(?=[HB])|(?<=P)(?=[AN]*V)|(?<=[cC])(?=V[dnf]))"
    rf"(?P<filler>{_FILLER}(?:(?P<be>B){_FILLER}|{_UNMARKED_ASIDE})){VERBS}"
)
NEXT_ITEM = re.compile(rf"(?:[,;&o]\([xdC]\)|;[&o]?)(?P<filler>[AN]*){VERBS}")
_FIRST_ITEM = re.compile(r"\([xdC]\)[AN]*$|:[AN]*$")
_OPENS_LIST = tuple(mark + word for mark in (":", "(x)", "(d)", "(C)") for word in ("", "A", "N"))
_ASIDES = re.compile(ASIDE)
_LAST_ASIDE = re.compile(f"{ASIDE}$")
_NEGATIVE_SUBJECT = re.compile(r"(?:^|[,&)])[no]B?[^B]*$|F")
_SEGMENT = re.compile(r"[^.;:Mwt]*")
_REACH, _LONGEST_LIST = 40, 400


class Fact(NamedTuple):
    wording: int
    subject: str | None
    relation: str
    object: str | None
    modality: str | None
    negated: bool
    term: str | None
    """The fact as a descriptor term."""
    known: bool
    head: int
    end: int
    """`head` and `end` place its predicate among the letters."""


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
        self.relations = [(name, *ends) for name, ends in ontology.ends.items()]
        self.actors = {concept for _, domain, _ in self.relations for concept in domain}
        self.objects = {concept for _, _, range_ in self.relations for concept in range_}


class Sentences:
    """Some tokens as class letters. The lists beside `letters` say what stands at each of them."""

    def __init__(self, grammar: Grammar, tokens: Tokens, concepts: Spans, verbs: Spans) -> None:
        self._grammar, self._tokens = grammar, tokens
        letters = np.where(tokens.capitalised, ord("C"), np.where(tokens.is_word, ord("x"), 0)).astype(
            np.uint8
        )
        for mark in ",():;":
            letters[tokens.among(mark)] = ord(mark)
        functions = grammar.function_words.find(tokens.doc, tokens.lower).longest()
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
        for predicate in PREDICATE.finditer(self.letters):
            yield from self._facts_of(predicate, predicate)
            if predicate["filler"].endswith(_OPENS_LIST):
                end = min(self.letters.find(".", predicate.end()), predicate.end() + _LONGEST_LIST)
                for item in NEXT_ITEM.finditer(self.letters, predicate.end(), end):
                    yield from self._facts_of(predicate, item)

    def _facts_of(self, predicate: re.Match[str], verbs: re.Match[str]) -> Iterator[Fact]:
        if "V" not in verbs["verbs"]:
            return
        head = predicate.start()
        lead = self._lead(head)
        if not self._asserts(predicate, lead):
            return
        modality, negated = self._mood_at(head)
        filler = predicate["filler"]
        if verbs is not predicate:
            filler = _FIRST_ITEM.split(filler)[0] + verbs["filler"]
        negated |= negates(filler) or self.letters.startswith("n", verbs.end())
        negated |= self._denies(lead, head)
        before = self._subject_places(predicate, lead)
        after = range(verbs.end(), self._segment_end(verbs.end()))
        for relation, at in self._relations(verbs).items():
            name, domain, range_ = self._grammar.relations[relation]
            if predicate["be"] and self._is_passive(name, at):
                by = self.letters.find("b", after.start, after.start + 8)
                agent = range(by + 1, min(by + 6, after.stop) if by >= 0 else 0)
                subject, known = self._actor(agent, domain)
                object_ = self._first(before, range_)
            else:
                subject, known = self._actor(before[::-1][:8], domain)
                object_ = self._first(after, range_)
            if subject or object_:
                fact = subject, name, object_, modality, negated
                term = fact_term(Fragment("statement", *fact, known), domain)
                yield Fact(int(self._tokens.wording[self._token[at]]), *fact, term, known, head, verbs.end())

    def _mood_at(self, at: int) -> tuple[str | None, bool]:
        return self._grammar.moods[self._mood[at]] if self.letters[at] == "M" else (None, False)

    def _relations(self, verbs: re.Match[str]) -> dict[int, int]:
        """Each relation in a list of verbs, with its place."""
        return {self._verb[at]: at for at in range(*verbs.span("verbs")) if self.letters[at] == "V"}

    def _is_passive(self, relation: str, at: int) -> bool:
        """For a verb that follows "be"."""
        if relation.startswith("be "):
            return self.letters.startswith(("b", "Ab"), at + 1)
        return not self._written(at).endswith("ing")

    def _denies(self, lead: int, head: int) -> bool:
        """Whether the words before a predicate negate it, as "neither party" does and "if no" does not."""
        words = self.letters[lead : self._before_aside(head)]
        in_condition = self.letters[lead - 1 : lead] == "w"
        return bool(_NEGATIVE_SUBJECT.search(words.partition(",")[2] if in_condition else words))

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
        head = self._before_aside(head)
        backwards = self.letters[max(0, head - _REACH) : head][::-1]
        return head - len(_SEGMENT.findall(backwards)[0])

    def _segment_end(self, start: int) -> int:
        segment = _SEGMENT.match(self.letters, start, start + _REACH // 2)
        return segment.end() if segment else start

    def _subject_places(self, predicate: re.Match[str], lead: int) -> range:
        """Where a predicate's subject stands. "And shall" has that of the modal before it."""
        if predicate["inverted"]:
            return range(*predicate.span("inverted"))
        head = predicate.start()
        while self.letters.endswith("&M", 0, head + 1):
            reach = max(0, head - _LONGEST_LIST)
            if (earlier := self.letters.rfind("M", reach, head)) <= self.letters.rfind(".", reach, head):
                break
            head, lead = earlier, self._lead(earlier)
        return range(lead, self._before_aside(head))

    def _before_aside(self, head: int) -> int:
        """Where the words before a predicate end, less an aside in commas or brackets."""
        closes = self.letters.endswith((",", ")"), 0, head)
        aside = closes and _LAST_ASIDE.search(self.letters, max(0, head - _REACH), head)
        return aside.start() if aside else head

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


def negates(letters: str) -> bool:
    """Whether some letters hold a negation outside their asides."""
    return not {*_ASIDES.sub("", letters)}.isdisjoint("NnF")


def _by_token(spans: Spans, count: int) -> np.ndarray:
    indexes = np.full(count, -1)
    indexes[spans.start] = spans.label
    return indexes


def _inner_tokens(spans: Spans) -> np.ndarray:
    """Every token of each span but its first."""
    extra = spans.end - spans.start - 1
    return np.repeat(spans.end - np.cumsum(extra), extra) + np.arange(extra.sum())
